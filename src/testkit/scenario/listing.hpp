// Finds the scenarios of a game and its mods.
#pragma once

#include <string>
#include <vector>

#include "load/origins.hpp"

namespace mobwright::testkit {

struct ScenarioFile {
    std::string name{};  ///< As in ScenarioResult.
    std::string file{};  ///< For Draft::parse_file.
};

std::vector<ScenarioFile> list_scenarios(const load::Origins& origins);

}  // namespace mobwright::testkit
