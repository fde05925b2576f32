// A million actors, most of them asleep. Both sides are given exactly this work.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "mobwright/values.hpp"

namespace mobwright::bench::sleepy {

inline constexpr std::uint32_t actor_count = 1'000'000;
inline constexpr std::uint32_t awake_count = 10'000;
inline constexpr std::uint32_t poisoned_count = 50'000;
inline constexpr std::size_t swaps_per_tick = 100;
inline constexpr std::uint64_t seed = 1;
inline constexpr std::int32_t start_health = 100'000;
inline constexpr std::int32_t max_health = 1'000'000;

/// A change of health that repeats after a random number of ticks.
struct Ailment {
    std::int32_t change = 0;
    std::uint32_t shortest = 0;
    std::uint32_t longest = 0;
};
inline constexpr Ailment poison{.change = -3, .shortest = 10, .longest = 30};
inline constexpr Ailment regeneration{.change = 1, .shortest = 1'000, .longest = 10'000};

/// How an actor begins. Any of them may be woken later.
enum class Role : std::uint8_t { awake, poisoned, regenerating };

struct ActorPlan {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t x_per_tick = 0;
    std::int32_t y_per_tick = 0;
    std::uint32_t target = 0;  ///< Actors are named by their index.
    Role role = Role::regenerating;
};

struct Swap {
    std::uint32_t sleeps = 0;
    std::uint32_t wakes = 0;
};

struct Workload {
    std::vector<ActorPlan> actors{};
    std::vector<Swap> swaps{};

    /// What the host does before a tick, counted from 0.
    [[nodiscard]] std::span<const Swap> swaps_before(std::size_t tick) const {
        return std::span{swaps}.subspan(tick * swaps_per_tick, swaps_per_tick);
    }
};

Workload make_workload(std::size_t ticks);

/// What a side did. The two must agree.
struct Proof {
    std::uint64_t checksum = 0;  ///< Over every actor's health, position and target.
    std::uint64_t awake = 0;
    std::uint64_t events = 0;        ///< Read by the host, since the set-up.
    std::uint64_t event_actors = 0;  ///< The sum of their actors' ids.

    void add_event(std::uint64_t actor) {
        ++events;
        event_actors += actor;
    }
    void add_actor(Number health, const Point& at, ActorId target);

    friend bool operator==(const Proof&, const Proof&) = default;
};

}  // namespace mobwright::bench::sleepy
