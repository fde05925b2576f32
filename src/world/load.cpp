// A save into a world: as it is under the same content, and adapted under any other.
#include <algorithm>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "rules/fixings.hpp"
#include "sim/schedule.hpp"
#include "world/adapt.hpp"
#include "world/border.hpp"
#include "world/flaws.hpp"
#include "world/renaming.hpp"

namespace mobwright {
namespace world {
namespace {

Result<Loaded> load_as_it_is(const Content& content, SaveFile& file, const LoadOptions& options) {
    Loaded state;
    sim::Level* level = nullptr;
    auto note = file.levels.begin();
    const Result<> read = file.read({
        .world =
            [&](const record::World& own) {
                state = std::make_unique<Loaded::element_type>(content, own, file.tick, options);
            },
        .level =
            [&](const record::Level& own) {
                level = &state->open(own);
                level->placed = std::move(note++->placed);
                level->placed.resize(state->game[own.name].placements.size());
            },
        .actor = [&](const record::Actor& actor, bool plain) -> std::string_view {
            if (const std::string_view misfit = misfit_of(actor, state->game); !misfit.empty()) return misfit;
            if (actor.detail.fixing && !rules::is_vacant(state->scene(*level), actor.detail.fixing))
                return "its map has no such floor, ceiling or line for it";
            state->admit(*level, actor, {.plain = plain});
            return {};
        },
        .expect = [&](std::size_t actors) { sim::make_room_for(*level, actors); },
    });
    if (!read) return read.error();
    state->finish_admitting();
    state->pause();
    return state;
}

Result<Loaded> load(const Content& content, base::Bytes save, const LoadOptions& options) {
    if (std::ranges::equal(save, note_for_a_save())) {
        return base::error("shared", "this came from a peer's world, which cannot be saved",
                           "save the server's world, or store its pages");
    }
    Result<SaveFile> file = SaveFile::open(save);
    if (!file) return file.error();
    const content::Game& game = content::game_of(content);
    if (file->fingerprint == game.fingerprint && file->names.bind(game)) return load_as_it_is(content, *file, options);
    return load_adapted(content, *file, options);
}

/// Puts the unread events of one world ahead of another's, in the other's names, with one for each actor that the load
/// left out.
void hand_over_events(const State& from, State& to) {
    std::vector<Event> events = from.worker.log.events;
    std::set<ActorId> ended;
    for (const Event& event : to.worker.log.events) {
        if (event.type == EventType::removed || event.type == EventType::died) ended.insert(event.actor);
    }
    from.for_each_level([&](sim::Level& level) {
        const sim::Scene scene = from.scene(level);
        for (const sim::SlotOfId& each : level.actors.by_id()) {
            const ActorId id{each.id};
            if (!to.wanted.has(EventType::removed) || to.find(id) || ended.contains(id) ||
                !scene.is(each.slot, sim::mark::present))
                continue;
            events.push_back({.type = EventType::removed,
                              .life = scene.ref(each.slot).life(),
                              .tick = from.now,
                              .actor = id,
                              .kind = scene.kind(each.slot).name,
                              .key = scene.detail(each.slot).key});
        }
    });
    Report unused;
    Renaming names(to.game, from.game.names, "", true, unused);
    for (Event& event : events) {
        event.kind = names.name_of(names.find(Sort::kind, from.game.names(event.kind)));
        event.name = names.name_of(names.find(Sort::word, from.game.names(event.name)));
        if (!event.text.empty()) event.text = to.worker.log.keep(std::string(event.text));
    }
    to.reading.inherit(from.reading, events);
}

}  // namespace
}  // namespace world

Result<World> World::load(const Content& content, std::span<const std::byte> save, const LoadOptions& options) {
    Result<world::Loaded> state = world::load(content, save, options);
    if (!state) return state.error();
    return World(std::move(*state));
}

Result<> World::reload(const Content& content, const ReloadOptions& options) {
    if (held_->border != nullptr) {
        return base::error("shared", "a world that is shared with peers cannot change its content",
                           "restore the server from its pages, with the new content");
    }
    Result<world::Loaded> next =
        world::load(content, save(), {held_->wanted, held_->invariants != nullptr, options.drop_unknown});
    if (!next) return next.error();
    Held& state = **next;
    world::hand_over_events(*held_, state);
    if (held_->recorder) {
        held_->recorder->end_segment(*held_);
        state.recorder = std::move(held_->recorder);
        state.recorder->begin_segment(state, state.recorder->hash_every());
    }
    if (held_->crew) state.crew = std::make_unique<world::Crew>(state, held_->crew->threads());
    held_ = std::move(*next);
    return {};
}

}  // namespace mobwright
