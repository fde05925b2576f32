#include "rules/turn.hpp"

#include <algorithm>

#include "base/prefetch.hpp"
#include "rules/abilities.hpp"
#include "rules/birth.hpp"
#include "rules/commands.hpp"
#include "rules/death.hpp"
#include "rules/effects.hpp"
#include "rules/heights.hpp"
#include "rules/indexes.hpp"
#include "rules/motion.hpp"
#include "rules/senses.hpp"
#include "rules/sleep.hpp"
#include "rules/tallying.hpp"
#include "rules/walking.hpp"
#include "sim/schedule.hpp"

namespace mobwright::rules {
namespace {

using sim::Due;

/// Whether a flight in this level could meet anything at all.
bool is_clear(const sim::Level& level) {
    return level.counts.solid == 0 && level.counts.touchable == 0 && !level.space->has_walls();
}

/// One that was raised in this tick may have a mover's id and slot, but is not packed.
bool still_moves(const sim::ActorTable& actors, const sim::SlotOfId& mover) {
    return actors.holds(mover) && actors.hot(mover.slot).is(sim::mark::mover) &&
           actors.hot(mover.slot).is(sim::mark::packed);
}

/// The sum of two such numbers is one too, with no need to saturate.
bool are_moderate(auto... numbers) { return ((Word(numbers).ref().bits + (std::uint64_t{1} << 61)) | ...) >> 62 == 0; }

/// With nothing to meet and nobody to home on, the tick of a flight is an addition. Gives how many of the movers, from
/// the first, it has advanced.
template <class Note>
std::size_t coast(sim::ActorTable& actors, std::span<const sim::SlotOfId> movers, Note note) {
    constexpr std::size_t ahead = 32;
    sim::Cold* const packed = &actors.packed(0);
    const auto advance = [&](const sim::SlotOfId& mover, const sim::SlotOfId& coming) MOBWRIGHT_INLINE_LAMBDA {
        base::prefetch(&packed[coming.packed]);
        sim::Cold& cold = packed[mover.packed];
        record::Body& body = cold.body;
        if (body.flight <= 1 || cold.extra != sim::no_extra ||
            !are_moderate(body.at.x, body.at.y, body.velocity_x, body.velocity_y))
            return false;
        body.flight -= body.flight == record::Body::endless ? 0 : 1;
        const Point to{base::exactly(body.at.x.millionths() + body.velocity_x.millionths()),
                       base::exactly(body.at.y.millionths() + body.velocity_y.millionths()), body.at.z};
        note(mover.slot, cold, to);
        body.at.x = to.x;
        body.at.y = to.y;
        return true;
    };
    std::size_t count = 0;
    while (count + ahead < movers.size() && advance(movers[count], movers[count + ahead])) ++count;
    while (count < movers.size() && advance(movers[count], movers.back())) ++count;
    return count;
}

std::size_t coast(const Scene& scene, std::span<const sim::SlotOfId> movers) {
    sim::Level& level = scene.level;
    const bool watched = scene.worker.tracking || scene.worker.profile != nullptr;
    if (movers.empty() || !is_clear(level) || !level.movers.unchanged() || watched) return 0;
    if (!level.trail && !level.bodies) return coast(level.actors, movers, [](auto&&... /*unused*/) {});
    return coast(level.actors, movers, [&](Slot slot, sim::Cold& cold, const Point& to) {
        if (level.bodies) level.bodies->move(slot, to);
        if (!level.trail) return;
        level.trail->note(slot, cold, cold.body.at, scene.now);
        if (level.districts) level.districts->move(slot, cold.body.at, to);
    });
}

/// In a world of many levels, none is in any cache when its turn comes. To ask for all the bodies of a small one costs
/// less than to wait for each that a mover comes near.
void prefetch_bodies(const sim::Level& level, std::size_t movers) {
    constexpr std::size_t few = 512;
    constexpr std::size_t for_each_mover = 32;
    if (!level.bodies || level.actors.end() > std::min(few, movers * for_each_mover)) return;
    level.bodies->prefetch();
    for (Slot slot = 0; slot < level.actors.end(); ++slot) level.actors.prefetch(slot);
}

void prefetch_movers(const Scene& scene, std::span<const sim::SlotOfId> batch) {
    scene.actors.prefetch_records(batch);
    for (const sim::SlotOfId& mover : batch) scene.level.space->prefetch(scene.body(mover.slot).at);
}

void advance_movers(const Scene& scene) {
    std::span<const sim::SlotOfId> rest = scene.level.movers.members(scene.actors);
    prefetch_bodies(scene.level, rest.size());
    std::size_t unfetched = rest.size();
    for (rest = rest.subspan(coast(scene, rest)); !rest.empty(); rest = rest.subspan(coast(scene, rest))) {
        if (rest.size() <= unfetched) {
            unfetched = rest.size() - std::min(rest.size(), sim::batch_of_records);
            prefetch_movers(scene, rest.first(rest.size() - unfetched));
        }
        const sim::SlotOfId mover = rest.front();
        rest = rest.subspan(1);
        if (!still_moves(scene.actors, mover)) continue;
        const Tallying tallying(scene, mover.slot, {.what = Due::state});
        if (scene.detail(mover.slot).falling) fall_on(scene, mover.slot);
        if (scene.body(mover.slot).flight > 0) {
            fly(scene, mover.slot);
        } else if (scene.detail(mover.slot).walk.under_way) {
            walk_on(scene, mover.slot);
        }
        settle(scene, mover.slot);
        drain(scene);
    }
}

MOBWRIGHT_INLINE void meet_deadline(const Scene& scene, Slot slot, const sim::Pending& pending) {
    switch (pending.what) {
        case Due::effect_tick: tick_effect(scene, slot, pending.serial); break;
        case Due::effect_end: expire_effect(scene, slot, pending.serial); break;
        case Due::timer: ring_timer(scene, slot, pending.serial); break;
        case Due::state: run_step(scene, slot); break;
        case Due::look: look(scene, slot); break;
        case Due::cast: continue_cast(scene, slot); break;
        case Due::life: scene.core(slot).status == Status::down ? rise(scene, slot) : respawn(scene, slot); break;
    }
    settle(scene, slot);
    drain(scene);
}

MOBWRIGHT_APART void meet_and_tally(const Scene& scene, Slot slot) {
    const sim::Pending pending = sim::first_pending(scene.actors, slot);
    const Tallying tallying(scene, slot, pending);
    meet_deadline(scene, slot, pending);
}

MOBWRIGHT_INLINE void run_due_actor(const Scene& scene, const sim::SlotOfId& due, std::uint16_t bucket) {
    const Slot slot = due.slot;
    // An actor that is raised in this tick may have the id and the slot of one that was due, but not its bucket.
    while (scene.actors.hot(slot).bucket == bucket && scene.actors.holds(due)) {
        const sim::Pending pending = sim::first_pending(scene.actors, slot);
        if (!pending.when.due_by(scene.now)) {
            scene.actors.hot(slot).bucket = sim::no_bucket;
            return sim::schedule(scene, slot, pending.when);
        }
        // Before its last deadline of this tick it is promised to the bucket of its next. So it need not be looked at
        // again: a new deadline that is sooner schedules it, and otherwise the promise is kept.
        const std::uint16_t promised =
            pending.second.due_by(scene.now) ? bucket : sim::bucket_for(scene, pending.second);
        scene.actors.hot(slot).bucket = promised;
        scene.worker.profile == nullptr ? meet_deadline(scene, slot, pending) : meet_and_tally(scene, slot);
        if (promised == bucket) continue;
        if (promised != sim::no_bucket && scene.actors.hot(slot).bucket == promised)
            scene.level.wheel.add(promised, scene.actors.ticket(slot));
        return;
    }
}

/// Each part of a record says where the next is, so they are asked for in stages, while earlier actors run. The first
/// stages take a few actors at once: in a large level each fetch needs its page looked up, and only then do those
/// overlap. The later ones ask for several lines each, and a processor drops requests when it has too many open.
void run_due_actors(const Scene& scene) {
    sim::gather_due(scene);
    const sim::ActorTable& actors = scene.actors;
    const std::span<const sim::SlotOfId> due = scene.worker.due;
    const std::uint16_t bucket = scene.level.wheel.bucket_of(scene.now);
    const bool has_more = actors.has_more_parts();
    const std::size_t batch = has_more ? 8 : 16;
    const std::size_t stages = has_more ? 2 : 1;
    for (std::size_t front = 0; front < due.size() + stages * batch; front += batch) {
        const auto behind = [&](std::size_t batches) {
            const std::size_t first = front - batches * batch;
            return first < due.size() ? due.subspan(first, std::min(batch, due.size() - first)) : due.first(0);
        };
        for (const sim::SlotOfId& each : behind(0)) base::prefetch(&actors.hot(each.slot));
        if (has_more) {
            for (const sim::SlotOfId& each : behind(1)) actors.prefetch_deadlines(each.slot);
        }
        for (const sim::SlotOfId& each : behind(stages)) {
            const auto ahead = [&](std::ptrdiff_t by) { return (&each)[std::min(by, &due.back() - &each)].slot; };
            if (has_more) {
                actors.prefetch_detail(ahead(4));
                actors.prefetch_vars(ahead(2));
            }
            run_due_actor(scene, each, bucket);
        }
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
    scene.worker.search.visited = 0;
    level.wheel.file();
    if (sim::wheel_is_outgrown(level)) sim::rebuild_wheel(scene);
    level.movers.tidy(level.actors);
    level.keepers.tidy();
    level.drowsy.tidy();
    level.asking.tidy();
}

std::optional<Tick> next_turn(const content::Game& game, const sim::Level& level, Tick now, bool exact) {
    if (!level.movers.empty()) return now + 1;
    const std::optional<Tick> due = exact ? sim::next_deadline(level, now) : level.wheel.next(now, now);
    const std::optional<Tick> review = next_sleep_review(game, level, now);
    return due && review ? std::min(due, review) : due ? due : review;
}

}  // namespace mobwright::rules
