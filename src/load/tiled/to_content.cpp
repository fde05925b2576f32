// From a Tiled map to what a level needs of it.
#include <algorithm>
#include <utility>

#include "load/tiled.hpp"
#include "load/tiled/document.hpp"

namespace mobwright::load::tiled {
namespace {

void assign_file(content::Node& node, std::uint32_t file) {
    node.span.file = node.key_span.file = file;
    for (content::Node& child : node.children) assign_file(child, file);
}

std::vector<bool> filled_cells(const Map& map, const Layer& layer) {
    const std::int64_t width = map.width;
    const std::int64_t height = map.height;
    const auto index = [&](std::int64_t x, std::int64_t y) { return static_cast<std::size_t>(y * width + x); };
    const std::int64_t right = std::min(width, width - layer.shift_x);
    const std::int64_t bottom = std::min(height, height - layer.shift_y);
    std::vector<bool> filled(layer.gids.size());
    for (std::int64_t y = std::max(0, -layer.shift_y); y < bottom; ++y) {
        for (std::int64_t x = std::max(0, -layer.shift_x); x < right; ++x) {
            if (tile_of(layer.gids[index(x, y)]) != 0) filled[index(x + layer.shift_x, y + layer.shift_y)] = true;
        }
    }
    return filled;
}

}  // namespace

Result<content::Map> to_content(Map map, std::uint32_t file) {
    if (map.orientation != "orthogonal") {
        return Error{{{.code = "map_orientation",
                       .message = "this map is " + quote(map.orientation) + ", and a level needs an orthogonal one",
                       .hint = "in Tiled, set Orientation to Orthogonal under Map > Map Properties",
                       .file = map.file,
                       .line = map.span.line,
                       .column = map.span.column,
                       .width = map.span.width}}};
    }
    content::Map result{.path = map.file, .width = map.width, .height = map.height};
    for (Layer& layer : map.layers) {
        if (layer.type == LayerType::tiles) result.layers.push_back({layer.name, filled_cells(map, layer)});
        for (Object& object : layer.objects) {
            object.span.file = file;
            assign_file(object.properties, file);
            result.objects.push_back({object.id, std::move(object.name), std::move(object.kind), object.at,
                                      std::move(object.properties), object.span});
        }
    }
    return result;
}

}  // namespace mobwright::load::tiled
