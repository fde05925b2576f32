// Doom's table of states, cut into the states of one kind.
//
// Doom's states are called frames here. A run of frames that is entered only at its start becomes one state, with a
// step for each frame that lasts.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "import/doom/job.hpp"
#include "import/doom/traits.hpp"

namespace mobwright::import::doom {

struct States {
    std::vector<std::pair<std::string, std::string>> scripts{};  ///< By name. Each line ends in a line feed.
    bool starts_apart = false;                                   ///< It begins in "spawned", and not in "idle".
    bool reshapes = false;                                       ///< As in Call.
};

States states_of(const Sort& sort, Job& job);
States states_of_corpse(const Sort& sort, Job& job);

}  // namespace mobwright::import::doom
