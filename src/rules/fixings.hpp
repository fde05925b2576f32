// Actors that are part of a floor plan: floors, ceilings and lines.
#pragma once

#include <cstdint>

#include "rules/refusal.hpp"

namespace mobwright::rules {

/// Whether the level has that part, and no actor is it yet.
bool is_vacant(const Scene& scene, const record::Fixing& fixing);

/// Makes the space agree with an actor that has come, moved or gone.
void index_fixing(const Scene& scene, Slot slot);

/// The sector that it is the floor or ceiling of, or is in; none in any other space.
std::uint16_t sector_of(const Scene& scene, Slot slot);

Slot actor_of_line(const Scene& scene, std::uint32_t line);

/// Between two bodies, or a body and a line.
Number gap_between(const Scene& scene, Slot slot, Slot other);

/// Tells the lines that a body has crossed since it was at `from`, and the one that stopped it.
void tell_lines(const Scene& scene, Slot slot, const Point& from, std::uint32_t stopped_by);

/// Moves a floor or a ceiling, with those who stand on it, unless that leaves one of them no room.
void move_plane(const Scene& scene, Slot slot, Number height, bool force);

/// A floor or ceiling has ended, so the bodies in its sector find their footing again.
void release_bodies(const Scene& scene, Slot slot);

}  // namespace mobwright::rules
