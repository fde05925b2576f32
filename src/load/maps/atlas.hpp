// What a map file holds, whichever editor made it, and before any game gives it a meaning.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "content/source.hpp"
#include "mobwright/result.hpp"
#include "mobwright/values.hpp"

namespace mobwright::load::maps {

/// A line of this class is a route: an actor of this kind at each point, whose var `next` names the one after.
constexpr std::string_view waypoint = "waypoint";

/// Its id is unique in the atlas. Its properties may hold tables and lists, and a reference to 0 is unset.
struct Object : content::MapObject {
    std::string subject{};      ///< What findings call it: "layer 'things', object 4 'gate'".
    std::vector<Point> line{};  ///< The points of a polyline or a polygon, in tiles.
    bool closed = false;        ///< The line returns from its last point to its first.
    bool is_value = false;      ///< The editor shows it as another object's property, which refers to it.

    [[nodiscard]] bool is_route() const { return kind == waypoint && !line.empty(); }
};

struct Layer {
    std::string name{};
    bool has_objects = false;    ///< Otherwise it has cells.
    std::size_t count = 0;       ///< Of its objects or its cells that are not empty, as the editor would count them.
    std::vector<bool> filled{};  ///< Row by row, one for each tile of the level.
    std::vector<content::TileLayer> parts{};  ///< Selections of its cells, each with a name of its own.
    std::vector<Object> objects{};
};

struct Level {
    std::string name{};
    std::string world{};  ///< Empty unless the project has several.
    std::string file{};   ///< The one that its spans refer to, as findings call it.
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<Layer> layers{};
    std::optional<Finding> unplayable{};  ///< Why no game can use it.

    [[nodiscard]] std::string full_name() const { return world.empty() ? name : world + "/" + name; }
};

struct Atlas {
    std::vector<Level> levels{};
    std::vector<Finding> warnings{};
};

}  // namespace mobwright::load::maps
