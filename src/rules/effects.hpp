// Effects. Like timers they live inside their actor, and so end with its life.
#pragma once

#include "rules/refusal.hpp"

namespace mobwright::rules {

MOBWRIGHT_INLINE record::Effect* find_effect(const Scene& scene, Slot slot, record::Serial serial) {
    return scene.actors.find<record::Effect>(slot, serial);
}

/// The command gives the effect, its source and its values, and in `amount` any duration instead of its own.
Refusal apply_effect(const Scene& scene, Slot slot, const sim::Command& command);

/// Its time is up.
void expire_effect(const Scene& scene, Slot slot, record::Serial serial);
void end_effect(const Scene& scene, Slot slot, record::Serial serial);
/// With a source, only the effects that came from it.
void cure(const Scene& scene, Slot slot, Name effect_or_tag, Number count, Ref source);

/// Makes its effects obey definitions that may have changed, and says how many had to merge or end.
unsigned reconcile_effects(const Scene& scene, Slot slot);

/// For the end of a life: no hook runs.
void drop_effects_and_timers(const Scene& scene, Slot slot);

}  // namespace mobwright::rules
