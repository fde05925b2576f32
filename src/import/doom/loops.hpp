// Finds the loops that take no time in Doom's engine.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "import/doom/patch.hpp"
#include "import/doom/tables.hpp"

namespace mobwright::import::doom {

struct Loop {
    std::set<std::int32_t> states{};
    bool certain = false;    ///< Neither chance nor play offers a way out.
    bool recursive = false;  ///< It passes through an action that sets a state.
    bool normal = false;
    bool fast = false;
    std::vector<std::string> owners{};  ///< Such as "Thing 12 (imp)".
    Origin origin{};                    ///< The last line that had a part in it.
};

/// Those that some thing or weapon can reach.
std::vector<Loop> find_loops(const Tables& tables);

Finding to_finding(const Loop& loop, const Tables& tables, std::span<const Patch> patches);

}  // namespace mobwright::import::doom
