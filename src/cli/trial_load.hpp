// What a game would make of a stored file, for `check --against`.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/json.hpp"
#include "mobwright/content.hpp"

namespace mobwright::cli {

struct TrialLoad {
    std::filesystem::path file{};
    bool loads = false;
    std::vector<Finding> findings{};  ///< What a load would change, or else why it would be refused.
    std::vector<Finding> warnings{};  ///< About the file itself.
};

TrialLoad try_loading(const Content& content, const std::filesystem::path& file, bool drop_unknown);

void write_trial(Json& json, const TrialLoad& trial);

/// One line.
std::string verdict_on(const TrialLoad& trial);

}  // namespace mobwright::cli
