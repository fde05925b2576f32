// Walks along paths.
#pragma once

#include <cstdint>

#include "rules/stats.hpp"
#include "rules/traits.hpp"

namespace mobwright::rules {

inline constexpr std::uint16_t usual_path_limit = 24;
inline constexpr std::uint16_t longest_path_limit = 256;

/// An actor of this level, or else a point.
struct Goal {
    Slot whom = no_slot;
    Point at{};
    Number within{};
    std::uint16_t limit = usual_path_limit;
};

/// With Refusal::no_path it has still set off, to come as near as it can.
Refusal walk(const Scene& scene, Slot slot, const Goal& goal);
bool reaches(const Scene& scene, Slot slot, const Goal& goal);

/// One tick of a walk.
void walk_on(const Scene& scene, Slot slot);
void stop_walking(const Scene& scene, Slot slot);

bool hooks_let_move(const Scene& scene, Slot slot, Number heading, Name how);

/// Lets the hooks have their say. It is false if one cancelled, and otherwise the actor faces the way to go.
MOBWRIGHT_INLINE bool may_move(const Scene& scene, Slot slot, Number heading, Name how) {
    if (hooks_into(scene, slot, Hook::before_move)) return hooks_let_move(scene, slot, heading, how);
    set_heading(scene, slot, heading);
    return true;
}

}  // namespace mobwright::rules
