// One play of the golden game: a fixed script of host calls.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "mobwright/content.hpp"

namespace mobwright::golden {

struct Outcome {
    std::vector<std::string> hashes;  ///< A line for each tick that is compared.
    std::set<std::string> happened;   ///< The types of the events, and the names that scripts emitted.
};

/// With `reloads` the world is saved and loaded as it goes, and steps on several threads, which must change nothing. It
/// is an error if the play's recording does not replay to the same end.
Result<Outcome> play(const Content& content, const std::string& difficulty, std::uint64_t seed, bool reloads);

}  // namespace mobwright::golden
