// A million actors, most of them asleep. Both sides are given exactly this work.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/random.hpp"
#include "mobwright/values.hpp"

namespace mobwright::bench::sleepy {

inline constexpr std::uint32_t actor_count = 1'000'000;
inline constexpr std::uint32_t awake_count = 10'000;
inline constexpr std::uint32_t poisoned_count = 50'000;
inline constexpr std::size_t swaps_per_tick = 100;
inline constexpr std::uint64_t seed = 1;
inline constexpr std::int32_t start_health = 100'000;
inline constexpr std::int32_t max_health = 1'000'000;

inline constexpr const char* game_folder = MOBWRIGHT_SOURCE_DIR "/bench/sleepy/game";

/// The host's own random numbers.
class Dice {
public:
    std::uint32_t below(std::uint64_t count) {
        return static_cast<std::uint32_t>(base::below(base::random_bits(seed, 0, draws_++), count));
    }

    std::int32_t coordinate() { return static_cast<std::int32_t>(below(1U << 20U)); }

    /// From -4 to 4, but not 0.
    std::int32_t speed() {
        const std::int32_t speed = static_cast<std::int32_t>(below(8)) - 4;
        return speed < 0 ? speed : speed + 1;
    }

private:
    std::uint32_t draws_ = 0;
};

/// A change of health that repeats after a random number of ticks.
struct Ailment {
    std::int32_t change = 0;
    std::uint32_t shortest = 0;
    std::uint32_t longest = 0;

    /// The ticks that the game's script draws, as the actor's random number `draw`.
    [[nodiscard]] constexpr std::uint64_t period(std::uint64_t id, std::uint32_t draw) const {
        return shortest + base::below(base::random_bits(seed, id, draw), longest - shortest + 1);
    }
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

/// What other benchmarks add to the work.
struct Extras {
    std::uint32_t poisons = 1;     ///< On each poisoned actor.
    std::uint32_t bystanders = 0;  ///< After each actor, this many sleepers with no timer.
};

struct Workload {
    Extras extras{};
    std::vector<ActorPlan> actors{};
    std::vector<Swap> swaps{};

    [[nodiscard]] std::uint32_t ailments_of(Role role) const {
        return role == Role::poisoned ? extras.poisons : role == Role::regenerating ? 1 : 0;
    }

    /// What the host does before a tick, counted from 0.
    [[nodiscard]] std::span<const Swap> swaps_before(std::size_t tick) const {
        return std::span{swaps}.subspan(tick * swaps_per_tick, swaps_per_tick);
    }
};

Workload make_workload(std::size_t ticks, const Extras& extras = {});

/// What a side did.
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

/// What any side must have done after so many ticks, worked out an actor at a time, with no queue.
Proof expected_proof(const Workload& work, std::span<const ActorId> ids, std::size_t ticks);

/// Throws unless they are equal.
void require_same(std::string_view who, const Proof& done, const Proof& expected);

}  // namespace mobwright::bench::sleepy
