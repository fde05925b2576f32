#include "load/ldtk/layers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace mobwright::load::ldtk {
namespace {

using maps::furthest;
using maps::Stock;

constexpr std::int64_t largest_value = std::numeric_limits<std::int32_t>::max();

/// A layer's own cells, row by row. 0 is empty.
struct Grid {
    std::int64_t width = 0;
    std::int64_t height = 0;
    std::vector<std::int32_t> values{};

    std::int32_t& at(std::int64_t x, std::int64_t y) { return values[static_cast<std::size_t>(y * width + x)]; }
};

/// It has no size if it passes a limit.
Grid empty_grid(const Part& layer, const maps::Level& level) {
    const std::int64_t width = layer.whole("__cWid", 0, furthest);
    const std::int64_t height = layer.whole("__cHei", 0, furthest);
    const std::int64_t cells = std::max({width * height, width + height, std::int64_t{level.width} * level.height});
    if (!layer.scope().fits(layer.span(), width, height) || !layer.afford(Stock::cells, cells)) return {};
    return {width, height, std::vector<std::int32_t>(static_cast<std::size_t>(width * height))};
}

void read_csv(const Part& layer, Grid& grid) {
    const Part csv = layer.at(layer.json()["intGridCsv"]);
    std::string_view rest = csv.json().text;
    if (csv.json().type != Json::Type::numbers &&
        (csv.json().type != Json::Type::array || !csv.json().children.empty())) {
        return csv.error("'intGridCsv' must hold nothing but numbers");
    }
    const auto given = rest.empty() ? 0 : std::ranges::count(rest, ',') + 1;
    if (given != std::ssize(grid.values)) {
        return csv.error("its size calls for " + std::to_string(grid.values.size()) + " cells, but its data has " +
                         std::to_string(given));
    }
    for (std::size_t cell = 0; cell < grid.values.size(); ++cell) {
        const std::string_view written = rest.substr(0, rest.find(','));
        rest.remove_prefix(std::min(written.size() + 1, rest.size()));
        const auto value = maps::parse_cell(written);
        if (!value || *value > largest_value) {
            return csv.error("cell " + std::to_string(cell + 1) + " holds " + maps::quote(written) +
                             ", not a value of an int grid");
        }
        grid.values[cell] = static_cast<std::int32_t>(*value);
    }
}

/// Before LDtk 0.8 only the filled cells were listed, with values that count from 0.
void read_old_cells(const Part& layer, Grid& grid) {
    if (grid.values.empty()) return;
    for (const Json& json : layer.each("intGrid")) {
        const Part cell = layer.at(json);
        const auto index = static_cast<std::size_t>(cell.whole("coordId", 0, std::ssize(grid.values) - 1));
        grid.values[index] = static_cast<std::int32_t>(cell.whole("v", -1, largest_value - 1) + 1);
    }
}

/// The tiles that one row or column of cells covers.
struct Stretch {
    std::size_t first = 0;
    std::size_t end = 0;
};

/// The layer's offset counts to the nearest tile, as in Tiled.
std::vector<Stretch> stretches(std::int64_t cells, const Frame& frame, std::int64_t offset, std::int64_t tiles) {
    const std::int64_t shift = std::llround(static_cast<double>(offset) / static_cast<double>(frame.tile));
    const auto within = [&](std::int64_t tile) {
        return static_cast<std::size_t>(std::clamp<std::int64_t>(tile + shift, 0, tiles));
    };
    std::vector<Stretch> all;
    all.reserve(static_cast<std::size_t>(cells));
    for (std::int64_t cell = 0; cell < cells; ++cell) {
        all.push_back(
            {within(cell * frame.cell / frame.tile), within(((cell + 1) * frame.cell + frame.tile - 1) / frame.tile)});
    }
    return all;
}

/// The level's tiles under the cells whose values are `wanted`.
template <class Wanted>
std::vector<bool> cover(const Grid& grid, const Frame& frame, const maps::Level& level, Wanted wanted) {
    std::vector<bool> filled(std::size_t{level.width} * level.height);
    const std::vector<Stretch> columns = stretches(grid.width, frame, frame.x, level.width);
    auto value = grid.values.begin();
    for (const Stretch row : stretches(grid.height, frame, frame.y, level.height)) {
        for (const Stretch column : columns) {
            if (!wanted(*value++) || column.first == column.end) continue;
            for (std::size_t y = row.first; y < row.end; ++y) {
                for (std::size_t x = column.first; x < column.end; ++x) filled[y * level.width + x] = true;
            }
        }
    }
    return filled;
}

maps::Layer layer_of(const Part& layer, const Grid& grid, const Frame& frame, const maps::Level& level) {
    const auto is_filled = [](std::int32_t value) { return value != 0; };
    if (layer.scope().stopped()) return {};
    return {.name = layer.text("__identifier"),
            .count = static_cast<std::size_t>(std::ranges::count_if(grid.values, is_filled)),
            .filled = cover(grid, frame, level, is_filled)};
}

}  // namespace

Selections selections_of(const Part& definition) {
    std::map<std::string, std::string> groups;
    for (const Json& group : definition.each("intGridValuesGroups")) {
        groups[group["uid"].text] = definition.at(group).text("identifier");
    }
    Selections selections;
    std::int64_t position = 0;
    for (const Json& json : definition.each("intGridValues")) {
        const Part entry = definition.at(json);
        const std::int64_t value = entry.whole("value", 1, largest_value, ++position);
        selections[std::to_string(value)].push_back(value);
        selections[entry.text("identifier")].push_back(value);
        if (const auto group = groups.find(json["groupUid"].text); group != groups.end()) {
            selections[group->second].push_back(value);
        }
    }
    selections.erase("");
    for (auto& entry : selections) std::ranges::sort(entry.second);
    return selections;
}

maps::Layer read_int_grid(const Part& layer, const Frame& frame, const maps::Level& level,
                          const Selections& selections) {
    Grid grid = empty_grid(layer, level);
    if (layer.has("intGridCsv")) {
        read_csv(layer, grid);
    } else if (layer.has("intGrid")) {
        read_old_cells(layer, grid);
    } else {
        layer.error("'intGridCsv' is missing");
    }
    maps::Layer made = layer_of(layer, grid, frame, level);
    const auto cells = static_cast<std::int64_t>(std::max(grid.values.size(), made.filled.size()));
    for (const auto& selection : selections) {
        content::TileLayer part{made.name + "#" + selection.first};
        const auto weight = static_cast<std::int64_t>(1 + part.name.size() / maps::bytes_in_a_value);
        if (!layer.afford(Stock::values, weight) || !layer.afford(Stock::cells, cells)) break;
        part.filled = cover(grid, frame, level, [&](std::int32_t value) {
            return value != 0 && std::ranges::binary_search(selection.second, value);
        });
        made.parts.push_back(std::move(part));
    }
    return made;
}

maps::Layer read_tiles(const Part& layer, const Frame& frame, const maps::Level& level) {
    Grid grid = empty_grid(layer, level);
    const auto cell_of = [&](double pixels) { return std::llround(pixels / static_cast<double>(frame.cell)); };
    for (const char* key : {"gridTiles", "autoLayerTiles"}) {
        for (const Json& tile : layer.each(key)) {
            // A rule may nudge its tiles by some pixels, and its stamps may reach over the level's edge.
            const auto [across, down] = layer.at(tile).pair("px");
            const std::int64_t x = cell_of(across);
            const std::int64_t y = cell_of(down);
            if (x >= 0 && y >= 0 && x < grid.width && y < grid.height) grid.at(x, y) = 1;
        }
    }
    return layer_of(layer, grid, frame, level);
}

}  // namespace mobwright::load::ldtk
