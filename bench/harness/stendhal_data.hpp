#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "mobwright/content.hpp"

namespace mobwright::bench {

/// The folder of Stendhal's data: the one argument, or else STENDHAL_DATA, or else ../shared/data/stendhal.
std::filesystem::path stendhal_data(std::span<const std::string> arguments);

/// The game that is imported from that folder.
Content import_stendhal(std::span<const std::string> arguments);

}  // namespace mobwright::bench
