#include "content/floor_plan.hpp"

#include <bit>
#include <numeric>
#include <optional>

namespace mobwright::content {
namespace {

constexpr int normal_bits = 19;
constexpr std::size_t fewest_cells = 4096;
constexpr std::int64_t most_cells_a_side = 2048;
/// On average, for each line. A few lines may cross the whole map.
constexpr std::size_t most_cells_a_line = 32;
constexpr std::size_t spare_listings = 200'000;

void include(Point& low, Point& high, const Edge& line, bool first) {
    if (first) low = high = {line.x1, line.y1};
    low = {std::min({low.x, line.x1, line.x2}), std::min({low.y, line.y1, line.y2})};
    high = {std::max({high.x, line.x1, line.x2}), std::max({high.y, line.y1, line.y2})};
}

/// Where a ray towards greater x meets a line. It passes a hair above its y, so it never meets a corner.
struct Hit {
    Number x{};
    const Edge* line = nullptr;

    /// Of two that it meets at one corner, the first is the one that leans back further.
    [[nodiscard]] bool before(const Hit& other) const {
        if (x != other.x) return x < other.x;
        const auto lean = [](const Edge& edge) { return (edge.x2 - edge.x1) / (edge.y2 - edge.y1); };
        return lean(*line) < lean(*other.line);
    }
};

std::optional<Hit> hit_from(const Point& point, const Edge& line) {
    if ((line.y1 > point.y) == (line.y2 > point.y) || std::max(line.x1, line.x2) < point.x) return std::nullopt;
    const Number x = line.x1 + base::scaled(line.x2 - line.x1, point.y - line.y1, line.y2 - line.y1);
    // A point on a line is in front of it.
    const bool ahead = x > point.x || (x == point.x && line.y2 < line.y1);
    return ahead ? std::optional(Hit{x, &line}) : std::nullopt;
}

}  // namespace

Normal Normal::of(std::int64_t along_x, std::int64_t along_y) {
    const auto bits = static_cast<int>(std::bit_width(base::magnitude(along_x) | base::magnitude(along_y)));
    const std::int64_t divisor = std::int64_t{1} << std::max(0, bits - normal_bits);
    return {static_cast<std::int32_t>(along_y / divisor), static_cast<std::int32_t>(-along_x / divisor)};
}

void FloorPlan::measure() {
    for (std::uint32_t at = 0; at < lines.size(); ++at) {
        Edge& line = lines[at];
        const std::int64_t dx = (line.x2 - line.x1).millionths();
        const std::int64_t dy = (line.y2 - line.y1).millionths();
        // In lowest terms, the normal of a line between whole numbers is exact.
        const std::int64_t common = std::max<std::int64_t>(std::gcd(dx, dy), 1);
        line.normal = Normal::of(dx / common, dy / common);
        include(low, high, line, at == 0);
        for (const std::uint16_t side : {line.front, line.back}) {
            if (side == no_sector || (!sectors[side].lines.empty() && sectors[side].lines.back() == at)) continue;
            include(sectors[side].low, sectors[side].high, line, sectors[side].lines.empty());
            sectors[side].lines.push_back(at);
        }
    }
    const auto most_cells = static_cast<std::int64_t>(std::max(fewest_cells, 4 * lines.size()));
    for (shift_ = fine_bits;; ++shift_) {
        columns_ = ((high.x - low.x).millionths() >> shift_) + 1;
        rows_ = ((high.y - low.y).millionths() >> shift_) + 1;
        if (std::max(columns_, rows_) <= most_cells_a_side && columns_ * rows_ <= most_cells) break;
    }
}

bool FloorPlan::list_lines() {
    const auto for_each_cell = [&](const Edge& line, auto visit) {
        return cells_along({line.x1, line.y1}, 0, 0, {line.x2 - line.x1, line.y2 - line.y1},
                           [&](std::size_t first, std::size_t last) {
                               for (std::size_t at = first; at <= last; ++at) visit(at);
                               return true;
                           });
    };
    starts_.assign(static_cast<std::size_t>(columns_ * rows_) + 1, 0);
    std::size_t total = 0;
    for (const Edge& line : lines) {
        for_each_cell(line, [&](std::size_t at) { ++starts_[at], ++total; });
        if (total > most_cells_a_line * lines.size() + spare_listings) return false;
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    listed_.resize(total);
    for (auto line = static_cast<std::uint32_t>(lines.size()); line-- > 0;)
        for_each_cell(lines[line], [&](std::size_t at) { listed_[--starts_[at]] = line; });
    return true;
}

bool FloorPlan::index() {
    measure();
    if (!list_lines()) return false;
    // From the far end of each row, since sector_at looks that way.
    within_.assign(starts_.size() - 1, no_sector);
    for (std::size_t at = within_.size(); at-- > 0;) {
        const auto column = static_cast<std::int64_t>(at) % columns_;
        const auto row = static_cast<std::int64_t>(at) / columns_;
        if (!lines_of(at).empty() || column + 1 == columns_) continue;
        const Point next{low.x + base::micro((column + 1) << shift_),
                         std::min(high.y, low.y + base::micro((2 * row + 1) << (shift_ - 1)))};
        within_[at] = sector_at(next);
    }
    return true;
}

std::uint16_t FloorPlan::sector_at(const Point& point) const {
    if (!holds(point)) return no_sector;
    const std::int64_t row = (point.y - low.y).millionths() >> shift_;
    std::optional<Hit> first;
    for (std::int64_t column = (point.x - low.x).millionths() >> shift_; column < columns_; ++column) {
        const auto at = static_cast<std::size_t>(row * columns_ + column);
        if (lines_of(at).empty()) return within_[at];
        for (const std::uint32_t line : lines_of(at)) {
            const std::optional<Hit> hit = hit_from(point, lines[line]);
            if (hit && (!first || hit->before(*first))) first = hit;
        }
        if (first && (first->x - low.x).millionths() >> shift_ <= column) break;
    }
    if (!first) return no_sector;
    return first->line->y2 < first->line->y1 ? first->line->front : first->line->back;
}

}  // namespace mobwright::content
