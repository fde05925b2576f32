// The outcome of the work, by other means than any side's.
#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "harness/benchmark.hpp"
#include "sleepy/workload.hpp"

namespace mobwright::bench::sleepy {
namespace {

/// For each actor, in how many ticks it is awake.
std::vector<std::int64_t> ticks_awake(const Workload& work, std::size_t ticks) {
    std::vector<std::int64_t> counts(actor_count);
    for (std::size_t index = 0; index < actor_count; ++index) {
        if (work.actors[index].role == Role::awake) counts[index] = static_cast<std::int64_t>(ticks);
    }
    for (std::size_t tick = 0; tick < ticks; ++tick) {
        for (const Swap& swap : work.swaps_before(tick)) {
            counts[swap.sleeps] -= static_cast<std::int64_t>(ticks - tick);
            counts[swap.wakes] += static_cast<std::int64_t>(ticks - tick);
        }
    }
    return counts;
}

std::int32_t firings_of(const Ailment& ailment, std::uint32_t stacks, ActorId id, std::size_t ticks) {
    if (stacks == 0) return 0;
    std::uint32_t draws = 0;
    std::vector<std::uint64_t> deadlines(stacks);
    for (std::uint64_t& deadline : deadlines) deadline = ailment.period(id.value, draws++);
    for (std::int32_t firings = 0;; ++firings) {
        std::uint64_t& first = *std::ranges::min_element(deadlines);
        if (first > ticks) return firings;
        first += ailment.period(id.value, draws++);
    }
}

std::string in_words(const Proof& proof) {
    return fmt::format("checksum {:016x}, {} awake, {} events for actors that sum to {:x}", proof.checksum, proof.awake,
                       proof.events, proof.event_actors);
}

}  // namespace

Proof expected_proof(const Workload& work, std::span<const ActorId> ids, std::size_t ticks) {
    Proof proof{.awake = awake_count};
    for (const Swap& swap : std::span{work.swaps}.first(ticks * swaps_per_tick)) {
        proof.add_event(ids[swap.sleeps].value);
        proof.add_event(ids[swap.wakes].value);
    }
    const std::vector<std::int64_t> moves = ticks_awake(work, ticks);
    for (std::size_t index = 0; index < actor_count; ++index) {
        const ActorPlan& plan = work.actors[index];
        const Ailment& ailment = plan.role == Role::poisoned ? poison : regeneration;
        const std::int32_t firings = firings_of(ailment, work.ailments_of(plan.role), ids[index], ticks);
        for (std::int32_t firing = 0; firing < firings; ++firing) proof.add_event(ids[index].value);
        proof.add_actor(start_health + firings * ailment.change,
                        {.x = plan.x + moves[index] * plan.x_per_tick, .y = plan.y + moves[index] * plan.y_per_tick},
                        ids[plan.target]);
    }
    return proof;
}

void require_same(std::string_view who, const Proof& done, const Proof& expected) {
    require(done == expected,
            fmt::format("{} did other work.\n    done: {}\nexpected: {}", who, in_words(done), in_words(expected)));
}

}  // namespace mobwright::bench::sleepy
