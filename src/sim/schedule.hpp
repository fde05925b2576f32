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
    record::Deadline second{};  ///< The actor's next after this one.
};

template <class Visit>
MOBWRIGHT_INLINE void for_each_deadline(const record::Effect& effect, Visit& visit) {
    visit(effect.due, Due::effect_tick, effect.serial);
    visit(effect.ends, Due::effect_end, effect.serial);
}

template <class Visit>
MOBWRIGHT_INLINE void for_each_deadline(const record::Timer& timer, Visit& visit) {
    visit(timer.due, Due::timer, timer.serial);
}

template <class Visit>
MOBWRIGHT_INLINE void for_each_deadline(const ActorTable& actors, Slot slot, Visit visit) {
    const Hot& hot = actors.hot(slot);
    actors.lists().for_each(hot, [&](const auto& each) MOBWRIGHT_INLINE_LAMBDA { for_each_deadline(each, visit); });
    if (!hot.is(mark::detailed)) return;
    const record::Detail& detail = actors.extra(slot).detail;
    visit(detail.state_due, Due::state, record::Serial{0});
    visit(detail.look_due, Due::look, record::Serial{0});
    visit(detail.cast.due, Due::cast, record::Serial{0});
    visit(detail.life_due, Due::life, record::Serial{0});
}

/// A copy's deadlines are its owner's to meet.
MOBWRIGHT_INLINE Pending first_pending(const ActorTable& actors, Slot slot) {
    if (actors.hot(slot).is(mark::copy)) return {};
    record::Deadline first;
    unsigned which = static_cast<unsigned>(Due::state);
    record::Deadline second;
    for_each_deadline(actors, slot, [&](record::Deadline when, Due what, record::Serial serial) {
        if (!when.runs()) return;
        // Which is first cannot be foreseen, so there is no branch on it.
        const unsigned sooner = when < first ? ~0U : 0U;
        which ^= (which ^ (unsigned{serial} << 8 | static_cast<unsigned>(what))) & sooner;
        second = earlier(second, later(first, when));
        first = earlier(first, when);
    });
    return {first, static_cast<Due>(which & 0xFF), static_cast<record::Serial>(which >> 8), second};
}

/// The one that comes no later than a deadline, and no sooner than the next tick.
MOBWRIGHT_INLINE std::uint16_t bucket_for(const Scene& scene, record::Deadline deadline) {
    const Wheel& wheel = scene.level.wheel;
    if (!deadline.runs()) return no_bucket;
    return wheel.bucket_of(std::clamp(deadline.tick(), scene.now + 1, scene.now + wheel.horizon()));
}

/// Sees that the actor is visited within so many ticks, which are at least 1. One that is still in this tick's bucket
/// is scheduled once it has run.
MOBWRIGHT_INLINE void visit_within(const Scene& scene, Slot slot, Tick ticks) {
    Hot& hot = scene.actors.hot(slot);
    Wheel& wheel = scene.level.wheel;
    if (hot.bucket != no_bucket && wheel.tick_of(hot.bucket, scene.now) - scene.now <= ticks) return;
    const Ticket ticket = scene.actors.ticket(slot);
    hot.bucket = wheel.bucket_of(scene.now + std::min(ticks, wheel.horizon()));
    wheel.add(hot.bucket, ticket);
}

/// Likewise by the deadline, or by the next tick if that has passed.
MOBWRIGHT_INLINE void schedule(const Scene& scene, Slot slot, record::Deadline deadline) {
    if (deadline.runs()) visit_within(scene, slot, std::max<Tick>(deadline.tick() - scene.now, 1));
}

/// One that comes after all that the actor already has for that tick. The ticks are at least 1.
MOBWRIGHT_INLINE record::Deadline deadline_in(const Scene& scene, Slot slot, Tick ticks) {
    const Tick tick = scene.now + ticks;
    unsigned order = 0;
    for_each_deadline(scene.actors, slot, [&](record::Deadline other, Due, record::Serial) MOBWRIGHT_INLINE_LAMBDA {
        if (other.runs_at(tick)) [[unlikely]]
            order = std::clamp(other.order() + 1U, order, 0xFFFFU);
    });
    return record::Deadline::at(tick, static_cast<std::uint16_t>(order));
}

/// Sets one of the actor's own deadlines.
MOBWRIGHT_INLINE void set_deadline(const Scene& scene, Slot slot, record::Deadline& deadline, Tick ticks,
                                   bool paused = false) {
    deadline = paused ? record::Deadline::paused_with(ticks) : record::Deadline();
    if (paused) return;
    ticks = std::max<Tick>(ticks, 1);
    deadline = deadline_in(scene, slot, ticks);
    visit_within(scene, slot, ticks);
}

inline void resume(const Scene& scene, Slot slot, record::Deadline& deadline) {
    if (deadline.paused()) set_deadline(scene, slot, deadline, deadline.ticks_left(scene.now));
}

/// Takes this tick's actors out of the wheel and puts them in Worker::due, in id order. One may be there twice, or no
/// longer be in this tick's bucket.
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

/// The least serial that none of the actor's effects and timers has. If it has too many, that is a fault, and this is
/// 0.
record::Serial claim_serial(const Scene& scene, Slot slot, Name wanted_for);

MOBWRIGHT_INLINE record::Serial start_timer(const Scene& scene, Slot slot, record::Timer timer, Tick ticks) {
    timer.due = deadline_in(scene, slot, ticks);
    scene.actors.add(slot, timer);
    visit_within(scene, slot, ticks);
    return timer.serial;
}

record::Serial add_another_timer(const Scene& scene, Slot slot, Name message, Ref sender, Tick ticks);

/// The ticks are at least 1. It gives the timer's serial, or 0 if the actor is between lives or has too many.
MOBWRIGHT_INLINE record::Serial add_timer(const Scene& scene, Slot slot, Name message, Ref sender, Tick ticks) {
    if (scene.core(slot).status == Status::dead) return 0;
    if (!scene.actors.hot(slot).is_idle()) [[unlikely]]
        return add_another_timer(scene, slot, message, sender, ticks);
    return start_timer(scene, slot, {.sender = sender, .message = message, .serial = 1}, ticks);
}

}  // namespace mobwright::sim
