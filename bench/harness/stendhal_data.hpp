#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace mobwright::bench {

/// The folder of Stendhal's data: the one argument, or else STENDHAL_DATA, or else ../shared/data/stendhal.
std::filesystem::path stendhal_data(std::span<const std::string> arguments);

}  // namespace mobwright::bench
