// From a Tiled map to the form that both editors share.
#include <algorithm>
#include <utility>

#include "load/files.hpp"
#include "load/tiled.hpp"
#include "load/tiled/document.hpp"

namespace mobwright::load::tiled {
namespace {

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

maps::Level to_level(Map map) {
    maps::Level level{
        .name = to_text(to_path(map.file).stem()), .file = map.file, .width = map.width, .height = map.height};
    if (map.orientation != "orthogonal") {
        level.unplayable = {
            .code = "map_orientation",
            .message = "this map is " + quote(map.orientation) + ", and a level needs an orthogonal one",
            .hint = "in Tiled, set Orientation to Orthogonal under Map > Map Properties",
            .file = map.file,
            .line = map.span.line,
            .column = map.span.column,
            .width = map.span.width};
    }
    for (Layer& layer : map.layers) {
        maps::Layer made{.name = std::move(layer.name), .has_objects = layer.type == LayerType::objects};
        const auto cells = std::ranges::count_if(layer.gids, [](std::uint32_t gid) { return tile_of(gid) != 0; });
        made.count = made.has_objects ? layer.objects.size() : static_cast<std::size_t>(cells);
        if (!made.has_objects) made.filled = filled_cells(map, layer);
        made.objects = std::move(layer.objects);
        level.layers.push_back(std::move(made));
    }
    return level;
}

}  // namespace mobwright::load::tiled
