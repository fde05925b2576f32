#include "rules/turn.hpp"

#include <algorithm>

#include "base/prefetch.hpp"
#include "rules/abilities.hpp"
#include "rules/birth.hpp"
#include "rules/commands.hpp"
#include "rules/death.hpp"
#include "rules/effects.hpp"
#include "rules/indexes.hpp"
#include "rules/motion.hpp"
#include "rules/senses.hpp"
#include "rules/sleep.hpp"
#include "rules/walking.hpp"
#include "sim/schedule.hpp"

namespace mobwright::rules {
namespace {

using sim::Due;

constexpr std::size_t prefetch_distance = 16;

/// Whether a flight in this level could meet anything at all.
bool is_clear(const sim::Level& level) {
    return level.counts.solid == 0 && level.counts.touchable == 0 && !level.space->has_walls();
}

/// One that was raised in this tick may have a mover's id and slot, but is not packed.
bool still_moves(const sim::ActorTable& actors, const sim::SlotOfId& mover) {
    return actors.holds(mover) && actors.hot(mover.slot).is(sim::mark::mover) &&
           actors.hot(mover.slot).is(sim::mark::packed);
}

void advance_movers(const Scene& scene) {
    sim::Level& level = scene.level;
    const std::span<const sim::SlotOfId> movers = level.movers.members(scene.actors);
    bool clear = is_clear(level);
    for (std::size_t at = 0; at < movers.size(); ++at) {
        if (at + prefetch_distance < movers.size())
            base::prefetch(&scene.actors.packed(movers[at + prefetch_distance].packed));
        const Slot slot = movers[at].slot;
        if (!level.movers.unchanged() && !still_moves(scene.actors, movers[at])) continue;
        sim::Cold& cold = scene.actors.packed(movers[at].packed);
        record::Body& body = cold.body;
        // With nothing to meet and nobody to home on, the tick of a flight is an addition.
        if (clear && body.flight > 1 && cold.extra == sim::no_node) {
            body.flight -= body.flight == record::Body::endless ? 0 : 1;
            body.at.x += body.velocity_x;
            body.at.y += body.velocity_y;
            if (level.bodies) level.bodies->move(slot, body.at);
            continue;
        }
        body.flight > 0 ? fly(scene, slot) : walk_on(scene, slot);
        settle(scene, slot);
        drain(scene);
        clear = is_clear(level);
    }
}

void meet_deadline(const Scene& scene, Slot slot, const sim::Pending& pending) {
    switch (pending.what) {
        case Due::effect_tick: return tick_effect(scene, slot, pending.serial);
        case Due::effect_end: return expire_effect(scene, slot, pending.serial);
        case Due::timer: return ring_timer(scene, slot, pending.serial);
        case Due::state: return run_step(scene, slot);
        case Due::look: return look(scene, slot);
        case Due::cast: return continue_cast(scene, slot);
        case Due::life: return scene.core(slot).status == Status::down ? rise(scene, slot) : respawn(scene, slot);
    }
}

void run_due_actor(const Scene& scene, const sim::SlotOfId& due) {
    // An actor that is raised in this tick may have the id and the slot of one that was due, but it is not running.
    while (scene.actors.holds(due) && scene.actors.hot(due.slot).bucket == sim::running_bucket) {
        const sim::Pending pending = sim::first_pending(scene.actors, due.slot);
        if (!pending.when.due_by(scene.now)) {
            scene.actors.hot(due.slot).bucket = sim::no_bucket;
            return sim::schedule(scene, due.slot, pending.when);
        }
        meet_deadline(scene, due.slot, pending);
        settle(scene, due.slot);
        drain(scene);
    }
}

/// Memory is asked for in two stages, since only an actor's hot part says where the rest of it is.
void run_due_actors(const Scene& scene) {
    sim::gather_due(scene);
    const std::span<const sim::SlotOfId> due = scene.worker.due;
    const sim::ActorTable& actors = scene.actors;
    for (std::size_t at = 0; at < due.size(); ++at) {
        if (at + prefetch_distance < due.size()) base::prefetch(&actors.hot(due[at + prefetch_distance].slot));
        if (at + prefetch_distance / 2 < due.size()) {
            const Slot soon = due[at + prefetch_distance / 2].slot;
            const sim::Hot& hot = actors.hot(soon);
            if (hot.effects != sim::no_node) base::prefetch(&actors.effect_pool[hot.effects]);
            if (hot.is(sim::mark::timed | sim::mark::detailed)) base::prefetch(&actors.cold(soon));
        }
        run_due_actor(scene, due[at]);
    }
}

}  // namespace

void step_level(const Scene& scene) {
    advance_movers(scene);
    run_due_actors(scene);
    if (sleep_review_is_due(scene)) review_sleep(scene);
}

void rest_level(const Scene& scene) {
    sim::Level& level = scene.level;
    if (level.keeper_came) review_sleep(scene);
    if (sim::wheel_is_outgrown(level)) sim::rebuild_wheel(scene);
    level.movers.tidy(level.actors);
    level.keepers.tidy();
    level.drowsy.tidy();
}

std::optional<Tick> next_turn(const content::Game& game, const sim::Level& level, Tick now, bool exact) {
    if (!level.movers.empty()) return now + 1;
    const std::optional<Tick> due = exact ? sim::next_deadline(level, now) : level.wheel.next(now, now);
    const std::optional<Tick> review = next_sleep_review(game, level, now);
    return due && review ? std::min(due, review) : due ? due : review;
}

}  // namespace mobwright::rules
