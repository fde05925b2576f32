// Objects, with their templates and tiles.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "load/tiled.hpp"
#include "load/tiled/document.hpp"

namespace mobwright::load::tiled {

struct Pixels {
    double x = 0;
    double y = 0;
};

/// Reads the objects of one map, whose tile size and tilesets are already known.
class ObjectReader {
public:
    explicit ObjectReader(const Map& map) : map_(&map) {}

    /// `offset` is that of the object's layer and groups.
    Object read(const Scope& layer, const Element& element, Pixels offset);

private:
    struct Template {
        Element object;
        content::Node properties;
        std::vector<Tileset> tilesets;
    };

    const Template& template_of(const Scope& scope, const Element& element);

    const Map* map_;
    std::map<std::string, Template> templates_;  ///< One that could not be read is empty.
    std::set<std::uint32_t> ids_;
};

}  // namespace mobwright::load::tiled
