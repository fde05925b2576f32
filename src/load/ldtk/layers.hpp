// The cells of int grids, tile layers and auto-layers.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "load/ldtk/part.hpp"
#include "load/maps/atlas.hpp"

namespace mobwright::load::ldtk {

/// The sets of an int grid's values that have a name: each value by its number and its identifier, and each group.
using Selections = std::map<std::string, std::vector<std::int64_t>>;

Selections selections_of(const Part& definition);

/// How a layer lies on its level, in pixels.
struct Frame {
    std::int64_t tile = 1;  ///< The side of the level's tiles.
    std::int64_t cell = 1;  ///< The side of the layer's own cells.
    std::int64_t x = 0;
    std::int64_t y = 0;

    /// A position in the layer's pixels, as one in the level's tiles.
    [[nodiscard]] Point in_tiles(double across, double down) const {
        const auto side = static_cast<double>(tile);
        return {(across + static_cast<double>(x)) / side, (down + static_cast<double>(y)) / side};
    }
};

/// A tile of the level is filled if any part of a filled cell covers it.
maps::Layer read_int_grid(const Part& layer, const Frame& frame, const maps::Level& level,
                          const Selections& selections);
maps::Layer read_tiles(const Part& layer, const Frame& frame, const maps::Level& level);

}  // namespace mobwright::load::ldtk
