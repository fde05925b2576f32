// Laying mods over a game. docs/mods.md gives the rules.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "content/source.hpp"
#include "load/origins.hpp"
#include "mobwright/result.hpp"

namespace mobwright::load {

/// Remembers what the mods so far have set and brought, to tell where a later one disagrees.
class Mods {
public:
    /// Lays the merged table of the last of the origins over the source.
    void lay(const Origins& origins, content::Node table, content::Source& source, std::vector<Finding>& findings);

    /// Notes a map file of the last of the origins, by its path within that mod.
    void add_map(const Origins& origins, const std::string& file, std::vector<Finding>& findings);

    /// Warns of each mod's map that is not among those in use: its path is probably not that of the one to replace.
    void check_maps(const std::set<std::filesystem::path>& used, std::vector<Finding>& findings) const;

private:
    content::Node laid_;
    std::map<std::string, Origin> maps_;
};

}  // namespace mobwright::load
