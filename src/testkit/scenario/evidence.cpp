#include "testkit/scenario/evidence.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "base/text.hpp"
#include "content/held.hpp"
#include "content/lexer.hpp"
#include "sim/worker.hpp"
#include "testkit/diff.hpp"

namespace mobwright::testkit {
namespace {

constexpr std::size_t most_shown = 10;

std::string in_words(const Stage& stage, ActorId actor) {
    const Result<ActorInfo> info = stage.world().describe(actor);
    if (!info && actor.value >= sim::id_in_view({}, 0).value) return stage.name_of(actor);
    if (!info) return actor ? stage.name_of(actor) + ", who is gone" : "none";
    constexpr std::array statuses{"not a living thing", "alive", "down", "dead"};
    std::string text =
        fmt::format("{}: {}, in the state '{}'{}", stage.name_of(actor), statuses[static_cast<unsigned>(info->status)],
                    info->state, info->awake ? "" : ", hibernating");
    for (const EffectInfo& effect : info->effects) text += ", under " + base::quoted(effect.name);
    return text;
}

std::string in_words(const Stage& stage, content::Type type, const Answer& value) {
    const Content& content = stage.production().content;
    switch (type) {
        case content::Type::flag: return value[0].flag() ? "true" : "false";
        case content::Type::name: return base::quoted(content.text(value[0].name()));
        case content::Type::actor: return in_words(stage, value[0].ref().id());
        case content::Type::place:
            return fmt::format("{}, {} in '{}'", to_string(value[1].number()), to_string(value[2].number()),
                               content.text(value[0].name()));
        default: return to_string(value[0].number());
    }
}

/// Those of the cast that the line names, or else all of them.
std::set<std::string> named_in(const Stage& stage, const Line& line) {
    const Production& production = stage.production();
    std::set<std::string> names;
    for (const std::size_t probe : line.operands) {
        for (const content::Token& token : content::tokenize(production.source().probes[probe].formula.text)) {
            const auto names_it = [&](const content::Probe& each) { return each.name == token.text; };
            if (token.lexeme == content::Lexeme::word && std::ranges::any_of(production.source().probes, names_it))
                names.insert(token.text);
        }
    }
    if (!names.empty()) return names;
    for (const Member& member : production.cast) names.insert(member.name);
    return names;
}

/// Leaves out what would crowd out the rest: a state that only repeats, polling of a cooldown, and all but the last
/// of other equal states and refusals. A line that asks for a type of event is shown the last of each such too.
std::vector<Event> without_routine(const Stage& stage, const Line& line, std::span<const Event> events) {
    using Sameness = std::tuple<ActorId, EventType, Name, std::string_view>;
    const auto sameness = [](const Event& event) { return Sameness{event.actor, event.type, event.name, event.text}; };
    const std::string& formula = stage.production().source().probes[line.body].formula.text;
    const auto asked = [&](EventType type) { return formula.find(base::quoted(to_string(type))) != std::string::npos; };
    const bool asks_states = asked(EventType::state_entered);
    const bool asks_refusals = asked(EventType::refused);

    std::map<ActorId, Name> states;
    std::map<Sameness, std::size_t> times;
    std::vector<Event> changes;
    for (const Event& event : events) {
        const bool entered = event.type == EventType::state_entered;
        if (entered && std::exchange(states[event.actor], event.name) == event.name && !asks_states) continue;
        if (entered || event.type == EventType::refused) ++times[sameness(event)];
        changes.push_back(event);
    }
    std::map<Sameness, std::size_t> left = times;
    std::vector<Event> kept;
    for (const Event& event : changes) {
        const auto same = times.find(sameness(event));
        const bool polls = same != times.end() && same->second > 1 && event.text == "cooldown" && !asks_refusals;
        if (same == times.end() || (--left[same->first] == 0 && !polls)) kept.push_back(event);
    }
    return kept;
}

std::string list_events(const Stage& stage, std::span<const Event> events, std::string_view heading) {
    const Content& content = stage.production().content;
    std::string text = fmt::format("  {}:{}\n", heading, events.empty() ? " none" : "");
    for (const Event& event : events.last(std::min(events.size(), most_shown))) {
        text += fmt::format("    tick {}: {} {}", event.tick, stage.name_of(event.actor), to_string(event.type));
        if (event.name && event.type != EventType::spawned) text += " " + base::quoted(content.text(event.name));
        if (event.amount != 0 || event.type == EventType::damaged) text += " " + to_string(event.amount);
        if (!event.text.empty()) text += fmt::format(" ({})", event.text);
        if (event.other) text += ", other: " + stage.name_of(event.other);
        text += "\n";
    }
    return text;
}

}  // namespace

std::string reaction_to(const Stage& stage, const Line& line, std::size_t first_event) {
    const std::span<const Event> events = std::span(stage.history()).subspan(first_event);
    return line.waits ? list_events(stage, without_routine(stage, line, events), "what happened meanwhile")
                      : list_events(stage, events, "what it did at once");
}

std::string evidence_for(Stage& stage, const Line& line) {
    const Production& production = stage.production();
    std::string text = line.operands.empty() ? "" : fmt::format("  at tick {}:\n", stage.world().tick());
    std::set<std::string> shown;
    for (const std::size_t probe : line.operands) {
        const std::string& formula = production.source().probes[probe].formula.text;
        if (!shown.insert(formula).second) continue;
        text +=
            fmt::format("    {} = {}\n", formula,
                        in_words(stage, content::game_of(production.content).queries[probe].type, stage.ask(probe)));
    }
    const std::set<std::string> names = named_in(stage, line);
    const std::vector<Event> events = without_routine(stage, line, stage.history());
    std::vector<Event> theirs;
    for (auto event = events.rbegin(); event != events.rend() && theirs.size() < most_shown; ++event) {
        if (names.contains(stage.name_of(event->actor)) || names.contains(stage.name_of(event->other)))
            theirs.insert(theirs.begin(), *event);
    }
    return text + list_events(stage, theirs, "their last events");
}

std::string list_differences(std::span<const std::byte> plain, std::span<const std::byte> reloaded) {
    const Result<std::vector<Difference>> found = diff(plain, reloaded);
    if (!found) return {};
    std::string text = "  plainly, and with a load at every tick:\n";
    const auto shown = [](const std::string& value) { return value.empty() ? "(nothing)" : value; };
    for (const Difference& each : std::span(*found).first(std::min(found->size(), most_shown))) {
        text += fmt::format("    {} {} {}: {} and {}\n", each.kind, each.actor ? to_string(each.actor) : "the world",
                            each.field, shown(each.first), shown(each.second));
    }
    return text;
}

}  // namespace mobwright::testkit
