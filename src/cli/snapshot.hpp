// Any stored file that holds a world, in the form of a save.
#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include "mobwright/result.hpp"
#include "server/stored_world.hpp"

namespace mobwright::cli {

struct Snapshot {
    std::vector<std::byte> bytes{};
    bool converted = false;  ///< The file holds more than these bytes, so no save may replace it.
    std::vector<server::StoredPlayer> players{};
    std::vector<Finding> warnings{};
};

/// A recording gives its world at its end, and a server's file its world as last stored. Any other file is given as it
/// is, for its reader to judge. Every finding names the file.
Result<Snapshot> read_snapshot(const std::filesystem::path& file);

}  // namespace mobwright::cli
