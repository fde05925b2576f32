// The arena in Doom's own formats.
#pragma once

#include <cstddef>
#include <vector>

namespace mobwright::bench::arena {

/// MAP01, with no nodes: one square room, and demons 96 units apart around a player who is too healthy to die.
std::vector<std::byte> make_wad(std::size_t demons);

/// A demo on Ultra-Violence. The player fires at first, which wakes every demon, and then stands still.
std::vector<std::byte> make_demo(std::size_t tics);

}  // namespace mobwright::bench::arena
