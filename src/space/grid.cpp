#include "space/grid.hpp"

#include "base/prefetch.hpp"

namespace mobwright::space {
namespace {

constexpr Number hair = base::micro(1);
constexpr Number half_tile = base::micro(Number::scale / 2);
constexpr std::int64_t farthest_tile = 1 << 20;

/// Even a point has some width, or it could slip along the seam between two walls.
Box with_width(const Box& body) { return {body.centre, std::max(body.half_x, hair), std::max(body.half_y, hair)}; }

std::int32_t tiles_across(Number half) {
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(base::ceil_whole(half + half), 1, farthest_tile));
}

std::int32_t anchor_on_axis(Number centre, std::int32_t tiles) {
    const Number edge = centre - base::half(tiles) + half_tile;
    return static_cast<std::int32_t>(std::clamp(base::floor_whole(edge), -farthest_tile, farthest_tile));
}

}  // namespace

Footprint::Footprint(const Box& body) : width(tiles_across(body.half_x)), height(tiles_across(body.half_y)) {}

Tile Footprint::anchor_near(const Point& centre) const {
    return {anchor_on_axis(centre.x, width), anchor_on_axis(centre.y, height)};
}

Point Footprint::centre_at(Tile anchor, Number z) const {
    return {anchor.x + base::half(width), anchor.y + base::half(height), z};
}

bool Grid::fits(const Box& body, const Passage& passage) const {
    const Box box = with_width(body);
    const Tile first{column(box.centre.x - box.half_x), row(box.centre.y - box.half_y)};
    const Tile last{column(box.centre.x + box.half_x - hair), row(box.centre.y + box.half_y - hair)};
    for (std::int32_t y = first.y; y <= last.y; ++y) {
        for (std::int32_t x = first.x; x <= last.x; ++x) {
            if (blocked({x, y}, passage)) return false;
        }
    }
    return true;
}

void Grid::prefetch(const Point& place) const {
    for (const std::int32_t y : {-1, 0, 1}) {
        if (const Tile tile{column(place.x), row(place.y) + y}; holds(tile)) base::prefetch(&cell(tile));
    }
}

std::optional<Contact> Grid::sweep(const Box& body, const Point& move, const Passage& passage) const {
    const Box box = with_width(body);
    const Point& from = box.centre;
    const Point to = from + move;
    if (from.x < 0 || from.y < 0 || from.x > level_.width || from.y > level_.height) return Contact{};
    const Number low_y = std::min(from.y, to.y);
    const Number high_y = std::max(from.y, to.y);
    const std::int32_t first_x = column(std::min(from.x, to.x) - box.half_x);
    const std::int32_t last_x = column(std::max(from.x, to.x) + box.half_x - hair);
    const bool slanted = last_x - first_x > 2 && move.x != 0 && high_y - low_y > 2;

    std::optional<Contact> first;
    for (std::int32_t count = 0; count <= last_x - first_x; ++count) {
        const std::int32_t x = move.x < 0 ? last_x - count : first_x + count;
        Number top = low_y;
        Number bottom = high_y;
        if (slanted) {
            // Only the rows that it crosses while it is over this column.
            const Number entering = from.y + base::scaled(move.y, x - box.half_x - from.x, move.x);
            const Number leaving = from.y + base::scaled(move.y, x + 1 + box.half_x - from.x, move.x);
            top = std::max(top, std::min(entering, leaving) - hair);
            bottom = std::min(bottom, std::max(entering, leaving) + hair);
        }
        const std::int32_t last_y = row(bottom + box.half_y - hair);
        for (std::int32_t y = row(top - box.half_y); y <= last_y; ++y) {
            if (!blocked({x, y}, passage)) continue;
            const auto contact = first_contact(box, move, {{x + half_tile, y + half_tile}, half_tile, half_tile});
            if (contact && (!first || contact->when < first->when)) first = contact;
        }
        if (first && move.x != 0) {
            const Number reached = from.x + first->when.of(move).x;
            if (move.x < 0 ? reached - box.half_x > x : reached + box.half_x < x + 1) break;
        }
    }
    return first;
}

Point Grid::beside(const Box& body, std::int32_t steps_x, std::int32_t steps_y) const {
    const Footprint footprint(body);
    const Tile anchor = footprint.anchor_near(body.centre);
    return footprint.centre_at({anchor.x + steps_x, anchor.y + steps_y}, body.centre.z);
}

bool Grid::inside(Name area, const Point& point) const {
    const Tile tile{column(point.x), row(point.y)};
    const auto position = static_cast<std::size_t>(std::ranges::find(level_.areas, area) - level_.areas.begin());
    return position < level_.areas.size() && holds(tile) &&
           (cell(tile) & 1U << (content::cell::first_area_bit + position)) != 0;
}

}  // namespace mobwright::space
