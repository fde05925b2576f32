// Characters that enter and leave a run.
#pragma once

#include <vector>

#include "cli/commands.hpp"
#include "mobwright/world.hpp"

namespace mobwright::cli {

/// A character and its file.
struct Traveller {
    ActorId actor{};
    std::filesystem::path file{};
};

/// Brings in the files of --import, in order, and adds to `changes` what each had to change.
Result<std::vector<Traveller>> import_characters(World& world, const RunOptions& options,
                                                 std::vector<Finding>& changes);

/// Writes the files of --export, or none if any actor cannot be exported.
Result<std::vector<Traveller>> export_characters(World& world, const RunOptions& options);

}  // namespace mobwright::cli
