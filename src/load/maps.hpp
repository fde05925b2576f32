// Maps from either editor: one file by itself, or those of a game's levels. docs/maps.md describes them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "content/source.hpp"
#include "load/maps/atlas.hpp"
#include "load/origins.hpp"
#include "mobwright/result.hpp"

namespace mobwright::load {

/// Whether its ending is one of Tiled's or LDtk's.
bool is_map_file(const std::filesystem::path& path);

/// Reads a map without a game. What would keep a level from using it is among the warnings.
Result<maps::Atlas> check_map(const std::filesystem::path& path);

/// The maps of one game.
class LevelMaps {
public:
    /// Adds to the source the maps that its levels name, unless they have been tried before. Those that came with a
    /// pack stay, unless a mod replaces them.
    void read(const Origins& origins, content::Source& source, std::vector<Finding>& findings);

    /// If the finding is at an object of a map, makes it name the layer and the object.
    void name_object(Finding& finding) const;

    /// The maps that have been read and the files that they name, each by its path from its origin's folder.
    [[nodiscard]] const std::set<std::filesystem::path>& opened() const { return opened_; }

private:
    class FileReader;

    void adopt(const Origins& origins, content::Source& source);

    /// What findings call each object, by the line and column at which it begins.
    using Subjects = std::map<std::pair<std::uint32_t, std::uint32_t>, std::string>;

    std::set<std::string> tried_;
    std::set<std::filesystem::path> opened_;
    std::map<std::string, Subjects> subjects_;  ///< By file.
    std::int64_t cells_ = 0;
    std::int64_t values_ = 0;
};

}  // namespace mobwright::load
