#include "testkit/scenario/evidence.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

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

}  // namespace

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
    std::vector<Event> theirs;
    // Steps of states and repeated refusals would crowd out what matters.
    std::set<std::tuple<ActorId, EventType, Name, std::string_view>> routine;
    for (auto event = stage.history().rbegin(); event != stage.history().rend() && theirs.size() < most_shown;
         ++event) {
        if (!names.contains(stage.name_of(event->actor)) && !names.contains(stage.name_of(event->other))) continue;
        const bool repeats = event->type == EventType::state_entered || event->type == EventType::refused;
        if (!repeats || routine.emplace(event->actor, event->type, event->name, event->text).second)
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
