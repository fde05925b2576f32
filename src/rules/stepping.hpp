// Single steps, which are taken whole or not at all.
#pragma once

#include "rules/stats.hpp"
#include "rules/traits.hpp"

namespace mobwright::rules {

Refusal step(const Scene& scene, Slot slot, Number heading, Number distance);

void report_blocked_step(const Scene& scene, Slot slot);

/// Whether an earlier try has shown that step() would only turn the actor, and refuse it as blocked.
MOBWRIGHT_INLINE bool is_known_to_be_blocked(const Scene& scene, Slot slot, Number heading, Number distance) {
    const sim::Surroundings& around = scene.worker.surroundings;
    return around.slot == slot && around.clearance.rules_out(heading, distance) &&
           incapacity(scene, slot) == Refusal::none && !hooks_into(scene, slot, Hook::before_move);
}

/// Does just that.
MOBWRIGHT_INLINE void bump(const Scene& scene, Slot slot, Number heading) {
    set_heading(scene, slot, heading);
    if (scene.worker.wanted.has(EventType::refused)) report_blocked_step(scene, slot);
}

}  // namespace mobwright::rules
