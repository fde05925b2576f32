// Applies DeHackEd, BEX and MBF21 patches to the tables.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "import/doom/tables.hpp"
#include "mobwright/result.hpp"

namespace mobwright::import::doom {

struct Patch {
    std::string_view text{};
    std::string file{};
    std::string lump{};  ///< Empty for a file of its own.
    /// The patches that its INCLUDE lines name, as indexes by the lines' text. They apply there, and not in turn.
    std::map<std::string, std::size_t, std::less<>> includes{};
    bool included = false;
};

/// Applies them in order. Every line either takes effect or has a finding. Origin::patch is an index into `patches`.
std::vector<Finding> apply_patches(std::span<const Patch> patches, Tables& tables);

/// The finding, with its file, lump and line.
Finding placed(Finding finding, Origin origin, std::span<const Patch> patches);

}  // namespace mobwright::import::doom
