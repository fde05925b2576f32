// The whole API. Start with world.hpp.
#pragma once

#include "mobwright/content.hpp"
#include "mobwright/events.hpp"
#include "mobwright/inspect.hpp"
#include "mobwright/load.hpp"
#include "mobwright/recording.hpp"
#include "mobwright/result.hpp"
#include "mobwright/values.hpp"
#include "mobwright/world.hpp"
