// An actor's deadlines, and its one entry in the wheel.
#pragma once

#include <algorithm>
#include <optional>

#include "sim/scene.hpp"

namespace mobwright::sim {

enum class Due : std::uint8_t { effect_tick, effect_end, timer, state, look, cast, life };

struct Pending {
    record::Deadline when{};
    Due what = Due::state;
    record::Serial serial = 0;
};

template <class Visit>
MOBWRIGHT_INLINE void for_each_deadline(const ActorTable& actors, Slot slot, Visit visit) {
    for (const record::Effect& effect : actors.effects(slot)) {
        visit(effect.due, Due::effect_tick, effect.serial);
        visit(effect.ends, Due::effect_end, effect.serial);
    }
    if (!actors.hot(slot).is(mark::timed | mark::detailed)) return;
    for (const record::Timer& timer : actors.timers(slot)) visit(timer.due, Due::timer, timer.serial);
    const record::Detail& detail = actors.extra(slot).detail;
    visit(detail.state_due, Due::state, record::Serial{0});
    visit(detail.look_due, Due::look, record::Serial{0});
    visit(detail.cast.due, Due::cast, record::Serial{0});
    visit(detail.life_due, Due::life, record::Serial{0});
}

/// A copy's deadlines are its owner's to meet.
MOBWRIGHT_INLINE Pending first_pending(const ActorTable& actors, Slot slot) {
    Pending first;
    if (actors.hot(slot).is(mark::copy)) return first;
    for_each_deadline(actors, slot, [&](record::Deadline when, Due what, record::Serial serial) {
        if (when < first.when) first = {when, what, serial};
    });
    return first;
}

/// Sees that the actor is visited no later than the deadline, and no sooner than the next tick. One that is due in this
/// tick is scheduled once it has run.
MOBWRIGHT_INLINE void schedule(const Scene& scene, Slot slot, record::Deadline deadline) {
    Hot& hot = scene.actors.hot(slot);
    Wheel& wheel = scene.level.wheel;
    if (!deadline.runs()) return;
    const Tick tick = std::clamp(deadline.tick(), scene.now + 1, scene.now + wheel.horizon());
    if (hot.bucket != no_bucket && wheel.tick_of(hot.bucket, scene.now) <= tick) return;
    hot.bucket = wheel.bucket_of(tick);
    wheel.add(hot.bucket, slot);
}

/// Sets one of the actor's own deadlines, after all that it already has for that tick.
MOBWRIGHT_INLINE void set_deadline(const Scene& scene, Slot slot, record::Deadline& deadline, Tick ticks,
                                   bool paused = false) {
    deadline = record::Deadline::paused_with(ticks);
    if (paused) return;
    const Tick tick = scene.now + std::max<Tick>(ticks, 1);
    unsigned order = 0;
    for_each_deadline(scene.actors, slot, [&](record::Deadline other, Due, record::Serial) {
        if (other.runs_at(tick)) order = std::max(order, other.order() + 1U);
    });
    deadline = record::Deadline::at(tick, static_cast<std::uint16_t>(std::min(order, 0xFFFFU)));
    schedule(scene, slot, deadline);
}

inline void resume(const Scene& scene, Slot slot, record::Deadline& deadline) {
    if (deadline.paused()) set_deadline(scene, slot, deadline, deadline.ticks_left(scene.now));
}

/// Takes this tick's actors out of the wheel and puts them in Worker::due, in id order. One may be there twice.
void gather_due(const Scene& scene);

/// Fills the wheel afresh, at a size that suits the level. Nothing may be running.
void rebuild_wheel(const Scene& scene);

/// Sizes an empty level for so many actors.
void make_room_for(Level& level, std::size_t actors);

/// It has too few buckets, or is mostly of entries that actors have left behind.
inline bool wheel_is_outgrown(const Level& level) {
    const Wheel& wheel = level.wheel;
    return (level.actors.size() > wheel.buckets() && wheel.buckets() < Wheel::most_buckets) ||
           wheel.entries() > 4 * std::size_t{level.actors.end()} + wheel.buckets();
}

/// The level's next true deadline, as opposed to the wheel's next entry.
std::optional<Tick> next_deadline(const Level& level, Tick now);

/// The least serial that none of the actor's effects and timers has; 0 if it has too many.
record::Serial free_serial(const Scene& scene, Slot slot);

}  // namespace mobwright::sim
