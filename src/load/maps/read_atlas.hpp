// Tells the editors' files apart, by what they hold.
#pragma once

#include <filesystem>
#include <set>

#include "load/maps/atlas.hpp"
#include "load/maps/spelling.hpp"
#include "load/origins.hpp"

namespace mobwright::load::maps {

/// Reads `file`, which findings call by that name, from `folder`. The error holds every mistake.
Result<Atlas> read_atlas(const std::filesystem::path& folder, const std::filesystem::path& file,
                         const Spelling& spelling = {});

/// The same within a game, where `holder` has the file. Each file comes from the last origin that has it, and is called
/// by the source's name for it. `opened` gains their paths from their origins' folders.
Result<Atlas> read_atlas(const Origins& origins, const Origin& holder, const std::filesystem::path& file,
                         const Spelling& spelling, std::set<std::filesystem::path>& opened);

}  // namespace mobwright::load::maps
