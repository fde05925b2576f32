#pragma once

#include <string>

#include "world/state.hpp"

namespace mobwright::world {

/// Compares each of a level's indexes with what its records call for. It is empty if all agree.
std::string stale_index_in(const State& state, sim::Level& level);

}  // namespace mobwright::world
