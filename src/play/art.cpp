#include "play/art.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <ranges>
#include <utility>

#include "load/files.hpp"
#include "load/json.hpp"
#include "load/maps/scope.hpp"
#include "load/tiled.hpp"

namespace mobwright::play {
namespace {

namespace fs = std::filesystem;
using load::Json;

constexpr std::uint32_t flipped_across = 0x8000'0000;
constexpr std::uint32_t flipped_down = 0x4000'0000;

/// LDtk's tiles may lie on one another, and each that does takes a further layer.
constexpr std::size_t deepest_pile = 8;
constexpr std::size_t most_layers = 64;
constexpr std::uint32_t gids_in_a_tileset = 1U << 20;

std::vector<std::uint32_t> shifted(load::tiled::Layer layer, std::int64_t width, std::int64_t height) {
    if (layer.shift_x == 0 && layer.shift_y == 0) return std::move(layer.gids);
    std::vector<std::uint32_t> gids(layer.gids.size());
    for (std::int64_t cell = 0; cell < std::ssize(gids); ++cell) {
        const std::int64_t x = cell % width + layer.shift_x;
        const std::int64_t y = cell / width + layer.shift_y;
        if (x >= 0 && y >= 0 && x < width && y < height)
            gids[static_cast<std::size_t>(y * width + x)] = layer.gids[static_cast<std::size_t>(cell)];
    }
    return gids;
}

Json read_json(const fs::path& file) {
    const Result<load::Text> text = load::read_text(file, {});
    Result<Json> json =
        text ? load::read_json(*text, load::maps::deepest_nesting, load::maps::most_values) : text.error();
    return json ? std::move(*json) : Json{};
}

double real_of(const Json& number, double otherwise = 0) {
    constexpr double most = load::maps::furthest;
    if (number.type != Json::Type::number) return otherwise;
    return std::clamp(std::strtod(number.text.c_str(), nullptr), -most, most);
}

std::uint32_t count_of(const Json& number) { return static_cast<std::uint32_t>(std::max(0.0, real_of(number))); }

const Json* find_level(const Json& project, std::string_view wanted) {
    const auto find_in = [&](const Json& world) -> const Json* {
        for (const Json& level : world["levels"].children) {
            const std::string& name = level["identifier"].text;
            if (wanted.empty() || wanted == name || wanted == world["identifier"].text + "/" + name) return &level;
        }
        return nullptr;
    };
    const Json* found = find_in(project);
    for (const Json& world : project["worlds"].children) found = found != nullptr ? found : find_in(world);
    return found;
}

/// Each tile goes to the nearest cell.
void add_ldtk_layer(Art& art, const Json& layer, std::uint32_t first_gid) {
    const std::size_t bottom = art.layers.size();
    for (const char* key : {"autoLayerTiles", "gridTiles"}) {
        for (const Json& tile : layer[key].children) {
            const std::vector<Json> pixels = tile["px"].numbers();
            if (pixels.size() != 2) continue;
            const double x = std::round((real_of(pixels[0]) + real_of(layer["__pxTotalOffsetX"])) / art.tile_width);
            const double y = std::round((real_of(pixels[1]) + real_of(layer["__pxTotalOffsetY"])) / art.tile_height);
            if (x < 0 || y < 0 || x >= art.width || y >= art.height) continue;
            const auto cell = static_cast<std::size_t>(y * art.width + x);
            std::size_t free = bottom;
            while (free < art.layers.size() && art.layers[free].gids[cell] != 0) ++free;
            if (free >= std::min(bottom + deepest_pile, most_layers)) continue;
            if (free == art.layers.size()) {
                art.layers.push_back({layer["__identifier"].text, real_of(layer["__opacity"], 1),
                                      std::vector<std::uint32_t>(std::size_t{art.width} * art.height)});
            }
            const std::uint32_t flips = count_of(tile["f"]);
            art.layers[free].gids[cell] = (first_gid + count_of(tile["t"])) | ((flips & 1U) != 0 ? flipped_across : 0) |
                                          ((flips & 2U) != 0 ? flipped_down : 0);
        }
    }
}

}  // namespace

Art read_tiled_art(const fs::path& map, std::uint32_t width, std::uint32_t height) {
    Result<load::tiled::Map> read = load::tiled::read_map(map);
    if (!read || read->width != width || read->height != height) return {};
    Art art{width, height, read->tile_width, read->tile_height};
    for (const load::tiled::Tileset& set : read->tilesets) {
        art.tilesets.push_back(
            {set.firstgid,
             set.image.empty() ? fs::path() : load::to_path(set.source).parent_path() / load::to_path(set.image),
             set.tile_width, set.tile_height, set.margin, set.spacing});
    }
    for (load::tiled::Layer& layer : read->layers) {
        if (layer.gids.empty() || layer.opacity == 0) continue;
        Art::Layer& added = art.layers.emplace_back(Art::Layer{layer.name, layer.opacity});
        added.gids = shifted(std::move(layer), width, height);
    }
    return art;
}

Art read_ldtk_art(const fs::path& project, std::string_view level, std::uint32_t width, std::uint32_t height) {
    const Json root = read_json(project);
    const Json* entry = find_level(root, level);
    if (entry == nullptr) return {};
    const std::string& separate = (*entry)["externalRelPath"].text;
    const Json own = (*entry)["layerInstances"].type == Json::Type::array
                         ? Json{}
                         : read_json(project.parent_path() / load::to_path(separate));
    Art art{width, height};
    std::map<std::string, std::uint32_t> first_gids;
    for (const Json& set : root["defs"]["tilesets"].children) {
        const auto first_gid = static_cast<std::uint32_t>(art.tilesets.size() * gids_in_a_tileset + 1);
        if (load::tiled::tile_of(first_gid) != first_gid) break;
        const std::uint32_t size = count_of(set["tileGridSize"]);
        art.tilesets.push_back({first_gid, load::to_path(set["relPath"].text), size, size, count_of(set["padding"]),
                                count_of(set["spacing"])});
        first_gids[set["uid"].text] = first_gid;
    }
    const std::vector<Json>& layers = (own.type == Json::Type::null ? *entry : own)["layerInstances"].children;
    for (const Json& layer : std::views::reverse(layers)) {
        const auto set = first_gids.find(layer["__tilesetDefUid"].text);
        const std::uint32_t size = count_of(layer["__gridSize"]);
        // A layer on a grid of its own has no place among the level's cells.
        if (set == first_gids.end() || size == 0 || layer["visible"].text == "false" ||
            count_of(layer["__cWid"]) != width || count_of(layer["__cHei"]) != height)
            continue;
        art.tile_width = art.tile_height = size;
        add_ldtk_layer(art, layer, set->second);
    }
    return art;
}

}  // namespace mobwright::play
