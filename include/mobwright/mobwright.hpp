// The whole API. Start with world.hpp.
#pragma once

#include "mobwright/load.hpp"
#include "mobwright/world.hpp"
