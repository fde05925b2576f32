#include "rules/deadlines.hpp"

#include <algorithm>
#include <span>

#include "base/prefetch.hpp"
#include "rules/abilities.hpp"
#include "rules/birth.hpp"
#include "rules/commands.hpp"
#include "rules/death.hpp"
#include "rules/effect_ticks.hpp"
#include "rules/senses.hpp"
#include "rules/tallying.hpp"
#include "rules/timers.hpp"
#include "sim/schedule.hpp"

namespace mobwright::rules {
namespace {

using sim::Due;

/// The actor waits in the promised bucket meanwhile. If that is the one of its next deadline, it need not be looked at
/// again: a new deadline that is sooner schedules it, and otherwise the caller keeps the promise.
MOBWRIGHT_INLINE void meet(const Scene& scene, Slot slot, Due what, record::Serial serial, std::uint16_t promised) {
    scene.actors.hot(slot).bucket = promised;
    switch (what) {
        case Due::effect_tick: tick_effect(scene, slot, serial); break;
        case Due::effect_end: expire_effect(scene, slot, serial); break;
        case Due::timer: ring_timer(scene, slot, serial); break;
        case Due::state: run_step(scene, slot); break;
        case Due::look: look(scene, slot); break;
        case Due::cast: continue_cast(scene, slot); break;
        case Due::life: scene.core(slot).status == Status::down ? rise(scene, slot) : respawn(scene, slot); break;
    }
    settle(scene, slot);
    drain(scene);
}

MOBWRIGHT_INLINE void keep_promise(const Scene& scene, Slot slot, std::uint16_t promised) {
    if (promised != sim::no_bucket && scene.actors.hot(slot).bucket == promised)
        scene.level.wheel.add(promised, scene.actors.ticket(slot));
}

/// An actor that is raised in this tick may have the id and the slot of one that was due, but not its bucket.
MOBWRIGHT_INLINE bool is_still_due(const Scene& scene, const sim::SlotOfId& due, std::uint16_t bucket) {
    return scene.actors.hot(due.slot).bucket == bucket && scene.actors.holds(due);
}

struct NoTallying {
    NoTallying(const Scene& /*any*/, Slot /*any*/, Due /*any*/, record::Serial /*any*/) {}
};

/// A `Tally` lasts for each deadline.
template <class Tally = NoTallying>
MOBWRIGHT_APART void meet_all_of(const Scene& scene, const sim::SlotOfId& due, std::uint16_t bucket) {
    const Slot slot = due.slot;
    do {
        const sim::Pending next = sim::first_pending(scene.actors, slot);
        if (!next.when.due_by(scene.now)) {
            scene.actors.hot(slot).bucket = sim::no_bucket;
            return sim::schedule(scene, slot, next.when);
        }
        const std::uint16_t promised = next.second.due_by(scene.now) ? bucket : sim::bucket_for(scene, next.second);
        const Tally tally(scene, slot, next.what, next.serial);
        meet(scene, slot, next.what, next.serial, promised);
        if (promised != bucket) return keep_promise(scene, slot, promised);
    } while (is_still_due(scene, due, bucket));
}

MOBWRIGHT_APART void meet_and_tally(const Scene& scene, std::span<const sim::SlotOfId> due) {
    const std::uint16_t bucket = scene.level.wheel.bucket_of(scene.now);
    for (const sim::SlotOfId& each : due) {
        if (is_still_due(scene, each, bucket)) meet_all_of<Tallying>(scene, each, bucket);
    }
}

/// For an actor that has a detail, and no effect or timer. It is false unless its state has its only deadline.
MOBWRIGHT_INLINE bool meet_state_alone(const Scene& scene, Slot slot) {
    const record::Detail& detail = scene.actors.own_extra(slot).detail;
    if (!detail.state_due.due_by(scene.now) || detail.look_due.runs() || detail.cast.due.runs() ||
        detail.life_due.runs())
        return false;
    meet(scene, slot, Due::state, 0, sim::no_bucket);
    return true;
}

/// Whoever has just one timer, one effect or a state needs no search for what is due. It does nothing, and is false,
/// unless that is one ring, one beat or one step.
MOBWRIGHT_INLINE bool meet_only_one(const Scene& scene, Slot slot) {
    const sim::Hot& hot = scene.actors.hot(slot);
    if (hot.is(sim::mark::copy)) return false;
    if (hot.is(sim::mark::detailed)) return hot.first == sim::no_node && meet_state_alone(scene, slot);
    // One mark is tested alone, so that the compiler can leave out the searches of the pools in all that follows.
    if (hot.is(sim::mark::spilt)) return false;
    if (hot.first == sim::own_timer && hot.timer.due.due_by(scene.now)) {
        meet(scene, slot, Due::timer, hot.timer.serial, sim::no_bucket);
        return true;
    }
    if (hot.first != sim::own_effect || !hot.effect.due.due_by(scene.now) || hot.effect.ends.due_by(scene.now))
        return false;
    const std::uint16_t promised = sim::bucket_for(scene, hot.effect.ends);
    meet(scene, slot, Due::effect_tick, hot.effect.serial, promised);
    keep_promise(scene, slot, promised);
    return true;
}

/// `before_each` is called with each entry.
template <class Before>
MOBWRIGHT_APART void meet_batch(const Scene& scene, std::span<const sim::SlotOfId> batch, Before before_each) {
    const std::uint16_t bucket = scene.level.wheel.bucket_of(scene.now);
    for (const sim::SlotOfId& each : batch) {
        before_each(each);
        if (is_still_due(scene, each, bucket) && !meet_only_one(scene, each.slot)) meet_all_of(scene, each, bucket);
    }
}

/// In a large level each fetch needs its page looked up. Meanwhile a processor gets through about one deadline, and
/// then waits. So records are asked for in pairs, between the deadlines, which is faster than singly or in batches.
void meet_small_records(const Scene& scene, std::span<const sim::SlotOfId> rest) {
    constexpr std::size_t batch = 24;
    const std::size_t ahead = 16 + rest.size() % 2;  // So that the others make pairs.
    const sim::ActorTable& actors = scene.actors;
    for (const sim::SlotOfId& each : rest.first(std::min(rest.size(), ahead))) base::prefetch(&actors.hot(each.slot));
    while (!rest.empty()) {
        const std::size_t distance = rest.size() > ahead ? ahead : 0;
        const std::size_t count = std::min(batch, rest.size() - distance);
        scene.level.wheel.look_ahead();
        meet_batch(scene, rest.first(count), [&actors, distance, first = rest.data()](const sim::SlotOfId& each) {
            if ((&each - first) % 2 == 0) return;
            const sim::SlotOfId* const coming = &each + distance;
            base::prefetch(&actors.hot(coming[-1].slot));
            base::prefetch(&actors.hot(coming[0].slot));
        });
        rest = rest.subspan(count);
    }
}

/// Each part of a record says where the next is, so they are asked for in stages, while earlier actors run. The later
/// stages ask for several lines each, and a processor drops requests when it has too many open.
void meet_large_records(const Scene& scene, std::span<const sim::SlotOfId> due) {
    constexpr std::size_t batch = 8;
    const sim::ActorTable& actors = scene.actors;
    for (std::size_t front = 0; front < due.size() + 2 * batch; front += batch) {
        const auto behind = [&](std::size_t batches) {
            const std::size_t first = front - batches * batch;
            return first < due.size() ? due.subspan(first, std::min(batch, due.size() - first)) : due.first(0);
        };
        scene.level.wheel.look_ahead();
        for (const sim::SlotOfId& each : behind(0)) actors.prefetch_links(each.slot);
        for (const sim::SlotOfId& each : behind(1)) actors.prefetch_deadlines(each.slot);
        meet_batch(scene, behind(2), [&actors, last = &due.back()](const sim::SlotOfId& each) {
            actors.prefetch_detail((&each)[std::min<std::ptrdiff_t>(4, last - &each)].slot);
            actors.prefetch_vars((&each)[std::min<std::ptrdiff_t>(2, last - &each)].slot);
        });
    }
}

}  // namespace

void meet_deadlines(const Scene& scene) {
    sim::gather_due(scene);
    const std::span<const sim::SlotOfId> due = scene.worker.due;
    if (due.empty()) return;
    if (scene.worker.profile != nullptr) return meet_and_tally(scene, due);
    scene.actors.has_more_parts() ? meet_large_records(scene, due) : meet_small_records(scene, due);
}

}  // namespace mobwright::rules
