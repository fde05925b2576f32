// The actors that work a map's doors, lifts, teleporters and exits.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "import/doom/job.hpp"

namespace mobwright::import::doom {

struct Machinery {
    std::vector<std::string> actors{};      ///< Entries for the level's `actors`.
    std::set<std::size_t> worked_lines{};   ///< Those that an actor stands for.
    std::set<std::size_t> opening_lines{};  ///< Those of doors and lifts that answer to a push.
    std::set<std::size_t> landings{};       ///< The things that a teleporter leads to.
};

Machinery machinery_of(const Map& map, Job& job);

/// What the level calls them.
inline std::string sector_name(std::size_t index) { return "s" + std::to_string(index); }
inline std::string line_name(std::size_t index) { return "l" + std::to_string(index); }
inline std::string landing_name(std::size_t thing) { return "landing " + std::to_string(thing); }

/// Where the first player starts. A map with no such thing has the middle of its first line.
Vertex start_of(const Map& map);

}  // namespace mobwright::import::doom
