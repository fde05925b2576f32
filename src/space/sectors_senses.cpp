// What a point does among sectors: sight, crossings and noise.
#include <algorithm>
#include <tuple>

#include "space/sectors.hpp"

namespace mobwright::space {

using content::Edge;

/// A corner is on one side of the ray for both its lines, so nothing slips between them.
template <class Visit>
bool Sectors::for_each_crossing(const Point& from, const Point& to, Visit visit) const {
    if (!plan.holds(from) || !plan.holds(to)) return false;
    const Point way = to - from;
    const auto ray = content::Normal::of(way.x.millionths(), way.y.millionths());
    return plan.lines_along(from, 0, 0, way, [&](std::uint32_t line) {
        const Edge& edge = plan.lines[line];
        if ((ray.dot(edge.x1 - from.x, edge.y1 - from.y) < 0) == (ray.dot(edge.x2 - from.x, edge.y2 - from.y) < 0))
            return true;
        const std::int64_t before = edge.side_of(from);
        const std::int64_t after = edge.side_of(to);
        return (before < 0) == (after < 0) ||
               visit(Crossing{{base::magnitude(before), base::magnitude(before - after)}, line, before >= 0});
    });
}

bool Sectors::in_sight(const Point& eye, const Point& feet, Number height) const {
    // What is still in view, as heights above the eye at the far end.
    Room view{feet.z - eye.z, feet.z + height - eye.z};
    return for_each_crossing(eye, feet, [&](const Crossing& crossing) {
        const Edge& edge = plan.lines[crossing.line];
        if (edge.is_wall()) return false;
        const Room& front = rooms[edge.front];
        const Room& back = rooms[edge.back];
        const Room gap = front.and_also(back);
        if (gap.height() <= 0) return false;
        const Fraction inverse{crossing.when.whole, std::max<std::uint64_t>(crossing.when.part, 1)};
        if (front.floor != back.floor) view.floor = std::max(view.floor, inverse.of(gap.floor - eye.z));
        if (front.ceiling != back.ceiling) view.ceiling = std::min(view.ceiling, inverse.of(gap.ceiling - eye.z));
        return height > 0 ? view.floor < view.ceiling : view.floor <= view.ceiling;
    });
}

void Sectors::list_crossings(const Point& from, const Point& to, std::vector<Crossing>& crossings) const {
    crossings.clear();
    for_each_crossing(from, to, [&](const Crossing& crossing) {
        if (line_actors[crossing.line] != nobody &&
            std::ranges::find(crossings, crossing.line, &Crossing::line) == crossings.end())
            crossings.push_back(crossing);
        return true;
    });
    std::ranges::sort(crossings, [](const Crossing& a, const Crossing& b) {
        return a.when < b.when || (!(b.when < a.when) && a.line < b.line);
    });
}

Point Sectors::nearest_on(std::uint32_t line, const Point& point) const {
    const Edge& edge = plan.lines[line];
    const content::Normal along{-edge.normal.y, edge.normal.x};
    const Point way{edge.x2 - edge.x1, edge.y2 - edge.y1};
    const std::int64_t whole = std::max<std::int64_t>(along.dot(way.x, way.y), 1);
    const std::int64_t part = along.dot(std::clamp(point.x, plan.low.x, plan.high.x) - edge.x1,
                                        std::clamp(point.y, plan.low.y, plan.high.y) - edge.y1);
    return Point{edge.x1, edge.y1} +
           Fraction{base::magnitude(std::clamp<std::int64_t>(part, 0, whole)), base::magnitude(whole)}.of(way);
}

void Sectors::flood(std::uint16_t from, Flood& flood) const {
    flood.reached.assign(rooms.size(), false);
    flood.sectors.clear();
    if (from == content::no_sector) return;
    flood.reached[from] = true;
    flood.sectors.push_back(from);
    const auto spread = [&](std::size_t at, bool muffled) {
        for (const std::uint32_t line : plan.sectors[flood.sectors[at]].lines) {
            const Edge& edge = plan.lines[line];
            const std::uint16_t next = edge.front == flood.sectors[at] ? edge.back : edge.front;
            if (edge.is_wall() || flood.reached[next] || ((edge.flags & content::line_flag::muffles) != 0) != muffled ||
                rooms[edge.front].and_also(rooms[edge.back]).height() <= 0)
                continue;
            flood.reached[next] = true;
            flood.sectors.push_back(next);
        }
    };
    for (std::size_t at = 0; at < flood.sectors.size(); ++at) spread(at, false);
    const std::size_t clear = flood.sectors.size();
    for (std::size_t at = 0; at < clear; ++at) spread(at, true);
    for (std::size_t at = clear; at < flood.sectors.size(); ++at) spread(at, false);
}

}  // namespace mobwright::space
