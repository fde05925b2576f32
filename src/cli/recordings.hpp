// Where the recordings of failures are left, and what there is to say of a replay.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "mobwright/result.hpp"
#include "mobwright/world.hpp"

namespace mobwright::cli {

/// No folder is made until there is something to keep.
class RecordingFolder {
public:
    /// With an empty path it is a fresh temporary folder.
    static Result<RecordingFolder> choose(const std::filesystem::path& folder);

    /// Writes NAME.recording, and gives its path. The name may have folders in it.
    Result<std::filesystem::path> keep(std::string_view name, std::span<const std::byte> recording);

private:
    explicit RecordingFolder(std::filesystem::path folder) : folder_(std::move(folder)) {}

    std::filesystem::path folder_;
};

/// A line with the command that replays it.
std::string replay_advice(const std::filesystem::path& recording);

/// Its broken invariants and its divergence, and a warning if no hash could be compared.
std::vector<Finding> findings_of(const Replay& played);

}  // namespace mobwright::cli
