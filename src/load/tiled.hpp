// Maps made with Tiled, in XML (.tmx) or JSON (.tmj).
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "content/source.hpp"
#include "load/maps/atlas.hpp"
#include "mobwright/result.hpp"
#include "mobwright/values.hpp"

namespace mobwright::load::maps {
class Scope;
}

namespace mobwright::load::tiled {

struct Element;

/// A global tile id without its four flip bits. 0 is an empty cell.
constexpr std::uint32_t tile_of(std::uint32_t gid) { return gid & 0x0FFF'FFFFU; }

/// What a tile gives to the objects that show it.
struct Tile {
    std::string kind{};
    content::Node properties{};
};

struct Tileset {
    std::uint32_t firstgid = 1;
    std::string name{};
    std::string image{};   ///< As it was written; empty if there is no single image.
    std::string source{};  ///< The file of an external tileset, as it was written.
    bool missing = false;  ///< That file is not there, so only `firstgid` and `source` are known.
    std::uint32_t tile_width = 0;
    std::uint32_t tile_height = 0;
    std::uint32_t margin = 0;  ///< Pixels around the tiles in the image, and between them.
    std::uint32_t spacing = 0;
    std::string alignment{};                ///< Which point of a tile object its position gives.
    std::map<std::uint32_t, Tile> tiles{};  ///< Those with a class or properties, by index in the set.
};

enum class LayerType : std::uint8_t { tiles, objects };

struct Layer {
    LayerType type = LayerType::tiles;
    std::string name{};
    std::vector<std::uint32_t> gids{};  ///< Row by row, one for each cell of the map, with their flip bits.
    std::int32_t shift_x = 0;           ///< How far its own and its groups' offsets move `gids`, to the nearest tile.
    std::int32_t shift_y = 0;
    double opacity = 1;                   ///< With that of its groups; 0 if it or one of them is hidden.
    std::vector<maps::Object> objects{};  ///< With whatever their templates, tiles and classes give them.
};

/// An infinite map reaches from Tiled's origin to its furthest tile or object. If any lies left of the origin or
/// above it, the whole map moves just far enough that nothing does.
struct Map {
    std::string file{};  ///< What findings call it.
    std::string orientation{};
    content::Span span{};
    std::uint32_t width = 0;  ///< In tiles.
    std::uint32_t height = 0;
    std::uint32_t tile_width = 0;  ///< In pixels.
    std::uint32_t tile_height = 0;
    std::vector<Tileset> tilesets{};  ///< By rising firstgid.
    std::vector<Layer> layers{};      ///< In the file's order, with groups flattened and image layers left out.
    std::vector<Finding> warnings{};
};

/// The tileset to which a gid belongs, or null.
const Tileset* tileset_of(const Map& map, std::uint32_t gid);

/// Reads a map of any orientation. The error holds every mistake. Findings call the file `name`, or else by its path.
Result<Map> read_map(const std::filesystem::path& path, std::string name = {});

/// The same, within a reading. Tiled's project is sought from the map's folder up to `top`.
Map read_map(const maps::Scope& file, const Element& root, const std::filesystem::path& top);

/// Only an orthogonal map can be played.
maps::Level to_level(Map map);

}  // namespace mobwright::load::tiled
