// The digest by which a save knows whether a level's ground has changed.
#pragma once

#include <cstdint>

#include "content/game.hpp"

namespace mobwright::content {

/// Of its width, its cells and its floor plan.
std::uint64_t terrain_of(const Level& level);

}  // namespace mobwright::content
