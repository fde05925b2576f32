// What the readers share about files and their names.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "load/text.hpp"
#include "mobwright/result.hpp"

namespace mobwright::load {

/// A path as UTF-8, with "/" between folders.
std::string to_text(const std::filesystem::path& path);

/// An error of one finding, about a whole file or folder. The path may be empty.
Error file_error(const std::filesystem::path& file, std::string code, std::string message, std::string hint = {});

/// A path that was written in a game's file. A backslash separates folders on every system.
std::filesystem::path to_path(std::string_view written);

/// `extension` is in small letters, with its dot. The path's may be in capitals.
bool has_extension(const std::filesystem::path& path, std::string_view extension);

/// The path from `folder` that differs from `file` only in the case of its letters A to Z, if there is one.
std::optional<std::filesystem::path> find_in_any_case(const std::filesystem::path& folder,
                                                      const std::filesystem::path& file);

/// Why write_file could not begin a file in this folder, if it could not.
std::error_code try_writing_in(const std::filesystem::path& folder);

/// Reads a regular file, never a pipe or a device. `name` is what findings call it.
Result<Text> read_text(const std::filesystem::path& path, std::string name);

}  // namespace mobwright::load
