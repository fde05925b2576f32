#include "load/tiled/tilesets.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace mobwright::load::tiled {
namespace {

void describe(const Scope& outer, const Element& element, Classes& classes, Tileset& tileset) {
    tileset.name = element.get("name");
    const Scope scope = outer.within("tileset " + quote(tileset.name));
    tileset.image = element.child("image").get("source");
    tileset.tile_width = scope.count(element, "tilewidth");
    tileset.tile_height = scope.count(element, "tileheight");
    tileset.margin = scope.count(element, "margin");
    tileset.spacing = scope.count(element, "spacing");
    tileset.alignment = element.get("objectalignment");
    for (const Element& child : element.children) {
        if (child.tag != "tile" || scope.stopped()) continue;
        Tile tile{class_of(child), read_properties(scope, child, classes)};
        if (tile.kind.empty() && tile.properties.children.empty()) continue;
        tileset.tiles[scope.count(child, "id")] = std::move(tile);
    }
}

Tileset read_tileset(const Scope& scope, const Element& element, Classes& classes) {
    Tileset tileset{.firstgid = static_cast<std::uint32_t>(scope.whole(element, "firstgid", 1, tile_of(~0U))),
                    .source = element.get("source")};
    if (tileset.source.empty()) {
        describe(scope, element, classes, tileset);
    } else if (!scope.has_file(tileset.source)) {
        tileset.missing = scope.afford(element.span, maps::Stock::files, 1);
    } else if (const auto document = scope.read(tileset.source, "tileset")) {
        describe(scope.on(document->file), document->root, classes, tileset);
    }
    return tileset;
}

}  // namespace

std::vector<Tileset> read_tilesets(const Scope& scope, const Element& owner, Classes& classes) {
    std::vector<Tileset> tilesets;
    for (const Element& child : owner.children) {
        if (child.tag == "tileset" && !scope.stopped()) tilesets.push_back(read_tileset(scope, child, classes));
    }
    std::ranges::stable_sort(tilesets, {}, &Tileset::firstgid);
    return tilesets;
}

const Tileset* find_tileset(std::span<const Tileset> tilesets, std::uint32_t gid) {
    const auto after = std::ranges::upper_bound(tilesets, tile_of(gid), {}, &Tileset::firstgid);
    return after == tilesets.begin() ? nullptr : &*std::prev(after);
}

const Tileset* tileset_of(const Map& map, std::uint32_t gid) { return find_tileset(map.tilesets, gid); }

}  // namespace mobwright::load::tiled
