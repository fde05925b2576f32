// Bodies between floors and ceilings: standing, falling and flying.
#pragma once

#include <cstdint>

#include "rules/refusal.hpp"

namespace mobwright::rules {

inline Number height_of(const Scene& scene, Slot slot) { return scene.stat(slot, content::stats::height).number(); }

inline Point middle_of(const Scene& scene, Slot slot) {
    return scene.body(slot).at + Point{0, 0, base::half(height_of(scene, slot))};
}

/// Whether the actor, as it rises by that much, is ever level with the other. A body with no height is level with all.
bool meet_in_height(const Scene& scene, Slot slot, Number rise, Slot other);

void find_footing_among_sectors(const Scene& scene, Slot slot);

/// Brings the body between its floor and its ceiling, and starts or ends its fall.
inline void find_footing(const Scene& scene, Slot slot) {
    if (scene.level.sectors != nullptr) find_footing_among_sectors(scene, slot);
}

/// One tick of a fall.
void fall_on(const Scene& scene, Slot slot);

/// A body that flies, and whose move only this line's heights have stopped, rises or sinks towards its opening.
bool hover(const Scene& scene, Slot slot, std::uint32_t line, const Point& move);

/// Whatever lift() means for this actor.
Refusal lift(const Scene& scene, Slot slot, Number distance, bool force);

}  // namespace mobwright::rules
