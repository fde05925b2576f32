// Items. Each is in exactly one record or one command, and one that has nowhere to go falls to the ground.
#pragma once

#include <algorithm>
#include <cstdint>

#include "rules/refusal.hpp"

namespace mobwright::rules {

/// No single command moves more, and no stack grows beyond a thousand times this.
inline constexpr std::int64_t most_items = 1'000'000'000'000;

/// A script's number as a count.
constexpr std::int64_t item_count(Number count) {
    return std::clamp<std::int64_t>(base::floor_whole(count), 0, most_items);
}

std::int64_t carried(const Scene& scene, Slot slot, ItemId item);

/// Takes all of them out of the actor's record, or none. The caller must put them somewhere.
bool take_out(const Scene& scene, Slot slot, ItemId item, std::int64_t count, Ref taker = {});

/// Puts items that are in no record on their way.
void send_items(const Scene& scene, Slot sender, Ref to, ItemId item, std::int64_t count);

void receive_items(const Scene& scene, Slot slot, ItemId item, std::int64_t count, Ref giver);
void drop_on_ground(const Scene& scene, const Point& at, ItemId item, std::int64_t count);

/// Moves all that it holds to an heir, which may be no_slot. What does not fit there falls in one pile.
void spill_items(const Scene& scene, Slot slot, Slot heir);

/// Rolls its kind's loot into its corpse, or onto the ground.
void roll_loot(const Scene& scene, Slot slot, Slot corpse);

/// The empty name if the pool has no choices.
Name pick_from(const Scene& scene, Slot slot, const content::Pool& pool);

/// The holder's side of take() and loot(). They settle it.
Refusal yield_items(const Scene& scene, Slot holder, const sim::Command& take);
Refusal yield_all(const Scene& scene, Slot holder, Ref looter);

Refusal wear(const Scene& scene, Slot slot, ItemId item);
Refusal take_off(const Scene& scene, Slot slot, ItemId item);
Refusal drop(const Scene& scene, Slot slot, ItemId item, std::int64_t count);

}  // namespace mobwright::rules
