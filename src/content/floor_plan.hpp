// A map of sectors and lines, with a grid of cells that finds the lines near a place.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "base/number.hpp"

namespace mobwright::content {

inline constexpr std::uint16_t no_sector = 0xFFFF;
inline constexpr std::uint32_t no_line = 0xFFFF'FFFF;

namespace line_flag {
enum : std::uint8_t { stops = 1U << 0, fence = 1U << 1, muffles = 1U << 2, opens = 1U << 3 };
}  // namespace line_flag

/// A direction in the plane, in few enough bits that its product with any offset on a map fits a word.
struct Normal {
    std::int32_t x = 0;
    std::int32_t y = 0;

    /// To the right of a vector, or nearly so.
    static Normal of(std::int64_t along_x, std::int64_t along_y);

    [[nodiscard]] std::int64_t dot(Number dx, Number dy) const { return x * dx.millionths() + y * dy.millionths(); }
};

struct Edge {
    Number x1{};
    Number y1{};
    Number x2{};
    Number y2{};
    Normal normal{};  ///< Towards the front.
    std::uint16_t front = no_sector;
    std::uint16_t back = no_sector;
    std::uint8_t flags = 0;

    /// Negative behind the line.
    [[nodiscard]] std::int64_t side_of(const Point& point) const { return normal.dot(point.x - x1, point.y - y1); }
    [[nodiscard]] bool is_wall() const { return front == no_sector || back == no_sector; }
};

struct Sector {
    Number floor{};
    Number ceiling{};
    std::uint8_t areas = 0;  ///< A bit for each of the level's.
    Point low{};             ///< The corners of the box that holds it.
    Point high{};
    std::vector<std::uint32_t> lines{};
};

class FloorPlan {
public:
    /// No coordinate or height is further from 0.
    static constexpr Number farthest = 500'000;

    /// Call it once the lines and sectors are there. It is false if the lines are too many and too long to index.
    bool index();

    [[nodiscard]] bool empty() const { return lines.empty(); }
    [[nodiscard]] bool holds(const Point& point) const {
        return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y;
    }
    [[nodiscard]] Number extent() const { return std::max(high.x - low.x, high.y - low.y); }
    [[nodiscard]] std::uint16_t sector_at(const Point& point) const;

    /// If so, a box with that reach stays within the plan, and lines_along() finds nothing on any move inside it.
    /// No measure is beyond 2^60 millionths.
    [[nodiscard]] bool is_clear_around(const Point& centre, Number reach) const {
        const std::int64_t x = fine(base::exactly(centre.x.millionths() - low.x.millionths()));
        const std::int64_t y = fine(base::exactly(centre.y.millionths() - low.y.millionths()));
        const std::int64_t wide = fine(reach) + margin + 2;
        const std::int64_t left = (x - wide) >> fine_bits;
        const std::int64_t right = ((x + wide) >> fine_bits) + 1;
        const std::int64_t top = (y - wide) >> fine_bits;
        const std::int64_t bottom = ((y + wide) >> fine_bits) + 1;
        // The last row and column reach beyond the plan.
        if ((left | top) < 0 || right >= columns_ || bottom >= rows_) return false;
        const std::uint32_t* row = starts_.data() + top * columns_;
        for (std::int64_t count = bottom - top; count > 0; --count, row += columns_) {
            if (row[left] != row[right]) return false;
        }
        return true;
    }

    /// Visits every line that a box meets on a move, and perhaps others, some more than once, until `visit` gives
    /// false. It says whether it got to the end. The box starts within the plan, and moves by at most twice its extent.
    template <class Visit>
    [[nodiscard]] bool lines_along(const Point& from, Number half_x, Number half_y, const Point& move,
                                   Visit visit) const {
        return cells_along(from, half_x, half_y, move, [&](std::size_t first, std::size_t last) {
            for (std::uint32_t at = starts_[first]; at < starts_[last + 1]; ++at) {
                if (!visit(listed_[at])) return false;
            }
            return true;
        });
    }

    std::vector<Sector> sectors;
    std::vector<Edge> lines;
    std::map<Name, std::uint16_t> sector_names;
    std::map<Name, std::uint32_t> line_names;
    Point low{};
    Point high{};

private:
    /// Cells are found in coordinates this much finer than they are.
    static constexpr unsigned fine_bits = 8;
    static constexpr std::int64_t margin = 3;  ///< In those, for rounding.

    [[nodiscard]] std::int64_t fine(Number offset) const { return offset.millionths() >> (shift_ - fine_bits); }

    static std::int64_t cell(std::int64_t position, std::int64_t count) {
        return std::clamp<std::int64_t>(position >> fine_bits, 0, count - 1);
    }

    /// Visits a stretch of cells in each row, starting with the box's own.
    template <class Visit>
    [[nodiscard]] bool cells_along(const Point& from, Number half_x, Number half_y, const Point& move,
                                   Visit visit) const {
        const std::int64_t x = fine(from.x - low.x);
        const std::int64_t y = fine(from.y - low.y);
        const std::int64_t dx = fine(move.x);
        const std::int64_t dy = fine(move.y);
        const std::int64_t wide = fine(std::min(half_x, extent())) + margin;
        const std::int64_t deep = fine(std::min(half_y, extent())) + margin;
        const std::int64_t top = cell(std::min(y, y + dy) - deep, rows_);
        const std::int64_t bottom = cell(std::max(y, y + dy) + deep, rows_);
        const bool slanted = bottom - top > 1 && dy != 0 && std::max(dx, -dx) >> fine_bits > 0;
        for (std::int64_t count = 0; count <= bottom - top; ++count) {
            const std::int64_t row = dy < 0 ? bottom - count : top + count;
            const auto x_at = [&](std::int64_t level) {
                return x +
                       dx * std::clamp(level - y, std::min<std::int64_t>(dy, 0), std::max<std::int64_t>(dy, 0)) / dy;
            };
            const std::int64_t a = slanted ? x_at((row << fine_bits) - deep) : x;
            const std::int64_t b = slanted ? x_at(((row + 1) << fine_bits) + deep) : x + dx;
            if (!visit(static_cast<std::size_t>(row * columns_ + cell(std::min(a, b) - wide, columns_)),
                       static_cast<std::size_t>(row * columns_ + cell(std::max(a, b) + wide, columns_))))
                return false;
        }
        return true;
    }

    [[nodiscard]] std::span<const std::uint32_t> lines_of(std::size_t at) const {
        return std::span(listed_).subspan(starts_[at], starts_[at + 1] - starts_[at]);
    }

    void measure();
    bool list_lines();

    unsigned shift_ = 0;  ///< A cell is 2^shift millionths wide.
    std::int64_t columns_ = 0;
    std::int64_t rows_ = 0;
    std::vector<std::uint32_t> starts_;  ///< For each cell, where its lines begin in `listed_`.
    std::vector<std::uint32_t> listed_;
    std::vector<std::uint16_t> within_;  ///< The sector of each cell that has no line.
};

}  // namespace mobwright::content
