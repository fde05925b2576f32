#pragma once

#include "rules/refusal.hpp"

namespace mobwright::rules {

/// Runs the actors that are due in this tick, in id order, and each one's deadlines in the order in which they were
/// set.
void meet_deadlines(const Scene& scene);

}  // namespace mobwright::rules
