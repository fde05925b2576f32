// Single steps, which are taken whole or not at all.
#pragma once

#include "rules/refusal.hpp"

namespace mobwright::rules {

Refusal step(const Scene& scene, Slot slot, Number heading, Number distance);

}  // namespace mobwright::rules
