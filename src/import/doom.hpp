// Doom's maps and patches: imported as a game folder, or checked for loops that take no time. See docs/doom.md.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "import/import.hpp"
#include "mobwright/result.hpp"

namespace mobwright::import::doom {

struct Inputs {
    std::vector<std::filesystem::path> wads{};     ///< A later one's maps replace those of the same name.
    std::vector<std::filesystem::path> patches{};  ///< They apply after the WADs' DEHACKED lumps.
};

/// `to` is either a whole game afterwards, or as it was.
Result<Report> import_game(const Inputs& inputs, const std::filesystem::path& to, const Options& options);

struct Verdict {
    std::size_t patches = 0;  ///< How many were read. A WAD may hold any number.
    std::vector<Finding> findings{};
};

/// Whether it is a file whose name ends in .deh, .bex or .wad.
bool is_patch_or_wad(const std::filesystem::path& path);

/// `bytes` are a patch, or a WAD whose DEHACKED lumps apply in order. `file` is what findings call them.
Verdict check(std::string_view bytes, const std::string& file);
Verdict check_file(const std::filesystem::path& path);

}  // namespace mobwright::import::doom
