// An actor's own movement: single steps, and walks along paths.
#pragma once

#include <cstdint>

#include "rules/refusal.hpp"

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

Refusal step(const Scene& scene, Slot slot, Number heading, Number distance);

}  // namespace mobwright::rules
