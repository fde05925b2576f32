// Single steps, which are taken whole or not at all.
#pragma once

#include "rules/stats.hpp"
#include "rules/traits.hpp"

namespace mobwright::rules {

Refusal step(const Scene& scene, Slot slot, Number heading, Number distance);

/// Whoever is blocked mostly tries other ways at once, and the first try has found which of them are blocked too.
MOBWRIGHT_INLINE bool is_known_to_be_blocked(const Scene& scene, Slot slot, Number heading, Number distance) {
    const sim::Surroundings& around = scene.worker.surroundings;
    return around.slot == slot && around.clearance.rules_out(heading, distance) &&
           incapacity(scene, slot) == Refusal::none && !in_use(scene, Hook::before_move);
}

void report_blocked_step(const Scene& scene, Slot slot);

/// All that step() does with such a step.
MOBWRIGHT_INLINE void bump(const Scene& scene, Slot slot, Number heading) {
    set_heading(scene, slot, heading);
    if (scene.worker.wanted.has(EventType::refused)) report_blocked_step(scene, slot);
}

}  // namespace mobwright::rules
