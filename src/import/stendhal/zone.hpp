// A zone between its reading and its writing, while the ways between zones are worked out.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "import/stendhal/job.hpp"
#include "import/tmx_writer.hpp"

namespace mobwright::import::stendhal_data {

struct Tile {
    int x = 0;
    int y = 0;

    friend bool operator==(Tile, Tile) = default;
};

/// Where an exterior zone lies.
struct Site {
    int floor = 0;
    Tile corner{};
};

struct Stairs {
    Tile at{};
    int climb = 0;  ///< 1 up, -1 down, or 0 for a mere landing.
};

struct Zone {
    const Element* xml = nullptr;
    std::string name{};
    std::optional<Site> site{};
    TmxMap map{};  ///< Its layers are collision, then protection. It has none if the map could not be read.
    std::optional<Tile> entry{};
    std::vector<Stairs> stairs{};
    std::vector<Tile> portals{};  ///< Those of the XML.

    [[nodiscard]] bool open(Tile tile) const {
        if (tile.x < 0 || tile.y < 0 || tile.x >= map.width || tile.y >= map.height) return false;
        const int cell = (tile.y * map.width) + tile.x;
        return !map.layers.front().filled[static_cast<std::size_t>(cell)];
    }
};

Zone read_zone(Job& job, const Element& xml, const std::filesystem::path& tiled);

// Each adds objects to the maps. Stairs come after portals, which can replace them.
void link_portals(Job& job, std::span<Zone> zones);
void link_stairs(Job& job, std::span<Zone> zones);
void link_edges(std::span<Zone> zones);

}  // namespace mobwright::import::stendhal_data
