// The threads that the command lends to its worlds.
#pragma once

#include "mobwright/world.hpp"

namespace mobwright::server {

/// Whoever steps the world is one of `count`. The others sleep between ticks, and end with the last copy of the result.
Threads start_threads(unsigned count);

}  // namespace mobwright::server
