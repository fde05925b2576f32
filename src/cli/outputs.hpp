// Checks on the files that a command will write, made before it does any work.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "mobwright/result.hpp"

namespace mobwright::cli {

/// A file from the command line, with the flag or placeholder that gave it. An empty path was not given.
struct NamedFile {
    std::string_view flag{};
    std::filesystem::path path{};
};

/// Refuses an output that is one of the files to keep, that would replace a game's source, or that cannot be written.
/// It leaves nothing behind.
Result<> check_output(const NamedFile& output, const std::vector<NamedFile>& keep);

/// A pipe or a device. What is written there may reach the terminal, where a progress bar would be in its way.
bool is_stream(const std::filesystem::path& path);

/// A game and its mods, as files to keep.
std::vector<NamedFile> game_files(const std::filesystem::path& game, std::span<const std::filesystem::path> mods);

/// `reason` is a value of errno.
Error unwritable(const std::filesystem::path& file, int reason);

}  // namespace mobwright::cli
