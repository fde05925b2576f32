#include "play/chronicle.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "play/message.hpp"
#include "world/state.hpp"

namespace mobwright::play {
namespace {

constexpr std::size_t bytes_in_a_volume = std::size_t{4} << 20;
/// Of each volume: the most that one tick adds, and the most that are recalled.
constexpr std::size_t most_at_once = 500;

std::size_t volume_for(EventType type) {
    constexpr std::array chatter{EventType::state_entered, EventType::target_changed, EventType::slept, EventType::woke,
                                 EventType::emitted,       EventType::refused,        EventType::healed};
    return std::ranges::find(chatter, type) == chatter.end() ? 0 : 1;
}

/// One that is gone has most likely just ended, which is among the events.
Name kind_of(ActorId actor, const world::State& state, std::span<const Event* const> events) {
    if (const world::Found found = state.find(actor)) return state.game[found.core().kind].name;
    const auto own = std::ranges::find(events, actor, &Event::actor);
    return own == events.end() ? Name{} : (*own)->kind;
}

}  // namespace

std::string_view level_of(const World& world, const Event& event) {
    const world::State& state = world::state_of(world);
    for (const ActorId actor : {event.actor, event.other}) {
        // The dead wait in the level where they will return.
        const world::Found found = state.find(actor);
        if (found && found.core().status != Status::dead) return state.game.names(found.level->record.name);
    }
    const std::uint32_t issuer = base::issuer_of(event.actor);
    return issuer < state.issuers.size() ? state.game.names(state.issuers[issuer]) : std::string_view();
}

std::string event_json(const World& world, const Event& event, std::span<const Event* const> later) {
    const world::State& state = world::state_of(world);
    const content::NameLists& names = state.game.names;
    Writer json;
    json.open_object().field("type", to_string(event.type)).field("tick", event.tick);
    json.field("actor", event.actor.value).field("kind", names(event.kind));
    if (event.other) {
        json.field("other", event.other.value);
        if (const Name kind = kind_of(event.other, state, later)) json.field("otherKind", names(kind));
    }
    if (event.name) json.field("name", names(event.name));
    if (event.amount != 0 || event.type == EventType::damaged) json.field("amount", event.amount);
    if (!event.text.empty()) json.field("text", event.text);
    return json.close_object().take();
}

bool Chronicle::Entry::is_of(const Interest& interest) const {
    if (type == EventType::state_entered && !interest.states) return false;
    return type == EventType::fault || (actor && actor == interest.player) || level == interest.level;
}

void Chronicle::add(const World& world, std::span<const Event> events) {
    std::vector<const Event*> kept;
    std::array<std::size_t, 2> counts{};
    for (const Event& event : std::views::reverse(events)) {
        if (++counts[volume_for(event.type)] <= most_at_once) kept.push_back(&event);
    }
    for (; !kept.empty(); kept.pop_back()) {
        const Event& event = *kept.back();
        auto& [entries, bytes] = volumes_[volume_for(event.type)];
        entries.push_back({++count_, event.tick, event.type, event.actor, std::string(level_of(world, event)),
                           event_json(world, event, kept)});
        for (bytes += entries.back().bytes(); bytes > bytes_in_a_volume; entries.pop_front())
            bytes -= entries.front().bytes();
    }
}

void Chronicle::forget_after(Tick tick) {
    for (auto& [entries, bytes] : volumes_) {
        for (; !entries.empty() && entries.back().tick > tick; entries.pop_back()) bytes -= entries.back().bytes();
    }
}

std::vector<std::string_view> Chronicle::recall(const Interest& interest, Tick tick) const {
    std::vector<const Entry*> found;
    for (const Volume& volume : volumes_) {
        const std::size_t enough = found.size() + most_at_once;
        for (const Entry& entry : std::views::reverse(volume.entries)) {
            if (entry.tick <= tick && entry.is_of(interest)) found.push_back(&entry);
            if (found.size() == enough) break;
        }
    }
    std::ranges::sort(found, {}, &Entry::number);
    std::vector<std::string_view> texts;
    texts.reserve(found.size());
    for (const Entry* entry : found) texts.emplace_back(entry->json);
    return texts;
}

std::vector<Tick> Chronicle::deaths(const Interest& interest) const {
    std::vector<Tick> ticks;
    for (const Entry& entry : volumes_[volume_for(EventType::died)].entries) {
        if (entry.type == EventType::died && entry.is_of(interest) && (ticks.empty() || ticks.back() != entry.tick))
            ticks.push_back(entry.tick);
    }
    return ticks;
}

}  // namespace mobwright::play
