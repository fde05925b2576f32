// A map in Doom's own format, as its lumps hold it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "import/doom/wad.hpp"
#include "mobwright/result.hpp"

namespace mobwright::import::doom {

struct Vertex {
    std::int32_t x = 0;
    std::int32_t y = 0;

    bool operator==(const Vertex&) const = default;
};

struct MapThing {
    Vertex at{};
    std::int32_t facing = 0;
    std::int32_t type = 0;  ///< An editor number.
    std::int32_t flags = 0;
};

struct Side {
    std::size_t sector = 0;
    std::string lower_texture{};
};

struct MapLine {
    Vertex from{};
    Vertex to{};
    std::int32_t flags = 0;
    std::int32_t type = 0;
    std::int32_t tag = 0;
    Side front{};
    std::optional<Side> back{};
};

struct Sector {
    std::int32_t floor = 0;
    std::int32_t ceiling = 0;
    std::string flat{};  ///< The floor's picture, which marks out a flight of stairs.
    std::int32_t type = 0;
    std::int32_t tag = 0;
    std::vector<std::size_t> lines{};
};

struct Map {
    std::string name{};
    std::vector<MapThing> things{};
    std::vector<MapLine> lines{};
    std::vector<Sector> sectors{};
};

/// A map's lumps, from its marker on.
using MapLumps = std::span<const Lump>;

/// Every map of a WAD, in any format.
std::vector<MapLumps> find_maps(std::span<const Lump> lumps);

/// Every index in the result is in range. `file` is what findings call the WAD.
Result<Map> read_map(MapLumps lumps, const std::string& file);

/// Nothing, for a point outside the map.
std::optional<std::size_t> sector_at(const Map& map, Vertex point);

using TextureHeights = std::map<std::string, std::int32_t>;

/// Adds those that a TEXTURE1 or TEXTURE2 lump defines, as far as it is whole.
void read_texture_heights(const Lump& lump, TextureHeights& heights);

}  // namespace mobwright::import::doom
