// A* over a lattice of places, in eight directions. It never looks further than the route's limit.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>

#include "space/grid.hpp"
#include "space/sectors.hpp"

namespace mobwright::space {
namespace {

constexpr std::array<Tile, 8> directions{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
constexpr std::int64_t straight_cost = 10;
constexpr std::int64_t diagonal_cost = 14;

constexpr std::int64_t farthest = 1 << 19;

/// A path ends on a tile, and the last stretch is walked freely. No point is further than this from a tile's middle.
constexpr Number last_stretch = base::micro(710'000);

enum NodeState : std::uint8_t { free_node, reached, closed, blocked_node };

/// As std::pop_heap would, but with no branch on which child is less, since that is the toss of a coin.
std::uint64_t take_least(std::vector<std::uint64_t>& heap) {
    const std::uint64_t least = heap.front();
    const std::uint64_t last = heap.back();
    std::size_t hole = 0;
    for (std::size_t child = 1; child + 1 < heap.size(); child = 2 * hole + 1) {
        child += static_cast<std::size_t>(heap[child + 1] < heap[child]);
        heap[hole] = heap[child];
        hole = child;
    }
    for (; hole > 0 && heap[(hole - 1) / 2] > last; hole = (hole - 1) / 2) heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = last;
    heap.pop_back();
    return least;
}

/// A grid's own tiles. A path over them cuts no corner.
class TileLattice {
public:
    static constexpr std::int32_t tiles_a_pace = 1;
    static constexpr bool cuts_corners = false;
    static constexpr std::uint64_t most_visits = UINT64_MAX;

    TileLattice(const Grid& grid, const Route& route) : grid_(grid), route_(route), footprint_(route.body) {}

    static constexpr Number pitch() { return 1; }
    [[nodiscard]] Tile start() const { return near(route_.body.centre); }
    [[nodiscard]] Tile near(const Point& point) const { return footprint_.anchor_near(point); }
    [[nodiscard]] Point centre(Tile tile) const { return footprint_.centre_at(tile, route_.body.centre.z); }
    static bool leads(Tile /*from*/, Tile /*to*/) { return true; }

    [[nodiscard]] bool walled(Tile anchor) const {
        for (std::int32_t y = 0; y < footprint_.height; ++y) {
            for (std::int32_t x = 0; x < footprint_.width; ++x) {
                if (grid_.blocked({anchor.x + x, anchor.y + y}, route_.passage)) return true;
            }
        }
        return false;
    }

private:
    const Grid& grid_;
    const Route& route_;
    Footprint footprint_;
};

/// Places half a body apart, counted from the origin so that they line up with doorways drawn in round numbers.
/// Each step between two is swept, since a ledge can be passed one way only.
class SweptLattice {
public:
    static constexpr std::int32_t tiles_a_pace = 2;
    static constexpr bool cuts_corners = true;
    static constexpr std::uint64_t most_visits = 20'000;

    SweptLattice(const Sectors& sectors, const Route& route)
        : sectors_(sectors), route_(route), pitch_(base::half(sectors.pace(route.body)).millionths()) {
        const Point& at = route.body.centre;
        origin_ = {at.x - base::mod(at.x, pitch()), at.y - base::mod(at.y, pitch()), at.z};
    }

    [[nodiscard]] Number pitch() const { return base::micro(pitch_); }

    /// The nearest of the four around the body that it can get to.
    [[nodiscard]] Tile start() const {
        const Tile nearest = near(route_.body.centre);
        for (const std::int32_t turn : {0, 1, 2, 3}) {
            const Tile tile{nearest.x ^ (turn & 1), nearest.y ^ (turn >> 1)};
            if (!sectors_.sweep(route_.body, centre(tile) - route_.body.centre, route_.passage)) return tile;
        }
        return nearest;
    }

    [[nodiscard]] Tile near(const Point& point) const {
        const auto count = [&](Number offset) {
            return static_cast<std::int32_t>(std::clamp(base::round_whole(offset / pitch()), -farthest, farthest));
        };
        return {count(point.x - origin_.x), count(point.y - origin_.y)};
    }

    [[nodiscard]] Point centre(Tile tile) const {
        return origin_ + Point{base::micro(tile.x * pitch_), base::micro(tile.y * pitch_)};
    }

    [[nodiscard]] bool leads(Tile from, Tile to) const {
        return !sectors_.sweep(route_.body.at(centre(from)), centre(to) - centre(from), route_.passage);
    }

    static bool walled(Tile /*tile*/) { return false; }

private:
    const Sectors& sectors_;
    const Route& route_;
    std::int64_t pitch_;
    Point origin_{};
};

template <class Lattice>
class Search {
public:
    template <class Walls>
    Search(const Walls& space, const Route& route, SearchMemory& memory)
        : space_(space),
          route_(route),
          memory_(memory),
          lattice_(space, route),
          start_(lattice_.start()),
          reach_(route.limit * Lattice::tiles_a_pace + 1),
          side_(2 * reach_ + 1),
          from_goal_(centre(start_) - route.goal.centre),
          cost_within_(cost_of(route.within)) {
        if (++memory.search == 0) {
            memory.nodes.clear();
            memory.search = 1;
        }
        memory.nodes.resize(
            std::max(memory.nodes.size(), static_cast<std::size_t>(side_) * static_cast<std::size_t>(side_)));
        memory.open.clear();
    }

    bool run(std::vector<Point>& corners) {
        for (const Box& obstacle : route_.obstacles) block(obstacle);
        memory_.nodes[index(start_)] = {memory_.search, 0, 0, reached};
        Tile best = start_;
        std::int64_t least = estimate(start_);
        // Towards a goal beyond the limit it explores a band, so that it still makes headway round small things.
        const std::int64_t longest = (reach_ - 1) * straight_cost;
        const std::int64_t widest = std::max(longest, least + longest / 2);
        push(start_, 0, least);
        bool arrived = false;
        const std::uint64_t before = memory_.visited;
        std::int64_t patience = places_within(least);
        while (!arrived && !memory_.open.empty() && memory_.visited - before < Lattice::most_visits) {
            const Tile tile = pop();
            SearchMemory::Node& node = memory_.nodes[index(tile)];
            if (node.state == closed) continue;
            node.state = closed;
            ++memory_.visited;
            const std::int64_t left = estimate(tile);
            arrived = arrives_at(tile, left);
            if (arrived || left < least) {
                best = tile;
                least = left;
                patience = places_within(least);
            } else if (--patience == 0 && !can_do_better(least)) {
                break;
            }
            if (!arrived) expand(tile, node.cost, longest, widest);
        }
        trace_back(best, corners);
        return arrived;
    }

private:
    [[nodiscard]] std::size_t index(Tile tile) const {
        return static_cast<unsigned>((tile.y - start_.y + reach_) * side_ + tile.x - start_.x + reach_);
    }

    [[nodiscard]] Point centre(Tile tile) const { return lattice_.centre(tile); }

    [[nodiscard]] std::int64_t cost_of(Number distance) const {
        return std::clamp<std::int64_t>(distance.millionths() / (lattice_.pitch().millionths() / straight_cost), 0,
                                        farthest);
    }

    SearchMemory::Node& visit(Tile tile) {
        SearchMemory::Node& node = memory_.nodes[index(tile)];
        if (node.search != memory_.search)
            node = {memory_.search, 0, 0, lattice_.walled(tile) ? blocked_node : free_node};
        return node;
    }

    void block(const Box& obstacle) {
        // Half a tile at the least, so that a thin thing between two tiles' middles still stops the step between them.
        const Number half_tile = base::half(lattice_.pitch()) + base::micro(1);
        const Box shadow{obstacle.centre, std::max(obstacle.half_x + route_.body.half_x, half_tile),
                         std::max(obstacle.half_y + route_.body.half_y, half_tile)};
        const Tile first = lattice_.near(shadow.centre - Point{shadow.half_x, shadow.half_y});
        const Tile last = lattice_.near(shadow.centre + Point{shadow.half_x, shadow.half_y});
        for (std::int32_t y = std::max(first.y, start_.y - reach_); y <= std::min(last.y, start_.y + reach_); ++y) {
            for (std::int32_t x = std::max(first.x, start_.x - reach_); x <= std::min(last.x, start_.x + reach_); ++x) {
                if (overlap({centre({x, y})}, shadow))
                    memory_.nodes[index({x, y})] = {memory_.search, 0, 0, blocked_node};
            }
        }
    }

    [[nodiscard]] std::int64_t estimate(Tile tile) const {
        const auto along = [&](Number from_goal, std::int64_t tiles, Number half) {
            return cost_of(base::abs(from_goal + base::micro(tiles * lattice_.pitch().millionths())) - half);
        };
        const std::int64_t x = along(from_goal_.x, tile.x - start_.x, route_.goal.half_x);
        const std::int64_t y = along(from_goal_.y, tile.y - start_.y, route_.goal.half_y);
        return std::max<std::int64_t>(
            0, std::max(x, y) + std::min(x, y) * (diagonal_cost - straight_cost) / straight_cost - cost_within_);
    }

    /// How many tiles from the goal's a place may be, if no more than `left` is left from there.
    [[nodiscard]] std::int32_t span_of(std::int64_t left) const {
        const std::int64_t size = cost_of(std::max(route_.goal.half_x, route_.goal.half_y));
        return static_cast<std::int32_t>((left + size + 2 * cost_within_) / straight_cost + 3);
    }

    /// A search that has gained nothing for this long can afford can_do_better.
    [[nodiscard]] std::int64_t places_within(std::int64_t left) const {
        return std::int64_t{span_of(left)} * span_of(left);
    }

    /// Whether any open place is the goal, or nearer to it. Without this a click on a wall would search the whole map.
    bool can_do_better(std::int64_t least) {
        const Tile goal = lattice_.near(route_.goal.centre);
        const std::int32_t span = span_of(least);
        const Tile first{std::max(goal.x - span, start_.x - reach_), std::max(goal.y - span, start_.y - reach_)};
        const Tile last{std::min(goal.x + span, start_.x + reach_), std::min(goal.y + span, start_.y + reach_)};
        for (std::int32_t y = first.y; y <= last.y; ++y) {
            for (std::int32_t x = first.x; x <= last.x; ++x) {
                const std::int64_t left = estimate({x, y});
                if (visit({x, y}).state < closed && (left < least || arrives_at({x, y}, left))) return true;
            }
        }
        return false;
    }

    [[nodiscard]] bool arrives_at(Tile tile, std::int64_t left) const {
        return left < straight_cost + cost_within_ / 10 && is_goal(tile);
    }

    [[nodiscard]] bool is_goal(Tile tile) const {
        const Box here = route_.body.at(centre(tile));
        const Number left = gap({here.centre}, route_.goal) - route_.within;
        if (left <= 0 || left > last_stretch * lattice_.pitch()) return left <= 0;
        const Point way = flat(route_.goal.centre - here.centre);
        return !space_.sweep(
            {here.centre},
            Fraction{base::magnitude(left.millionths()), base::magnitude(base::length(way).millionths())}.of(way),
            route_.passage);
    }

    /// Keys are unique, so the order in which they come out does not depend on the library's heap. The row and the
    /// column have bits of their own, which spares a division.
    void push(Tile tile, std::int64_t cost, std::int64_t left) {
        memory_.open.push_back(static_cast<std::uint64_t>(cost + left) << 43 | static_cast<std::uint64_t>(left) << 22 |
                               static_cast<std::uint64_t>(tile.y - start_.y + reach_) << 11 |
                               static_cast<std::uint64_t>(tile.x - start_.x + reach_));
        std::ranges::push_heap(memory_.open, std::greater{});
    }

    Tile pop() {
        const auto place = static_cast<std::int32_t>(take_least(memory_.open) & ((1U << 22) - 1));
        return {start_.x - reach_ + (place & 0x7FF), start_.y - reach_ + (place >> 11)};
    }

    void expand(Tile from, std::int64_t cost_so_far, std::int64_t longest, std::int64_t widest) {
        std::array<bool, 4> open{};
        for (unsigned way = 0; way < directions.size(); ++way) {
            if (way >= 4 && !Lattice::cuts_corners && !(open[way - 4] && open[(way - 3) % 4])) continue;
            const Tile to{from.x + directions[way].x, from.y + directions[way].y};
            SearchMemory::Node& node = visit(to);
            if (way < 4) open[way] = node.state != blocked_node;
            const std::int64_t cost = cost_so_far + (way < 4 ? straight_cost : diagonal_cost);
            if (node.state >= closed || (node.state == reached && node.cost <= cost) || cost > longest) continue;
            const std::int64_t left = estimate(to);
            if (cost + left > widest || !lattice_.leads(from, to)) continue;
            node = {memory_.search, static_cast<std::uint16_t>(cost), static_cast<std::uint8_t>(way), reached};
            push(to, cost, left);
        }
    }

    void trace_back(Tile tile, std::vector<Point>& corners) {
        corners.clear();
        for (std::size_t last_way = directions.size(); tile != start_;) {
            const std::size_t way = memory_.nodes[index(tile)].came_by;
            if (way != last_way) corners.push_back(centre(tile));
            last_way = way;
            tile = {tile.x - directions[way].x, tile.y - directions[way].y};
        }
        const Point first_leg = flat((corners.empty() ? route_.goal.centre : corners.back()) - route_.body.centre);
        const auto in_the_way = [&](const Box& obstacle) {
            return first_contact(route_.body, first_leg, obstacle).has_value();
        };
        const bool squares_up =
            space_.sweep(route_.body, first_leg, route_.passage) || std::ranges::any_of(route_.obstacles, in_the_way);
        if (squares_up && centre(start_) != route_.body.centre) corners.push_back(centre(start_));
    }

    const Space& space_;
    const Route& route_;
    SearchMemory& memory_;
    Lattice lattice_;
    Tile start_;
    std::int32_t reach_;
    std::int32_t side_;
    Point from_goal_;  ///< Of the start.
    std::int64_t cost_within_;
};

}  // namespace

bool Grid::find_path(const Route& route, SearchMemory& memory, std::vector<Point>& corners) const {
    return Search<TileLattice>(*this, route, memory).run(corners);
}

bool Sectors::find_path(const Route& route, SearchMemory& memory, std::vector<Point>& corners) const {
    return Search<SweptLattice>(*this, route, memory).run(corners);
}

}  // namespace mobwright::space
