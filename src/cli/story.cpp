#include "cli/story.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "base/events.hpp"
#include "cli/wording.hpp"

namespace mobwright::cli {
namespace {

constexpr std::size_t most_lines = 40;
constexpr std::size_t most_fault_lines = 5;
constexpr std::size_t most_highlights = 10'000;
constexpr std::size_t most_known_actors = 1'000'000;

}  // namespace

Story::Story(const World& world) : world_(&world) {
    const std::string& bot_kind = world.content().info().bot;
    if (bot_kind.empty()) return;
    for (const ActorId bot : world.actors(bot_kind)) bot_numbers_.emplace(bot, bot_numbers_.size() + 1);
}

void Story::read(std::span<const Event> events) {
    if (known_.size() > most_known_actors) known_.clear();
    for (const Event& event : events) {
        if (known_.contains(event.actor.value)) continue;
        const bool corpse = event.type == EventType::spawned && event.other;
        const Who one{.kind = corpse ? who(event.other).kind : event.kind,
                      .corpse = corpse,
                      .summoned = who(event.actor).summoned};
        known_.emplace(event.actor.value, one);
    }
    for (Event event : events) {
        if (event.type == EventType::damaged) last_hit_ = event;
        // A death is told with the effect that dealt the last blow.
        if (event.type == EventType::died && last_hit_.actor == event.actor) event.name = last_hit_.name;
        if (worth_telling(event)) note(event);
    }
}

bool Story::worth_telling(const Event& event) const {
    const bool by_another = event.other && event.other != event.actor;
    switch (event.type) {
        case EventType::spawned: return event.life > 1;
        case EventType::damaged: return by_another && !event.name;
        case EventType::effect_applied:
        case EventType::item_gained: return by_another && !who(event.actor).corpse;
        case EventType::used:  // Abilities show in what they do.
            return std::ranges::binary_search(world_->content().info().items, world_->content().text(event.name));
        default: return types.has(event.type);
    }
}

void Story::note(const Event& event) {
    Gist gist{event.type, who(event.actor), who(event.other), event.name, std::string{event.text}};
    if (const auto found = index_.find(gist); found != index_.end()) {
        ++highlights_[found->second].times;
        return;
    }
    const std::size_t room = most_highlights + (event.type == EventType::fault ? most_fault_lines : 0);
    if (highlights_.size() >= room) return;
    index_.emplace(std::move(gist), highlights_.size());
    highlights_.push_back(
        {event.type, event.name ? event.name : event.kind, event.tick, printable(sentence(event)), 1});
}

Story::Who Story::who(ActorId actor) const {
    if (!actor) return {};
    if (const auto found = known_.find(actor.value); found != known_.end()) return found->second;
    const Result<ActorInfo> info = world_->describe(actor);
    if (!info) return {};
    return {.kind = world_->content().name(info->kind), .summoned = bot_numbers_.contains(info->master)};
}

std::string Story::called(ActorId actor) const {
    if (const auto bot = bot_numbers_.find(actor); bot != bot_numbers_.end()) return fmt::format("bot {}", bot->second);
    const Who one = who(actor);
    if (!one.kind) return one.corpse ? "a corpse" : "someone";
    const std::string_view kind = world_->content().text(one.kind);
    if (one.corpse) return fmt::format("the {}'s corpse", kind);
    return fmt::format("the {}{}", one.summoned ? "summoned " : "", kind);
}

std::string Story::sentence(const Event& event) const {
    const std::string actor = called(event.actor);
    const std::string other = called(event.other);
    const std::string_view name = world_->content().text(event.name);
    const bool by_another = event.other && event.other != event.actor;
    const auto with_other = [&](std::string_view link) { return by_another ? fmt::format(" {} {}", link, other) : ""; };
    switch (event.type) {
        case EventType::spawned: return fmt::format("{} came back to life", actor);
        case EventType::damaged: return fmt::format("{} hit {}", other, actor);
        case EventType::died:
            if (event.name) return fmt::format("{} died of {}{}", actor, name, with_other("from"));
            return by_another ? fmt::format("{} killed {}", other, actor) : fmt::format("{} died", actor);
        case EventType::fell: return fmt::format("{} was knocked down{}", actor, with_other("by"));
        case EventType::rose: return fmt::format("{} got up", actor);
        case EventType::effect_applied: return fmt::format("{} put {} on {}", other, name, actor);
        case EventType::cast_started: return fmt::format("{} cast {}{}", actor, name, with_other("at"));
        case EventType::used: return fmt::format("{} used {}{}", actor, name, with_other("on"));
        case EventType::item_gained:
            return fmt::format("{} {} {}{} from {}", actor, who(event.other).corpse ? "looted" : "got", name,
                               event.amount > 1 ? fmt::format(" ({})", to_string(event.amount)) : "", other);
        case EventType::wore: return fmt::format("{} equipped {}", actor, name);
        case EventType::said: return fmt::format("{} said \"{}\"", actor, event.text);
        case EventType::arrived: return fmt::format("{} arrived in {}", actor, name);
        case EventType::emitted: return fmt::format("{} signalled \"{}\"", actor, name);
        default: return fmt::format("{}: {}", actor, event.text);
    }
}

/// The types take turns, so that fights do not crowd out the rest. Deaths get two, and a topic that
/// has been told waits longer.
std::vector<std::size_t> Story::choose() const {
    std::map<std::pair<EventType, Name>, std::size_t> repeats;
    std::vector<std::pair<std::size_t, std::size_t>> ranked;
    for (std::size_t at = 0; at < highlights_.size(); ++at) {
        const Highlight& highlight = highlights_[at];
        if (highlight.type != EventType::fault) ranked.emplace_back(repeats[{highlight.type, highlight.topic}]++, at);
    }
    std::ranges::sort(ranked);
    std::array<std::size_t, event_type_count> turns{};
    for (auto& [rank, at] : ranked) {
        const EventType type = highlights_[at].type;
        const std::size_t turn = turns.at(static_cast<std::size_t>(type))++;
        rank += type == EventType::died ? turn / 2 : turn;
    }
    std::ranges::sort(ranked);

    std::vector<std::size_t> chosen(std::min(ranked.size(), most_lines));
    for (std::size_t at = 0; at < chosen.size(); ++at) chosen[at] = ranked[at].second;
    std::ranges::sort(chosen);
    return chosen;
}

std::string Story::line(const Highlight& highlight) const {
    const double seconds = static_cast<double>(highlight.tick) * world_->content().info().tick_seconds;
    if (highlight.times == 1) return fmt::format("{:>7}  {}\n", clock_text(seconds), highlight.sentence);
    return fmt::format("{:>7}  {:<58} (first of {})\n", clock_text(seconds), highlight.sentence, highlight.times);
}

std::string Story::tell() const {
    std::string text;
    for (const std::size_t at : choose()) text += line(highlights_[at]);
    std::size_t faults = 0;
    for (const Highlight& highlight : highlights_) {
        if (highlight.type != EventType::fault || faults == most_fault_lines) continue;
        if (faults++ == 0) text += text.empty() ? "Faults:\n" : "\nFaults:\n";
        text += line(highlight);
    }
    return text;
}

}  // namespace mobwright::cli
