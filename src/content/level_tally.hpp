// What a level's map holds, in numbers.
#pragma once

#include <cstddef>

#include "mobwright/content.hpp"

namespace mobwright::content {

struct LevelTally {
    std::size_t blocked = 0;  ///< Tiles that nobody can walk on.
    std::size_t spawns = 0;   ///< Actors that have the tag "spawn point".
};

/// The level is one that the content's info lists.
LevelTally tally_of(const Content& content, const LevelInfo& listed);

}  // namespace mobwright::content
