// Applies DeHackEd, BEX and MBF21 patches to the tables.
#pragma once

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
};

/// Applies them in order. Every line either takes effect or has a finding. Origin::patch is an index into `patches`.
std::vector<Finding> apply_patches(std::span<const Patch> patches, Tables& tables);

/// The finding, with its file, lump and line.
Finding placed(Finding finding, Origin origin, std::span<const Patch> patches);

}  // namespace mobwright::import::doom
