// Sweeps, the index of bodies and paths, against brute force.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <optional>
#include <ranges>
#include <set>
#include <vector>

#include "base/random.hpp"
#include "core/properties/property.hpp"
#include "space/body_index.hpp"
#include "space/clearance.hpp"
#include "space/grid.hpp"

namespace mobwright::property {
namespace {

using base::micro;
using space::Box;
using space::Fraction;
using space::Passage;
using space::Tile;

constexpr Number hair = micro(1);
constexpr Number half_tile = micro(Number::scale / 2);

/// Mostly on a quarter of a tile or a hair from one, so that faces and corners meet exactly.
Number any_length(std::int64_t low, std::int64_t high) {
    if (one_in(5)) return micro(between(low * Number::scale, high * Number::scale));
    const std::int64_t parts = one_of({2, 4});
    const Number even = micro(between(parts * low, parts * high) * Number::scale / parts);
    return std::max(Number(low), one_in(5) ? even + micro(between(-1, 1)) : even);
}

Point any_point(std::int64_t low, std::int64_t high) { return {any_length(low, high), any_length(low, high)}; }

Point any_move(std::int64_t most) {
    const Point move = any_point(-most, most);
    return one_of<Point>({move, move, {move.x, 0}, {0, move.y}, {move.x, move.x}, {move.x, -move.x}});
}

bool equal(Fraction a, Fraction b) { return Exact{a.part} * b.whole == Exact{b.part} * a.whole; }
bool earlier(Fraction a, Fraction b) { return Exact{a.part} * b.whole < Exact{b.part} * a.whole; }

bool overlaps_at(Fraction when, const Box& moving, const Point& move, const Box& standing) {
    const auto on_axis = [&](Number offset, Number step, Number reach) {
        const Exact apart = Exact{offset.millionths()} * when.whole + Exact{step.millionths()} * when.part;
        return std::max(apart, -apart) < Exact{reach.millionths()} * when.whole;
    };
    return on_axis(moving.centre.x - standing.centre.x, move.x, moving.half_x + standing.half_x) &&
           on_axis(moving.centre.y - standing.centre.y, move.y, moving.half_y + standing.half_y);
}

/// Cuts the move wherever two faces are level, and tries a moment inside each piece.
std::optional<Fraction> slow_contact(const Box& moving, const Point& move, const Box& standing) {
    if (overlaps_at({0, 1}, moving, move, standing)) return std::nullopt;
    std::vector<Fraction> cuts{{0, 1}, {1, 1}};
    const auto cut = [&](Number offset, Number step, Number reach) {
        for (const Number face : {offset - reach, offset + reach}) {
            if (step < 0 ? face < 0 && face > step : face > 0 && face < step)
                cuts.push_back({base::magnitude(face.millionths()), base::magnitude(step.millionths())});
        }
    };
    cut(standing.centre.x - moving.centre.x, move.x, moving.half_x + standing.half_x);
    cut(standing.centre.y - moving.centre.y, move.y, moving.half_y + standing.half_y);
    std::ranges::sort(cuts, earlier);
    for (std::size_t at = 0; at + 1 < cuts.size(); ++at) {
        const Fraction mediant{cuts[at].part + cuts[at + 1].part, cuts[at].whole + cuts[at + 1].whole};
        if (overlaps_at(mediant, moving, move, standing)) return cuts[at];
    }
    return std::nullopt;
}

TEST(SpaceProperty, FirstContactIsExact) {
    check(4000, {"from the start", "corner to corner", "grazes", "ends touching", "begins inside"}, [] {
        const Box moving{any_point(-1, 1), any_length(0, 1), any_length(0, 1)};
        const Box standing{any_point(-2, 2), any_length(0, 1), any_length(0, 1)};
        const Point to_corner =
            standing.centre - moving.centre + Point{moving.half_x + standing.half_x, -moving.half_y - standing.half_y};
        const Point move = one_in(8) ? to_corner + to_corner : any_move(4);
        const auto expected = slow_contact(moving, move, standing);
        const auto found = space::first_contact(moving, move, standing);
        RC_ASSERT(found.has_value() == expected.has_value());
        reached("begins inside", space::overlap(moving, standing));
        if (!found) {
            reached("grazes", slow_contact(moving.grown(hair, hair), move, standing).has_value());
            reached("ends touching", slow_contact(moving, move + move, standing).has_value() &&
                                         space::gap(moving.at(moving.centre + move), standing) == 0);
            return;
        }
        RC_ASSERT(equal(found->when, *expected));
        const Box stopped = moving.at(moving.centre + found->when.of(move));
        const bool flush_x = base::abs(stopped.centre.x - standing.centre.x) == moving.half_x + standing.half_x;
        const bool flush_y = base::abs(stopped.centre.y - standing.centre.y) == moving.half_y + standing.half_y;
        RC_ASSERT((found->along_x ? flush_x && move.x != 0 : flush_y && move.y != 0));
        reached("from the start", found->when.part == 0);
        reached("corner to corner", flush_x && flush_y);
    });
}

/// A random map, and how it is crossed.
struct Terrain {
    explicit Terrain(std::int64_t widest) {
        level.width = static_cast<std::int32_t>(between(one_in(4) ? 1 : widest - 4, widest));
        level.height = static_cast<std::int32_t>(between(one_in(4) ? 1 : widest - 4, widest));
        const auto percent = one_of<std::uint64_t>({3, 10, 30});
        const auto seed = static_cast<std::uint64_t>(between(0, 1'000'000));
        for (std::int32_t y = -1; y <= level.height; ++y) {
            for (std::int32_t x = -1; x <= level.width; ++x) {
                const std::uint64_t bits = base::random_bits(seed, level.cells.size(), 0);
                const bool outside = x < 0 || y < 0 || x == level.width || y == level.height;
                const bool water = base::below(bits, 100) < percent;
                const bool wall = water && bits % 4 != 0;
                if (outside || (passage.by_air ? wall : water))
                    walls.push_back({{x + half_tile, y + half_tile}, half_tile, half_tile});
                if (outside) continue;
                level.cells.push_back(static_cast<std::uint8_t>((water ? content::cell::stops_feet : 0) |
                                                                (wall ? content::cell::stops_all : 0)));
            }
        }
    }

    [[nodiscard]] Point any_place() const { return {any_length(0, level.width), any_length(0, level.height)}; }

    /// For a body whose centre is on the map.
    [[nodiscard]] bool fits(const Box& body) const {
        return std::ranges::none_of(walls, [&](const Box& wall) { return space::overlap(widened(body), wall); });
    }

    [[nodiscard]] std::optional<Fraction> sweep(const Box& body, const Point& move) const {
        std::optional<Fraction> first;
        for (const Box& wall : walls) {
            const auto when = slow_contact(widened(body), move, wall);
            if (when && (!first || earlier(*when, *first))) first = when;
        }
        return first;
    }

    /// Against walls, even a point has a hair's width.
    static Box widened(const Box& body) {
        return {body.centre, std::max(body.half_x, hair), std::max(body.half_y, hair)};
    }

    Passage passage{.by_air = one_of({false, true})};
    content::Level level;
    std::vector<Box> walls;
    space::Grid grid{level};
};

TEST(SpaceProperty, ASweepStopsAtTheFirstWallAndNeverInOne) {
    check(1500, {"in a wall", "flush with a wall", "clear", "a long slant", "a point", "several tiles"}, [] {
        const Terrain terrain(12);
        const Point size = one_of<Point>({{0, 0}, {half_tile, half_tile}, any_point(0, 1)});
        const Box body{terrain.any_place(), size.x, size.y};
        RC_ASSERT(terrain.grid.fits(body, terrain.passage) == terrain.fits(body));
        if (!terrain.fits(body)) return reached("in a wall");
        reached("flush with a wall", !terrain.fits(body.grown(hair, hair)));

        const Point move = any_move(one_of({1, 12}));
        const auto found = terrain.grid.sweep(body, move, terrain.passage);
        const auto expected = terrain.sweep(body, move);
        RC_ASSERT(found.has_value() == expected.has_value());
        const Point gone = found ? found->when.of(move) : move;
        RC_ASSERT(terrain.fits(body.at(body.centre + gone)));
        if (!found) return reached("clear");
        RC_ASSERT(equal(found->when, *expected));
        reached("a long slant", base::abs(gone.x) > 3 && base::abs(gone.y) > 3);
        reached("a point", size == Point{});
        reached("several tiles", size.x > half_tile && size.y > half_tile);
    });
}

TEST(SpaceProperty, SightGoesBothWays) {
    check(2000, {"seen from afar", "hidden", "hidden by a corner alone"}, [] {
        const Terrain terrain(10);
        const Box a{terrain.any_place()};
        const Box b{one_in(2) ? terrain.any_place() : a.centre + any_move(4)};
        if (!terrain.grid.fits(a, terrain.passage) || !terrain.grid.fits(b, terrain.passage)) return;
        const Point way = b.centre - a.centre;
        const bool hidden = terrain.grid.sweep(a, way, terrain.passage).has_value();
        RC_ASSERT(hidden == terrain.grid.sweep(b, a.centre - b.centre, terrain.passage).has_value());
        if (!hidden) return reached("seen from afar", base::length(way) > 5);
        reached("hidden");
        reached("hidden by a corner alone", std::ranges::none_of(terrain.walls, [&](const Box& wall) {
                    return space::first_contact(a, way, wall).has_value();
                }));
    });
}

void compare_index(const space::BodyIndex& index, const std::map<std::uint32_t, Box>& bodies, const Box& area) {
    std::multiset<std::uint32_t> centres;
    std::multiset<std::uint32_t> touching;
    index.centres_in(area, [&](std::uint32_t key) { centres.insert(key); });
    index.bodies_in(area, [&](std::uint32_t key) { touching.insert(key); });
    for (const auto& found : {centres, touching}) {
        RC_ASSERT(std::ranges::all_of(found, [&](auto key) { return bodies.contains(key) && found.count(key) == 1; }));
    }
    for (const auto& [key, body] : bodies) {
        if (space::gap({body.centre}, area) == 0) RC_ASSERT(centres.contains(key));
        if (space::gap(body, area) > 0) continue;
        RC_ASSERT(touching.contains(key));
        reached("only touches", !space::overlap(body, area));
        reached("a large body from afar", body.half_x > 8 && space::gap({body.centre}, area) > 8);
    }
    reached("some are spared", touching.size() < bodies.size());
}

TEST(SpaceProperty, TheIndexMissesNoBodyAndGivesEachOnce) {
    check(40, {"only touches", "a large body from afar", "some are spared", "a large body is erased"}, [] {
        space::BodyIndex index(one_of({20U, 21U, 23U}));
        std::map<std::uint32_t, Box> bodies;
        const auto origin = one_of<Point>({{0, 0}, {-4'000'000'000, 4'000'000'000}, {base::largest, -base::largest}});
        for (int turn = 0; turn < 100; ++turn) {
            const auto key = static_cast<std::uint32_t>(between(0, turn));
            const Point place = origin + any_point(-10, 10);
            if (!bodies.contains(key)) {
                index.insert(key, bodies[key] = {place, any_length(0, one_in(8) ? 20 : 1), any_length(0, 1)});
            } else if (one_in(2)) {
                index.move(key, bodies[key].centre = place);
            } else {
                reached("a large body is erased", bodies[key].half_x > 9);
                index.erase(key);
                bodies.erase(key);
            }
            if (turn % 3 != 0) continue;
            const Number reach = one_in(10) ? base::largest : any_length(0, 2);
            compare_index(index, bodies, {origin + any_point(-10, 10), reach, reach});
        }
    });
}

constexpr std::int64_t unreachable = 1'000'000;

/// The cost from a start to every tile that a block of tiles can slide to, at 10 a side and 14 a diagonal.
std::map<std::pair<int, int>, std::int64_t> costs_from(const Terrain& terrain, space::Footprint block, Tile start) {
    const auto free = [&](int x, int y) {
        for (int each = 0; each < block.width * block.height; ++each) {
            if (terrain.grid.blocked({x + each % block.width, y + each / block.width}, terrain.passage)) return false;
        }
        return true;
    };
    std::map<std::pair<int, int>, std::int64_t> costs{{{start.x, start.y}, 0}};
    std::vector<Tile> queue{start};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const auto [x, y] = queue[next];
        for (int way = 0; way < 9; ++way) {
            const Tile to{x + way % 3 - 1, y + way / 3 - 1};
            if (!free(to.x, to.y) || !free(to.x, y) || !free(x, to.y)) continue;
            const std::int64_t cost = costs[{x, y}] + (to.x != x && to.y != y ? 14 : 10);
            std::int64_t& best = costs.try_emplace({to.x, to.y}, unreachable).first->second;
            if (cost >= best) continue;
            best = cost;
            queue.push_back(to);
        }
    }
    return costs;
}

/// Asserts that nothing is in the way, and gives the end.
Point walk(const Terrain& terrain, const space::Route& route, const std::vector<Point>& corners) {
    Box body = route.body;
    for (const Point& corner : std::views::reverse(corners)) {
        const Point leg = corner - body.centre;
        RC_ASSERT(!terrain.grid.sweep(body, leg, route.passage).has_value());
        for (const Box& obstacle : route.obstacles) RC_ASSERT(!slow_contact(body, leg, obstacle).has_value());
        body.centre = corner;
    }
    return body.centre;
}

TEST(SpaceProperty, APathCanBeWalkedAndIsFoundIfThereIsOne) {
    space::SearchMemory memory;
    check(2000, {"cut off", "just too far", "just near enough", "a large body winds", "round an obstacle"}, [&] {
        const Terrain terrain(14);
        const Point size = one_of<Point>({{0.4, 0.4}, {half_tile, half_tile}, any_point(0, 1), {1.5, 0.75}});
        const space::Footprint block(Box{{}, size.x, size.y});
        const Point anywhere = terrain.any_place();
        const Tile start = block.anchor_near(anywhere);
        const Tile goal = block.anchor_near(terrain.any_place());
        space::Route route{.body = {one_in(2) ? anywhere : block.centre_at(start, 0), size.x, size.y},
                           .passage = terrain.passage,
                           .goal = {block.centre_at(goal, 0)}};
        if (!terrain.grid.fits(route.body, route.passage)) return;

        const std::int64_t cost =
            costs_from(terrain, block, start).try_emplace({goal.x, goal.y}, unreachable).first->second;
        const std::int64_t enough = std::min<std::int64_t>((cost + 9) / 10, 255);
        route.limit =
            static_cast<std::uint16_t>(std::max<std::int64_t>(1, one_of<std::int64_t>({enough - 1, enough, 256})));
        std::vector<Point> corners;
        const bool found = terrain.grid.find_path(route, memory, corners);
        RC_ASSERT(found == (cost <= std::int64_t{10} * route.limit));
        const Point end = walk(terrain, route, corners);
        if (!found) return reached(cost == unreachable ? "cut off" : "just too far");
        RC_ASSERT(block.anchor_near(end) == goal);
        reached("just near enough", cost == std::int64_t{10} * route.limit);
        reached("a large body winds", block.width > 1 && block.height > 1 && corners.size() > 2);

        const Box obstacle{terrain.any_place(), any_length(0, 1), any_length(0, 1)};
        if (space::gap(route.body, obstacle) < 1) return;
        route.obstacles = {&obstacle, 1};
        const std::vector<Point> direct = corners;
        const bool found_again = terrain.grid.find_path(route, memory, corners);
        walk(terrain, route, corners);
        reached("round an obstacle", found_again && corners != direct);
    });
}

TEST(SpaceProperty, APathThatCannotArriveEndsAsNearAsAnyAndGivesUpEarlyAtAWall) {
    space::SearchMemory memory;
    check(1000, {"shut in", "gave up early", "arrived beside a wall"}, [&] {
        const Terrain terrain(24);
        const space::Footprint block(Box{{}, half_tile, half_tile});
        const Tile start = block.anchor_near(terrain.any_place());
        const Tile goal = block.anchor_near(terrain.any_place());
        const std::int64_t half = one_of({0, 0, 2});
        const space::Route route{.body = {block.centre_at(start, 0), half_tile, half_tile},
                                 .passage = terrain.passage,
                                 .goal = {block.centre_at(goal, 0), half, half},
                                 .limit = 256};
        if (!terrain.grid.fits(route.body, route.passage)) return;
        const auto left_from = [&](Tile tile) {
            const std::int64_t x = std::max<std::int64_t>(0, std::abs(tile.x - goal.x) - half);
            const std::int64_t y = std::max<std::int64_t>(0, std::abs(tile.y - goal.y) - half);
            return 10 * std::max(x, y) + 4 * std::min(x, y);
        };
        const auto open = costs_from(terrain, block, start);
        std::int64_t least = unreachable;
        for (const auto& [tile, cost] : open) least = std::min(least, left_from({tile.first, tile.second}));

        std::vector<Point> corners;
        memory.visited = 0;
        RC_ASSERT(terrain.grid.find_path(route, memory, corners) == (least == 0));
        RC_ASSERT(left_from(block.anchor_near(walk(terrain, route, corners))) == least);
        const bool walled = terrain.grid.blocked(goal, route.passage);
        reached("shut in", least > 0 && !walled);
        reached("gave up early", least > 0 && memory.visited * 4 < open.size());
        reached("arrived beside a wall", least == 0 && walled);
    });
}

TEST(ClearanceProperty, IsNeverSureOfWhatASweepDenies) {
    using Verdict = space::Clearance::Verdict;
    check(3000, {"open", "blocked", "a corner is cut", "too many", "too far"}, [] {
        const Number unit = one_of({base::micro(1), Number(1), Number(500), Number(5000)});
        const auto size = [&](std::int64_t low, std::int64_t high) { return unit * between(low, high); };
        const space::Box own{{size(-9, 9), size(-9, 9)}, size(1, 2), size(1, 2)};
        const Point move{size(-4, 4), size(-4, 4)};
        space::Clearance clearance;
        clearance.reset(unit * 4);
        bool met = false;
        const std::int64_t count = between(0, 10);
        for (std::int64_t each = 0; each < count; ++each) {
            const space::Box other{own.centre + Point{size(-7, 7), size(-7, 7)}, size(0, 2), size(0, 2)};
            clearance.add(own, other);
            met = met || space::first_contact(own, move, other);
        }
        const Verdict verdict = clearance.judge(move);
        RC_ASSERT(verdict == Verdict::unsure || met == (verdict == Verdict::blocked));
        reached("open", verdict == Verdict::open && count > 3);
        reached("blocked", verdict == Verdict::blocked);
        reached("a corner is cut", verdict == Verdict::unsure && met && count < 8 && unit == 1);
        reached("too many", count > 8);
        reached("too far", unit == 5000 && met);
    });
}

TEST(ClearanceProperty, AScanRulesOutJustTheStepsThatEndInABody) {
    // One serves for all, as in a crowd, so that nothing may be left from the last.
    space::Clearance clearance;
    check(1000, {"hemmed in", "a way out", "backwards"}, [&] {
        const auto tenths = [](std::int64_t low, std::int64_t high) { return Number(between(low, high)) / 10; };
        const space::Box own{{tenths(-90, 90), tenths(-90, 90)}, 1, 1};
        const Number length = one_of({Number(1), Number(2), Number(-2)});
        clearance.reset(2);
        std::vector<space::Box> others;
        while (others.size() < 8) {
            const space::Box other{own.centre + Point{tenths(-35, 35), tenths(-35, 35)}, tenths(0, 20), tenths(0, 20)};
            if (!space::overlap(own, other)) clearance.add(own, others.emplace_back(other));
        }
        RC_ASSERT(!clearance.rules_out(0, length));
        clearance.scan(length);
        int shut = 0;
        for (int heading = 0; heading < 360; heading += 45) {
            const space::Box moved = own.at(own.centre + base::towards(heading, length));
            const bool ends_in_one =
                std::ranges::any_of(others, [&](auto& each) { return space::overlap(moved, each); });
            RC_ASSERT(clearance.rules_out(heading, length) == ends_in_one);
            RC_ASSERT(!clearance.rules_out(heading + 1, length) && !clearance.rules_out(heading, length / 4));
            shut += ends_in_one ? 1 : 0;
        }
        reached("hemmed in", shut == 8);
        reached("a way out", shut == 7);
        reached("backwards", length < 0 && shut > 0);
    });
}

}  // namespace
}  // namespace mobwright::property
