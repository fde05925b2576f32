// Carries out commands, first in and first out.
#pragma once

#include "rules/refusal.hpp"

namespace mobwright::rules {

/// The receiver's side of a command. It settles the receiver, whose slot may be empty afterwards.
Refusal obey(const Scene& scene, Slot slot, const sim::Command& command);

/// For a command that will reach nobody.
void abandon(const Scene& scene, const sim::Command& command);

/// Empties the queue. Commands for other levels, and for copies, become letters.
void obey_all(const Scene& scene);

/// Likewise, and so ends the chain.
inline void drain(const Scene& scene) {
    sim::Worker& worker = scene.worker;
    if (!worker.queue.empty()) obey_all(scene);
    assert(!worker.jump && worker.nesting == 0);
    worker.values.clear();
    worker.chain.restart();
    worker.forget_surroundings();
    ++worker.chains;
}

}  // namespace mobwright::rules
