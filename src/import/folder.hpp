// Writing a game's folder, whole or not at all.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "import/import.hpp"
#include "mobwright/result.hpp"

namespace mobwright::import {

/// Contents by path. Paths are relative, with "/" between folders.
using Files = std::map<std::string, std::string>;

/// Gives out names that are safe for a file on every system, and differ even where case does not count.
class FileNames {
public:
    std::string like(std::string_view wish);

private:
    std::set<std::string> taken_;
};

/// Whether write_game would refuse the place. It lets an importer say so before it does its work.
Result<> check_destination(const std::filesystem::path& to, std::span<const std::filesystem::path> inputs,
                           const Options& options);

/// Tells the onlooker, and fails if it calls the import off.
Result<> go_on(const Options& options, std::string_view stage, std::size_t done = 0, std::size_t total = 0);

/// Builds the folder beside `to`, checks that it loads, and renames it. Gives the loader's warnings.
/// An empty folder is always replaced. Any other only if asked, if it is a game, and if it holds none of the inputs.
Result<std::vector<Finding>> write_game(const Files& files, const std::filesystem::path& to,
                                        std::span<const std::filesystem::path> inputs, const Options& options);

}  // namespace mobwright::import
