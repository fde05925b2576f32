// From a level as its editor shows it to the cells, actors and vars of a game.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "load/maps/atlas.hpp"

namespace mobwright::load::maps {

/// An atlas, and what a game makes of it.
class Binding {
public:
    /// `ignored` names object layers, classes and properties. `played_as` has, for each level of the atlas, the names
    /// of the game's levels that use it.
    Binding(const Atlas& atlas, std::set<std::string> ignored, std::vector<std::vector<std::string>> played_as);

    /// The map of a level, with `file` in every span and no path. It is whole even if it adds findings.
    content::Map map_of(std::size_t level, std::uint32_t file, std::vector<Finding>& findings) const;

    /// The references to objects that are nowhere in the atlas, as warnings.
    [[nodiscard]] std::vector<Finding> loose_references() const;

private:
    class Maker;

    struct Whereabouts {
        std::size_t level = 0;
        const Object* object = nullptr;
    };

    [[nodiscard]] const Whereabouts* find(Number id) const;

    const Atlas* atlas_;
    std::set<std::string> ignored_;
    std::vector<std::vector<std::string>> played_as_;
    std::map<Number, Whereabouts> objects_;
};

/// Calls `visit` for a node and for all that it holds.
void each_node(const content::Node& node, const std::function<void(const content::Node&)>& visit);

}  // namespace mobwright::load::maps
