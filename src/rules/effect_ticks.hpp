// The beat of an effect. Most of a large world's deadlines are these, so they are compiled into the loop that meets
// them.
#pragma once

#include "rules/effects.hpp"
#include "rules/traits.hpp"
#include "sim/schedule.hpp"

namespace mobwright::rules {

/// For on.start, on.tick, on.end and the effect's formulas.
MOBWRIGHT_INLINE Frame own_frame(Slot slot, const record::Effect& effect) {
    return {.slot = slot,
            .effect = effect.name,
            .serial = effect.serial,
            .other = effect.source,
            .source = effect.source,
            .own_hook = true};
}

inline bool pauses(const Scene& scene, Slot slot, const content::Effect& definition) {
    return definition.sleeps && scene.core(slot).asleep();
}

/// A formula only asks, so the reference outlasts it.
MOBWRIGHT_INLINE void set_next_tick(const Scene& scene, Slot slot, Frame& frame, record::Effect& effect,
                                    const content::Effect& definition) {
    const Number period =
        definition.every.given ? sim::evaluate(scene, frame, definition.every).number() : base::largest;
    const record::Deadline last = std::exchange(effect.due, {});
    if (period == base::largest) return;
    Tick ticks = content::whole_ticks(period);
    // A tick that came late, as after a change of owner, does not put off those that follow.
    if (last < record::Deadline::at(scene.now, 0)) [[unlikely]]
        ticks -= (scene.now - last.tick()) % ticks;
    sim::set_deadline(scene, slot, effect.due, ticks, pauses(scene, slot, definition));
}

MOBWRIGHT_INLINE void tick_effect(const Scene& scene, Slot slot, record::Serial serial) {
    Frame frame = own_frame(slot, *find_effect(scene, slot, serial));
    const content::Effect& definition = scene.game[frame.effect];
    run_hooks_of(scene, frame, definition.traits, Hook::tick);
    if (frame.effect_spent) return end_effect(scene, slot, serial);
    if (record::Effect* effect = find_effect(scene, slot, serial))
        set_next_tick(scene, slot, frame, *effect, definition);
}

}  // namespace mobwright::rules
