#include "space/sectors.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

namespace mobwright::space {
namespace {

using content::Edge;
using content::no_sector;
namespace flag = content::line_flag;

/// A body stops this many millionths short of a slanted line, so that rounding cannot carry it in.
constexpr std::int64_t skin = 2;

bool is_slanted(const Edge& line) { return line.x1 != line.x2 && line.y1 != line.y2; }

/// How far a box reaches along a line's normal, in the units of Edge::side_of.
std::int64_t reach_across(const Edge& line, const Box& box, std::int64_t more) {
    return std::abs(line.normal.x) * (box.half_x.millionths() + more) +
           std::abs(line.normal.y) * (box.half_y.millionths() + more);
}

bool is_near(const Edge& line, const Box& box) {
    return std::min(line.x1, line.x2) < box.centre.x + box.half_x &&
           std::max(line.x1, line.x2) > box.centre.x - box.half_x &&
           std::min(line.y1, line.y2) < box.centre.y + box.half_y &&
           std::max(line.y1, line.y2) > box.centre.y - box.half_y;
}

bool overlaps(const Edge& line, const Box& box) {
    return is_near(line, box) && std::abs(line.side_of(box.centre)) < reach_across(line, box, 0);
}

/// A box that overlaps the line from the start may leave it, but go no deeper.
std::optional<Contact> meeting(const Edge& line, const Box& box, const Point& move) {
    const auto along = [](Number a, Number b, Number centre, Number half, Number by) {
        return Overlap::of(std::min(a, b) - half - centre, std::max(a, b) + half - centre, by);
    };
    const Overlap x = along(line.x1, line.x2, box.centre.x, box.half_x, move.x);
    const Overlap y = along(line.y1, line.y2, box.centre.y, box.half_y, move.y);
    if (!x.ever || !y.ever) return std::nullopt;
    const std::int64_t side = line.side_of(box.centre);
    const std::int64_t approach = line.normal.dot(move.x, move.y);
    const std::int64_t reach = reach_across(line, box, is_slanted(line) ? skin : 0);
    const Overlap across = Overlap::of(base::micro(-reach - side), base::micro(reach - side), base::micro(approach));
    if (!across.ever) return std::nullopt;
    if (x.from_start && y.from_start && across.from_start) {
        const bool deeper = side < 0 ? approach > 0 : approach < 0;
        return deeper ? std::optional(Contact{.along_x = line.x1 == line.x2, .slanted = is_slanted(line)})
                      : std::nullopt;
    }
    const Overlap* last = x.enters_after(y) ? &x : &y;
    if (is_slanted(line) && !last->enters_after(across)) last = &across;
    if (!(last->enters < x.leaves && last->enters < y.leaves && last->enters < across.leaves)) return std::nullopt;
    return Contact{.when = last->enters, .along_x = last == &x, .slanted = last == &across};
}

/// Even a point has some width, and no body is larger than its map.
Box fitted_to(const content::FloorPlan& plan, const Box& body) {
    const auto fitted = [&](Number half) { return std::max(std::min(half, plan.extent()), base::micro(1)); };
    return {body.centre, fitted(body.half_x), fitted(body.half_y)};
}

}  // namespace

Sectors::Sectors(const content::Level& level)
    : plan(level.plan), taken(plan.sectors.size()), line_actors(plan.lines.size(), nobody), areas_(level.areas) {
    rooms.reserve(plan.sectors.size());
    for (const content::Sector& sector : plan.sectors) rooms.push_back({sector.floor, sector.ceiling});
}

std::optional<Room> Sectors::opening(std::uint32_t line, const Passage& passage) const {
    const Edge& edge = plan.lines[line];
    const unsigned barred =
        (passage.solid ? unsigned{flag::stops} : 0U) | (passage.fenced ? unsigned{flag::fence} : 0U);
    if (edge.is_wall() || (edge.flags & barred) != 0) return std::nullopt;
    return rooms[edge.front].and_also(rooms[edge.back]);
}

bool Sectors::stops(std::uint32_t line, const Point& at, const Passage& passage) const {
    const Edge& edge = plan.lines[line];
    const std::optional<Room> gap = opening(line, passage);
    if (!gap) return true;
    if (passage.through_doors && (edge.flags & flag::opens) != 0) return false;
    if (gap->height() <= 0 || gap->height() < passage.height) return true;
    if (passage.by_air && passage.any_height) return false;
    const bool in_front = edge.side_of(at) >= 0;
    const Number near = rooms[in_front ? edge.front : edge.back].floor;
    const Number far = rooms[in_front ? edge.back : edge.front].floor;
    const Number feet = passage.by_air ? at.z : passage.any_height ? near : std::max(at.z, near);
    return gap->floor - feet > passage.climb || gap->ceiling - feet < passage.height ||
           (!passage.by_air && near - far > passage.drop);
}

std::optional<Contact> Sectors::sweep(const Box& body, const Point& move, const Passage& passage) const {
    if (!plan.holds(body.centre)) return Contact{};
    // A move that is far longer than the map is followed only until it must have left.
    Point part = move;
    unsigned halvings = 0;
    for (; std::max(base::abs(part.x), base::abs(part.y)) > plan.extent() + plan.extent(); ++halvings)
        part = {base::half(part.x), base::half(part.y), base::half(part.z)};
    const Box box = fitted_to(plan, body);
    const Box swept = box.swept(part);
    std::optional<Contact> first;
    // Among equals, one that has an actor to tell comes first.
    const auto rank = [&](std::uint32_t line) { return std::pair(line_actors[line] == nobody, line); };
    std::ignore = plan.lines_along(box.centre, box.half_x, box.half_y, part, [&](std::uint32_t line) {
        std::optional<Contact> contact =
            is_near(plan.lines[line], swept) ? meeting(plan.lines[line], box, part) : std::nullopt;
        if (!contact || (first && first->when < contact->when)) return true;
        if (first && !(contact->when < first->when) && rank(first->line) <= rank(line)) return true;
        contact->line = line;
        if (stops(line, box.centre + contact->when.of(part), passage)) first = contact;
        return true;
    });
    if (!first) return plan.holds(box.centre + move) ? std::nullopt : std::optional(Contact{});
    for (; halvings > 0; --halvings) {
        first->when.whole >> 62 == 0 ? first->when.whole *= 2 : first->when.part /= 2;
    }
    return first;
}

Point Sectors::slide(const Contact& contact, const Point& move) const {
    if (!contact.slanted) return Space::slide(contact, move);
    const Edge& line = plan.lines[contact.line];
    const std::int64_t into = line.normal.dot(move.x, move.y);
    const Number square = base::micro(line.normal.dot(base::micro(line.normal.x), base::micro(line.normal.y)));
    // It also backs off by a hair, or rounding might have it meet the same line again.
    const auto less = [&](Number axis, std::int32_t normal) {
        const Number back = base::scaled(base::micro(into), base::micro(normal), square);
        return axis - back - base::micro((into < 0) == (normal < 0) ? 1 : -1);
    };
    return {less(move.x, line.normal.x), less(move.y, line.normal.y)};
}

bool Sectors::is_open(const Box& body, const Point& move) const {
    return plan.holds(body.centre) && plan.holds(body.centre + move) &&
           plan.lines_along(body.centre, body.half_x, body.half_y, move, [](std::uint32_t) { return false; });
}

Room Sectors::room_for(const Box& body) const {
    Room room;
    if (!plan.holds(body.centre)) return room;
    const Box box{body.centre, std::min(body.half_x, plan.extent()), std::min(body.half_y, plan.extent())};
    const auto include = [&](std::uint16_t sector) {
        if (sector != no_sector) room = room.and_also(rooms[sector]);
    };
    std::ignore = plan.lines_along(box.centre, box.half_x, box.half_y, {}, [&](std::uint32_t line) {
        const Edge& edge = plan.lines[line];
        if (edge.is_wall() || !overlaps(edge, box)) return true;
        include(edge.front);
        include(edge.back);
        return true;
    });
    if (room == Room{}) include(plan.sector_at(box.centre));
    return room;
}

bool Sectors::fits(const Box& body, const Passage& passage) const {
    if (plan.sector_at(body.centre) == no_sector) return false;
    const Box box = fitted_to(plan, body);
    const Number height = room_for(box).height();
    return height > 0 && height >= passage.height &&
           plan.lines_along(box.centre, box.half_x, box.half_y, {}, [&](std::uint32_t line) {
               return !overlaps(plan.lines[line], box) || opening(line, passage).has_value();
           });
}

Number Sectors::pace(const Box& body) const {
    const Number half = std::min(std::max(body.half_x, body.half_y), plan.extent());
    return std::max(half > 0 ? half + half : plan.extent() / 128, base::micro(100));
}

bool Sectors::inside(Name area, const Point& point) const {
    const auto position = static_cast<std::size_t>(std::ranges::find(areas_, area) - areas_.begin());
    const std::uint16_t sector = plan.sector_at(point);
    return position < areas_.size() && sector != no_sector &&
           (unsigned{plan.sectors[sector].areas} >> position & 1U) != 0;
}

}  // namespace mobwright::space
