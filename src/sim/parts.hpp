// An actor's record, in parts that lie apart because they are needed at different times.
#pragma once

#include <cstdint>
#include <vector>

#include "record/actor.hpp"

namespace mobwright::sim {

/// Where an actor is in its level's table. Slots are reused, differ after a load, and so must never affect a result.
using Slot = std::uint32_t;

inline constexpr Slot no_slot = 0xFFFF'FFFF;

/// What is known of an actor from its record, so that the record need not be read.
namespace mark {
enum : std::uint16_t {
    detailed = 1U << 0,
    spilt = 1U << 1,  ///< It has effects or timers in the pools.
    own_stats = 1U << 2,
    // Those that follow put it in an index, or count it.
    present = 1U << 3,  ///< It is not between lives.
    solid = 1U << 4,
    fixture = 1U << 5,  ///< It is solid, and not alive.
    opaque = 1U << 6,
    touchable = 1U << 7,
    keeper = 1U << 8,
    mover = 1U << 9,
    drowsy = 1U << 10,  ///< It is awake, and could hibernate.
    dozing = 1U << 11,  ///< It hibernates, and a keeper would wake it.
    asleep = 1U << 12,
    asking = 1U << 13,  ///< It has an open intent.
    indexed = 0x3FF8,
    packed = 1U << 14,  ///< Its cold part is among the movers', and its own place says where.
    copy = 1U << 15,    ///< Another world owns it. It can be read and bumped into, but no rule runs for it here.
};
}  // namespace mark

inline constexpr std::uint16_t no_bucket = 0xFFFF;

/// An actor's effects, and after them its timers, are one linked list. A link is a node's index in the pool of its
/// type, where 0 stands for the node that is in the actor itself.
using Link = std::uint32_t;

inline constexpr Link timer_bit = 0x8000'0000;
inline constexpr Link own_effect = 0;
inline constexpr Link own_timer = timer_bit;
inline constexpr Link no_node = 0xFFFF'FFFF;

/// Deriving lets the link use the padding at the value's end.
template <class Value>
struct alignas(32) Node : Value {
    Link next = no_node;
};

/// One line of the cache, which is all that most deadlines need.
struct alignas(64) Hot {
    Hot() : effect() {}

    record::Core core{};
    Link first = no_node;
    std::uint16_t bucket = no_bucket;  ///< Of the wheel.
    std::uint16_t marks = 0;
    union {
        Node<record::Effect> effect;
        Node<record::Timer> timer;
    };

    [[nodiscard]] bool is(std::uint16_t any_of) const { return (marks & any_of) != 0; }
    /// It has no effect, no timer, and no detail that could hold a deadline. The last test follows from the first, and
    /// is there to tell the compiler so.
    [[nodiscard]] bool is_idle() const { return first == no_node && !is(mark::detailed) && !is(mark::spilt); }
    void set(std::uint16_t which, bool on) { marks = static_cast<std::uint16_t>(on ? marks | which : marks & ~which); }
};

inline constexpr std::uint32_t no_footprint = 0xFFFF'FFFF;

struct alignas(64) Cold {
    record::Body body{};
    std::uint32_t footprint = no_footprint;  ///< In its level's Trail.
    std::uint32_t packed_at : 31 = 0;        ///< In an actor's own place, while it has the mark `packed`.
    std::uint32_t detailed : 1 = 0;          ///< As the mark, so that a mover's hot part need not be read.
};

static_assert(sizeof(Hot) == 64 && sizeof(Cold) == 64);

struct alignas(64) Extra {
    std::vector<Word> stats;  ///< Only while they may differ from its kind's.
    record::Detail detail;
};

}  // namespace mobwright::sim
