// Objects, with their templates and tiles.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "load/tiled.hpp"
#include "load/tiled/properties.hpp"

namespace mobwright::load::tiled {

struct Pixels {
    double x = 0;
    double y = 0;
};

/// Reads the objects of one map, whose tile size and tilesets are already known.
class ObjectReader {
public:
    ObjectReader(const Map& map, Classes& classes) : map_(&map), classes_(&classes) {}

    /// `offset` is that of the object's layer and groups.
    maps::Object read(const Scope& layer, const Element& element, Pixels offset);

private:
    struct Template {
        Element object;
        std::int64_t weight = 0;  ///< How many values it costs to copy.
        content::Node properties;
        std::vector<Tileset> tilesets;
    };

    void place(const Scope& scope, const Element& element, const Tileset* tileset, Pixels position,
               maps::Object& object) const;
    const Template& template_of(const Scope& scope, const Element& element);

    const Map* map_;
    Classes* classes_;
    std::map<std::string, Template> templates_;  ///< One that could not be read is empty.
    std::set<std::uint32_t> ids_;
};

}  // namespace mobwright::load::tiled
