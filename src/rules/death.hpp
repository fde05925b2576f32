// How lives end. Players, creatures, pets and NPCs all come through here, and each life only once.
#pragma once

#include "rules/states.hpp"

namespace mobwright::rules {

/// Its vital has run out: it goes down if its kind does, and otherwise dies. Only settle() calls this.
void collapse(const Scene& scene, Slot slot, const Culprits& culprits);

Refusal knock_down(const Scene& scene, Slot slot, Number duration, Ref blame);
void rise(const Scene& scene, Slot slot);

/// With no death and no corpse.
void remove(const Scene& scene, Slot slot);

/// Leaves nothing pending on the actor's present life. The record stays.
void end_life(const Scene& scene, Slot slot);

void release_minions(const Scene& scene, Slot slot);

void forget_minion(const Scene& scene, Slot slot, Ref lost);

}  // namespace mobwright::rules
