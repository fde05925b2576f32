// Files. These functions are in the library mobwright::load; the core itself never touches a file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

#include "mobwright/content.hpp"
#include "mobwright/result.hpp"

namespace mobwright {

struct GameOptions {
    /// Folders laid over the game key by key, each over those before it. Where two disagree, the content has a warning.
    std::vector<std::filesystem::path> mods{};
};

/// Reads a game folder, or a pack. The error holds every mistake, each with its file, line and a hint.
Result<Content> load_game(const std::filesystem::path& path, const GameOptions& options = {});

Result<std::vector<std::byte>> read_file(const std::filesystem::path& path);

/// Replaces the file only once the new bytes are whole and on the disk.
Result<> write_file(const std::filesystem::path& path, std::span<const std::byte> bytes);

}  // namespace mobwright
