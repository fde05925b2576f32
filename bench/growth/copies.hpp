#pragma once

#include <filesystem>

namespace mobwright::bench {

/// Multiplies the creatures, loot, items, levels and maps of an imported Stendhal, in its folder. Each copy has names
/// of its own, and its spawn points spawn its own creatures.
void multiply(const std::filesystem::path& game, int times);

}  // namespace mobwright::bench
