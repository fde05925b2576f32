// What the command asks of a game's scenarios, beyond mobwright/testing.hpp.
#pragma once

#include <filesystem>
#include <vector>

#include "mobwright/testing.hpp"

namespace mobwright::testkit {

/// As test_game(), but they are only read for mistakes, and not played.
Result<std::vector<ScenarioResult>> check_scenarios(const std::filesystem::path& game,
                                                    const std::vector<std::filesystem::path>& mods);

}  // namespace mobwright::testkit
