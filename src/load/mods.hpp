// Laying mods over a game. docs/mods.md gives the rules.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "content/source.hpp"
#include "load/new_names.hpp"
#include "load/origins.hpp"
#include "mobwright/result.hpp"

namespace mobwright::load {

/// Remembers what the mods so far have set and brought, to tell where a later one disagrees.
class Mods {
public:
    /// `game` is its table, before any mod.
    explicit Mods(const content::Node& game);

    /// Lays the merged table of the last of the origins over the source.
    void lay(const Origins& origins, content::Node table, content::Source& source, std::vector<Finding>& findings);

    /// Notes a map of the last of the origins, or a file for maps to name, by its path within that mod.
    void add_map(const Origins& origins, const std::string& file, std::vector<Finding>& findings);

    /// Warns of the files that were not opened and the names that nothing uses, which probably miss the game's own.
    void check_use(const content::Source& source, const std::set<std::filesystem::path>& opened,
                   std::vector<Finding>& findings) const;

private:
    void keep_own_maps(content::Node& table) const;

    content::Node laid_;
    NewNames new_names_;
    std::map<std::string, content::Node> own_maps_;  ///< The game's `map` keys, by level.
    std::map<std::string, Origin> maps_;
};

}  // namespace mobwright::load
