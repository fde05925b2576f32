// Messages that wait in their receiver's record until they are due.
#pragma once

#include "rules/stats.hpp"
#include "rules/traits.hpp"

namespace mobwright::rules {

/// The ticks are at least 1.
void set_timer(const Scene& scene, Slot slot, Name message, Ref sender, sim::Values arguments, Tick ticks);

MOBWRIGHT_INLINE void ring_timer(const Scene& scene, Slot slot, record::Serial serial) {
    const record::Timer& timer = *scene.actors.find<record::Timer>(slot, serial);
    const Name message = timer.message;
    Frame frame{.slot = slot, .other = timer.sender};
    scene.actors.erase_if<record::Timer>(slot, [=](const record::Timer& each) { return each.serial == serial; });
    frame.arguments = release_values(scene, slot, serial);
    run_hooks_here(scene, frame, Hook::told, message);
}

void cancel_timers(const Scene& scene, Slot slot, Name message);

}  // namespace mobwright::rules
