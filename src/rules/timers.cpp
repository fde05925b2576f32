#include "rules/timers.hpp"

#include "sim/schedule.hpp"

namespace mobwright::rules {

void set_timer(const Scene& scene, Slot slot, Name message, Ref sender, sim::Values arguments, Tick ticks) {
    const record::Serial serial = sim::add_timer(scene, slot, message, sender, ticks);
    if (serial != 0 && arguments.count != 0) store_values(scene, slot, serial, scene.worker[arguments]);
}

void cancel_timers(const Scene& scene, Slot slot, Name message) {
    scene.actors.erase_if<record::Timer>(slot, [&](const record::Timer& each) {
        if (each.message == message) store_values(scene, slot, each.serial, {});
        return each.message == message;
    });
}

}  // namespace mobwright::rules
