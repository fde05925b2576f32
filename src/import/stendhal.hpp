// Stendhal's creatures, items and zones as a game folder. See docs/stendhal.md.
#pragma once

#include <filesystem>

#include "import/import.hpp"
#include "mobwright/result.hpp"

namespace mobwright::import {

/// `from` holds conf/ and tiled/, or is a Stendhal checkout. `to` is either a whole game afterwards, or as it was.
Result<Report> stendhal(const std::filesystem::path& from, const std::filesystem::path& to, const Options& options);

}  // namespace mobwright::import
