// The ways that follow from where exterior zones lie: stairs between floors, and crossings between neighbours.
#include <fmt/format.h>

#include <algorithm>

#include "import/stendhal/zone.hpp"
#include "import/toml_writer.hpp"

namespace mobwright::import::stendhal_data {
namespace {

/// The same tile of the world, counted from another site's corner.
Tile seen_from(const Site& there, const Site& here, Tile tile) {
    return {here.corner.x - there.corner.x + tile.x, here.corner.y - there.corner.y + tile.y};
}

TmxProperty leads_to(const Zone& zone, TileBox box) {
    const auto middle = [](int start, int length) {
        return fmt::format("{}{}", start + (length / 2), length % 2 == 1 ? ".5" : "");
    };
    return {"to", fmt::format("spot({}, {}, {})", script_quote(zone.name), middle(box.x, box.width),
                              middle(box.y, box.height))};
}

std::optional<TmxProperty> far_end(std::span<const Zone> zones, const Site& site, Stairs stairs) {
    for (const Zone& other : zones) {
        if (!other.site || other.site->floor != site.floor + stairs.climb) continue;
        const Tile there = seen_from(*other.site, site, stairs.at);
        if (std::ranges::count(other.stairs, there, &Stairs::at) + std::ranges::count(other.portals, there) > 0) {
            return leads_to(other, {there.x, there.y});
        }
    }
    return std::nullopt;
}

/// One side of a zone: its first tile, the step along it, and the step out of the zone.
struct Edge {
    Tile first;
    Tile along;
    Tile outward;
    int length = 0;
};

/// Adds a crossing for each stretch of the edge that is open in both zones. `shift` turns a tile into the neighbour's.
void link_edge(Zone& zone, const Edge& edge, const Zone& neighbour, Tile shift) {
    const auto tile = [&](int i) { return Tile{edge.first.x + (i * edge.along.x), edge.first.y + (i * edge.along.y)}; };
    const auto beyond = [&](int i) {
        return Tile{tile(i).x + edge.outward.x + shift.x, tile(i).y + edge.outward.y + shift.y};
    };
    int start = 0;
    for (int i = 0; i <= edge.length; ++i) {
        if (i < edge.length && zone.open(tile(i)) && neighbour.open(beyond(i))) continue;
        if (i > start) {
            const int width = edge.along.x == 1 ? i - start : 1;
            const int height = edge.along.y == 1 ? i - start : 1;
            zone.map.objects.push_back(
                {.kind = "crossing",
                 .box = {tile(start).x, tile(start).y, width, height},
                 .properties = {leads_to(neighbour, {beyond(start).x, beyond(start).y, width, height}),
                                {"columns", std::to_string(width), "int"},
                                {"rows", std::to_string(height), "int"}}});
        }
        start = i + 1;
    }
}

void link_neighbour(Zone& zone, const Zone& neighbour, Tile shift) {
    const int width = zone.map.width;
    const int height = zone.map.height;
    if (shift.y == neighbour.map.height) link_edge(zone, {{0, 0}, {1, 0}, {0, -1}, width}, neighbour, shift);
    if (shift.y == -height) link_edge(zone, {{0, height - 1}, {1, 0}, {0, 1}, width}, neighbour, shift);
    if (shift.x == neighbour.map.width) link_edge(zone, {{0, 0}, {0, 1}, {-1, 0}, height}, neighbour, shift);
    if (shift.x == -width) link_edge(zone, {{width - 1, 0}, {0, 1}, {1, 0}, height}, neighbour, shift);
}

}  // namespace

void link_stairs(Job& job, std::span<Zone> zones) {
    for (Zone& zone : zones) {
        for (const Stairs& stairs : zone.stairs) {
            if (stairs.climb == 0) continue;
            const std::string where = fmt::format("{} {} {}", zone.name, stairs.at.x, stairs.at.y);
            if (std::ranges::count(zone.portals, stairs.at) > 0) {
                job.reader.left_out().add({"stairs under a portal", "the portal replaces them"}, where);
            } else if (const auto to = zone.site ? far_end(zones, *zone.site, stairs) : std::nullopt) {
                zone.map.objects.push_back({.kind = "stairs", .box = {stairs.at.x, stairs.at.y}, .properties = {*to}});
            } else {
                job.reader.left_out().add({"stairs that lead nowhere", "no floor has their other end"}, where);
            }
        }
    }
}

void link_edges(std::span<Zone> zones) {
    for (Zone& zone : zones) {
        for (const Zone& other : zones) {
            if (&zone == &other || !zone.site || !other.site || zone.site->floor != other.site->floor) continue;
            link_neighbour(zone, other, seen_from(*other.site, *zone.site, {}));
        }
    }
}

}  // namespace mobwright::import::stendhal_data
