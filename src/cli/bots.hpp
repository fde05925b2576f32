// Stand-in players.
#pragma once

#include <cstddef>
#include <string_view>

#include "mobwright/result.hpp"
#include "mobwright/world.hpp"

namespace mobwright::cli {

/// Those that have spawn points, or all if none has.
std::vector<std::string_view> levels_for_bots(const Content& content);

/// Spreads bots evenly over the levels that have spawn points, or over all if none has, one to a level until each has
/// one. If `only_level` is not empty, they all go there.
Result<> spawn_bots(World& world, std::size_t count, std::string_view only_level = {});

}  // namespace mobwright::cli
