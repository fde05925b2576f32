// States, and the settling of an actor after its scripts have run.
#pragma once

#include "rules/refusal.hpp"

namespace mobwright::rules {

struct Culprits {
    Ref blame{};
    Ref credit{};
    EffectId effect{};
    Cause cause{};
};

inline StateId state_of(const record::Detail& detail) { return detail.state ? detail.state : content::idle_state; }

/// Runs the step that is next in the actor's state.
void run_step(const Scene& scene, Slot slot);

/// Starts a state from its first step, and leaves the actor's motion as it is.
void start_state(const Scene& scene, Slot slot, StateId state);

/// Likewise, but in the next tick, so that no script runs now.
void restart_state(const Scene& scene, Slot slot, StateId state);

/// Stops its walk, its cast and its state, which starts again with the next `goto` that it is free to follow.
void halt(const Scene& scene, Slot slot);

/// One that is knocked down can still die. One whose vital has already brought it down cannot.
inline bool is_mortal(const Scene& scene, Slot slot) {
    const Status status = scene.core(slot).status;
    return status == Status::alive || (status == Status::down && !scene.detail(slot).spent);
}

void settle_fully(const Scene& scene, Slot slot, const Culprits& culprits);

/// Every run of an actor's scripts ends here: it dies if its vital has run out, and otherwise follows its last `goto`.
/// The slot may be empty afterwards.
template <class NameCulprits>
MOBWRIGHT_INLINE void settle(const Scene& scene, Slot slot, NameCulprits name_culprits) {
    scene.touch(slot);
    if (scene.worker.jump || (scene.core(slot).vital <= 0 && is_mortal(scene, slot))) [[unlikely]]
        settle_fully(scene, slot, name_culprits());
}

MOBWRIGHT_INLINE void settle(const Scene& scene, Slot slot) {
    settle(scene, slot, [] { return Culprits{}; });
}

}  // namespace mobwright::rules
