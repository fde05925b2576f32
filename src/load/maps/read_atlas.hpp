// Tells the editors' files apart, by what they hold.
#pragma once

#include <filesystem>
#include <string>

#include "load/maps/atlas.hpp"
#include "load/maps/spelling.hpp"

namespace mobwright::load::maps {

/// Reads `file`, which findings call by that name, from `folder`. The error holds every mistake.
Result<Atlas> read_atlas(const std::filesystem::path& folder, const std::filesystem::path& file,
                         const Spelling& spelling = {});

}  // namespace mobwright::load::maps
