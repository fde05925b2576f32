// What a command answers. Commands print nothing themselves, so standard output is never half an answer.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/json.hpp"
#include "cli/text.hpp"
#include "load/files.hpp"
#include "mobwright/result.hpp"

namespace mobwright::cli {

enum class Format : std::uint8_t { text, json };

enum class Exit : std::uint8_t { success = 0, refused = 1, wrong_usage = 2 };

struct Reply {
    Text output{};                    ///< For standard output, in the format that was asked for.
    std::vector<Finding> findings{};  ///< For standard error.
    Exit exit = Exit::success;

    /// An error among them makes the command fail.
    void add(std::span<const Finding> more);
};

/// The reply of a command that failed.
Reply refusal(const Error& error, Format format);

/// The command line is at fault, rather than what it names.
Error usage_error(std::string message, std::string hint = {});

/// Ctrl-C cut the work short, so it has not succeeded.
Error interruption(std::string message, std::string hint = {});

using load::file_error;

/// Gives the file's name to the findings that have none. The core reads bytes, and cannot know it.
Error naming(const std::filesystem::path& file, Error error);
std::vector<Finding> naming(const std::filesystem::path& file, std::span<const Finding> findings);

void write_findings(Json& json, std::span<const Finding> findings, std::string_view key = "findings");

}  // namespace mobwright::cli
