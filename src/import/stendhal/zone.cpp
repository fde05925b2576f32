// A zone's map, and what the tiles of its `objects` layer stand for.
#include "import/stendhal/zone.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "load/files.hpp"
#include "load/tiled.hpp"

namespace mobwright::import::stendhal_data {
namespace {

namespace tiled = load::tiled;

void fail(Job& job, const tiled::Map& map, std::string code, std::string message, std::string hint) {
    job.reader.fail({{{.code = std::move(code),
                       .message = std::move(message),
                       .hint = std::move(hint),
                       .file = map.file,
                       .line = map.span.line,
                       .column = map.span.column}}});
}

const tiled::Layer* layer_named(Job& job, const tiled::Map& map, std::string_view name) {
    for (const tiled::Layer& layer : map.layers) {
        if (layer.name == name && layer.type == tiled::LayerType::tiles) return &layer;
    }
    fail(job, map, "missing_key", fmt::format("this map has no tile layer '{}'", name), "add one; it may be empty");
    return nullptr;
}

content::TileLayer filled_cells(const tiled::Layer& layer) {
    content::TileLayer cells{.name = layer.name};
    cells.filled.reserve(layer.gids.size());
    for (const std::uint32_t gid : layer.gids) cells.filled.push_back(tiled::tile_of(gid) != 0);
    return cells;
}

/// A tile of the `objects` layer.
struct Marker {
    Tile at;
    std::string image;
    std::uint32_t index = 0;

    [[nodiscard]] bool is(std::string_view folder) const { return image.find(folder) != std::string::npos; }
    [[nodiscard]] std::string id() const { return fmt::format("{}:{}", image.substr(image.rfind('/') + 1), index); }
};

void add_spawn_point(Job& job, const tiled::Map& map, const Marker& marker, Zone& zone) {
    const auto found = job.by_tile.find(marker.id());
    if (found == job.by_tile.end()) {
        fail(job, map, "unknown_name",
             fmt::format("the tile at {}, {} of the layer 'objects' is {}, which is no creature's", marker.at.x,
                         marker.at.y, marker.id()),
             "erase the tile, or give a creature that tileid");
        return;
    }
    const auto& [creature, width, height] = found->second;
    const TileBox box{std::max(0, std::min(marker.at.x, zone.map.width - width)),
                      std::max(0, std::min(marker.at.y, zone.map.height - height)), width, height};
    zone.map.objects.push_back({.kind = "spawn point", .box = box, .properties = {{"what", creature}}});
}

void add_portal_tile(Job& job, const Marker& marker, Zone& zone) {
    const std::uint32_t index = marker.index;
    if (index <= 1 && !zone.entry) {
        zone.entry = marker.at;
    } else if (index <= 1) {
        job.reader.left_out().add({"further entry points", "a level has one start"}, zone.name);
    } else if (index == 2 || index == 3) {
        zone.stairs.push_back({marker.at, index == 2 ? 1 : -1});
    } else if (index == 5) {
        zone.stairs.push_back({marker.at, 0});
    } else if (index >= 8 && index <= 23) {
        zone.stairs.push_back({marker.at, index % 8 < 4 ? 1 : -1});
    } else {
        job.reader.left_out().add({"portal marker tiles", "they do nothing in Stendhal either"});
    }
}

void add_marker(Job& job, const tiled::Map& map, const Marker& marker, Zone& zone) {
    LeftOut& left_out = job.reader.left_out();
    const TileBox box{marker.at.x, marker.at.y};
    if (marker.is("sheep.png")) {
        zone.map.objects.push_back({.kind = "sheep", .box = box});
    } else if (marker.is("logic/creature")) {
        add_spawn_point(job, map, marker, zone);
    } else if (marker.is("logic/portal")) {
        add_portal_tile(job, marker, zone);
    } else if (marker.is("logic/item/sheepfood")) {
        zone.map.objects.push_back({.kind = "berry bush", .box = box});
    } else if (marker.is("logic/item")) {
        left_out.add({"item growers", "what each tile grows is written in Java"}, marker.id());
    } else if (marker.is("logic/")) {
        left_out.add({"walk blocker and training dummy tiles", "they are scenery"}, marker.id());
    } else {
        left_out.add({"stray tiles in `objects` layers", "Stendhal ignores them too"}, zone.name);
    }
}

void add_markers(Job& job, const tiled::Map& map, const tiled::Layer& objects, Zone& zone) {
    for (std::size_t cell = 0; cell < objects.gids.size(); ++cell) {
        const std::uint32_t gid = tiled::tile_of(objects.gids[cell]);
        if (gid == 0) continue;
        Marker marker{.at = {static_cast<int>(cell % map.width), static_cast<int>(cell / map.width)}, .image = {}};
        const tiled::Tileset* tileset = tiled::tileset_of(map, gid);
        if (tileset == nullptr || tileset->missing) {
            fail(job, map, "unknown_name", "a tile of the layer 'objects' has no tileset",
                 tileset == nullptr ? "add its tileset to the map" : "restore the file " + tileset->source);
            continue;
        }
        marker.image = load::to_text(load::to_path(tileset->image));
        marker.index = gid - tileset->firstgid;
        add_marker(job, map, marker, zone);
    }
}

/// A parameter whose condition holds can name another map than the zone's own.
Attribute map_file(Reader& reader, const Element& xml) {
    Attribute file = reader.attribute(xml, "file");
    for (const Element& parameter : reader.optional(xml, "attributes").children) {
        if (text_of(parameter, "name") != "file") continue;
        parameter.read = true;
        file = parameter.content();
    }
    return file;
}

void read_map(Job& job, const std::filesystem::path& folder, Zone& zone) {
    const Attribute file = map_file(job.reader, *zone.xml);
    const std::filesystem::path path = folder / load::to_path(file.value);
    if (std::error_code unknown; !std::filesystem::is_regular_file(path, unknown)) {
        job.reader.fail(file.origin, "no_file", fmt::format("there is no map '{}'", load::to_text(path)),
                        "restore the map, or correct its path");
        return;
    }
    const auto map = tiled::read_map(path);
    if (!map) {
        job.reader.fail(map.error());
        return;
    }
    const tiled::Layer* collision = layer_named(job, *map, "collision");
    const tiled::Layer* protection = layer_named(job, *map, "protection");
    const tiled::Layer* objects = layer_named(job, *map, "objects");
    if (collision == nullptr || protection == nullptr || objects == nullptr) return;

    zone.map = {.width = static_cast<int>(map->width),
                .height = static_cast<int>(map->height),
                .layers = {filled_cells(*collision), filled_cells(*protection)}};
    add_markers(job, *map, *objects, zone);
    for (const tiled::Layer& layer : map->layers) {
        if (&layer == collision || &layer == protection || &layer == objects) continue;
        job.reader.left_out().add({"picture layers of maps", "Mobwright draws nothing"}, layer.name);
    }
}

}  // namespace

Zone read_zone(Job& job, const Element& xml, const std::filesystem::path& tiled) {
    Reader& reader = job.reader;
    Zone zone{.xml = &xml, .name = std::string{text_of(xml, "name")}};
    if (const Attribute* floor = xml.attribute("level"); floor != nullptr && floor->value != "int") {
        constexpr Bounds world{-1'000'000'000, 1'000'000'000};
        zone.site = {.floor = reader.whole(*floor, world),
                     .corner = {reader.whole(reader.attribute(xml, "x"), world),
                                reader.whole(reader.attribute(xml, "y"), world)}};
    }
    read_map(job, tiled, zone);
    return zone;
}

}  // namespace mobwright::import::stendhal_data
