#include "sleepy/workload.hpp"

#include <numeric>
#include <utility>

namespace mobwright::bench::sleepy {
namespace {

/// Moves `count` random members to the front.
void draw_to_front(std::span<std::uint32_t> members, std::size_t count, Dice& dice) {
    for (std::size_t at = 0; at < count; ++at) std::swap(members[at], members[at + dice.below(members.size() - at)]);
}

}  // namespace

Workload make_workload(std::size_t ticks, const Extras& extras) {
    Dice dice;
    Workload work{.extras = extras, .actors = std::vector<ActorPlan>(actor_count)};
    for (std::uint32_t index = 0; index < actor_count; ++index) {
        work.actors[index] = {.x = dice.coordinate(),
                              .y = dice.coordinate(),
                              .x_per_tick = dice.speed(),
                              .y_per_tick = dice.speed(),
                              .target = (index + 1 + dice.below(actor_count - 1)) % actor_count};
    }

    std::vector<std::uint32_t> everyone(actor_count);
    std::iota(everyone.begin(), everyone.end(), 0U);
    draw_to_front(everyone, awake_count + poisoned_count, dice);
    const std::span<std::uint32_t> awake = std::span{everyone}.first(awake_count);
    const std::span<std::uint32_t> asleep = std::span{everyone}.subspan(awake_count);
    for (const std::uint32_t index : awake) work.actors[index].role = Role::awake;
    for (const std::uint32_t index : asleep.first(poisoned_count)) work.actors[index].role = Role::poisoned;

    work.swaps.reserve(ticks * swaps_per_tick);
    for (std::size_t tick = 0; tick < ticks; ++tick) {
        draw_to_front(awake, swaps_per_tick, dice);
        draw_to_front(asleep, swaps_per_tick, dice);
        for (std::size_t at = 0; at < swaps_per_tick; ++at) {
            work.swaps.push_back({.sleeps = awake[at], .wakes = asleep[at]});
            std::swap(awake[at], asleep[at]);
        }
    }
    return work;
}

void Proof::add_actor(Number health, const Point& at, ActorId target) {
    for (const Number number : {health, at.x, at.y}) {
        checksum = base::mix(checksum + static_cast<std::uint64_t>(number.millionths()));
    }
    checksum = base::mix(checksum + target.value);
}

}  // namespace mobwright::bench::sleepy
