// Carries out commands, first in and first out.
#pragma once

#include "rules/refusal.hpp"

namespace mobwright::rules {

/// The receiver's side of a command. It settles the receiver, whose slot may be empty afterwards.
Refusal obey(const Scene& scene, Slot slot, const sim::Command& command);

/// The slot of the command's receiver in this level, if the command may reach it.
Slot receiver_of(const Scene& scene, const sim::Command& command);

/// For a command that will reach nobody.
void abandon(const Scene& scene, const sim::Command& command);

/// Empties the queue, and so ends the chain. Commands for other levels, and for copies, become letters.
void drain(const Scene& scene);

}  // namespace mobwright::rules
