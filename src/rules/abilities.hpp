// Using abilities and items: conditions, costs, casts, channels and cooldowns.
#pragma once

#include <optional>

#include "rules/refusal.hpp"

namespace mobwright::rules {

/// An actor, a place in the user's level, or neither.
struct Aim {
    Ref other{};
    std::optional<Point> at{};
};

/// Why the actor could not use it now, leaving its `before.use` hooks aside.
Refusal obstacle_to_use(const Scene& scene, Slot slot, const content::Ability& ability, const Aim& aim);

/// The name is an ability's or an item's.
Refusal use(const Scene& scene, Slot slot, Name what, const Aim& aim);

/// How long until the ability has a charge.
Tick cooling_left(const Scene& scene, Slot slot, const content::Ability& ability);

/// The cast's deadline has come.
void continue_cast(const Scene& scene, Slot slot);
void stop_cast(const Scene& scene, Slot slot);

}  // namespace mobwright::rules
