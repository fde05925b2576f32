#include "net/records.hpp"

#include <algorithm>
#include <utility>

#include "rules/fixings.hpp"
#include "rules/indexes.hpp"
#include "world/flaws.hpp"

namespace mobwright::net {

void copy_out(const world::Found& found, record::Actor& actor) {
    found.level->actors.copy_out(found.slot, actor);
    actor.detail.key = 0;
}

std::string_view fault_in(const world::State& state, const record::Actor& actor, sim::Level& level) {
    std::string_view fault = world::flaw_in(actor);
    if (fault.empty()) fault = world::misfit_of(actor, state.game);
    if (!fault.empty() || !actor.detail.fixing) return fault;
    const sim::Slot known = level.actors.find(actor.core.ref.id());
    const bool holds_it = known != sim::no_slot && level.actors.hot(known).is(sim::mark::present) &&
                          level.actors.extra(known).detail.fixing == actor.detail.fixing;
    return holds_it || rules::is_vacant(state.scene(level), actor.detail.fixing)
               ? ""
               : "its map has no such floor, ceiling or line for it";
}

void Placing::put(sim::Level& level, const record::Actor& actor, bool as_copy) {
    const ActorId id = actor.core.ref.id();
    const sim::Scene scene = state_.scene(level);
    const world::Found old = state_.find(id);
    const std::uint64_t key = old ? old.level->actors.extra(old.slot).detail.key : 0;
    const bool stays = old.level == &level;
    const Point was_at = stays ? scene.body(old.slot).at : actor.body.at;
    // One that was keeping others awake already calls for no review of its own.
    const bool no_review = stays && scene.is(old.slot, sim::mark::keeper) && !level.keeper_came;
    remove(id);

    const bool was_quiet = std::exchange(state_.worker.quiet, true);
    const sim::Slot slot = rules::admit(scene, actor, {.as_copy = as_copy});
    state_.worker.quiet = was_quiet;
    if (key != actor.detail.key) scene.edit(slot).key = key;
    if (no_review) level.keeper_came = false;
    if (level.trail) level.trail->note(slot, level.actors.cold(slot), was_at, scene.tick_of_moves());
    if (base::issuer_of(id) != level.record.issuer) state_.foreigners[id.value] = level.record.name;
    levels_.push_back(&level);
}

void Placing::remove(ActorId actor) {
    const world::Found found = state_.find(actor);
    if (!found) return;
    rules::dismiss(state_.scene(*found.level), found.slot);
    levels_.push_back(found.level);
}

void Placing::set_copy(ActorId actor, bool as_copy) {
    const world::Found found = state_.find(actor);
    copy_out(found, scratch_);
    put(*found.level, scratch_, as_copy);
}

void Placing::finish() {
    std::ranges::sort(levels_, {}, [](const sim::Level* level) { return level->record.name; });
    levels_.erase(std::unique(levels_.begin(), levels_.end()), levels_.end());
    for (sim::Level* level : levels_) state_.rest(*level);
    levels_.clear();
    state_.pause();
}

}  // namespace mobwright::net
