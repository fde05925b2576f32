// Finds the bodies near a place: a hashed grid of square cells. It gives candidates in no particular order, and
// whoever asks measures and sorts them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "space/geometry.hpp"

namespace mobwright::space {

class BodyIndex {
public:
    /// A cell is 2^shift millionths wide.
    explicit BodyIndex(unsigned shift) : shift_(shift), heads_(16, none) {}

    void insert(std::uint32_t key, const Box& body);
    void erase(std::uint32_t key);

    void move(std::uint32_t key, const Point& to) {
        Link& link = links_[key];
        link.x = bounded(to.x);
        link.y = bounded(to.y);
        if (const std::uint64_t cell = cell_at(to); link.cell != cell && link.cell != large) {
            unlink(key);
            link.cell = cell;
            relink(key);
        }
    }

    void prefetch() const;

    /// Every body whose centre is in the area, and perhaps others.
    template <class Visit>
    void centres_in(const Box& area, Visit visit) const {
        const Bounds bounds(area);
        search(area, visit, [&](const Link& link) { return bounds.reach(link.x, link.y, 0); });
    }

    /// Every body that overlaps or touches the area, and perhaps others.
    template <class Visit>
    void bodies_in(const Box& area, Visit visit) const {
        const Bounds bounds(area);
        search(area.grown(widest_half_, widest_half_), visit,
               [&](const Link& link) { return bounds.reach(link.x, link.y, link.half); });
    }

private:
    static constexpr std::uint32_t none = 0xFFFF'FFFF;
    static constexpr std::uint64_t absent = ~std::uint64_t{0};
    static constexpr std::uint64_t large = absent - 1;  ///< A body wider than a cell is in a list of its own.

    /// In a crowd most candidates are near misses. A link has enough to rule them out with no look at their records.
    struct Link {
        std::uint64_t cell = absent;
        std::uint32_t next = none;
        std::uint32_t previous = none;
        std::int64_t x = 0;
        std::int64_t y = 0;
        std::int64_t half = 0;
    };

    /// Coordinates are held within this, so that plain sums cannot overflow.
    static std::int64_t bounded(Number axis) {
        constexpr std::int64_t most = std::int64_t{1} << 61;
        return std::clamp(axis.millionths(), -most, most);
    }

    struct Bounds {
        explicit Bounds(const Box& area)
            : low_x(bounded(area.centre.x - area.half_x)),
              high_x(bounded(area.centre.x + area.half_x)),
              low_y(bounded(area.centre.y - area.half_y)),
              high_y(bounded(area.centre.y + area.half_y)) {}

        /// With one branch, since each comparison alone is a toss of a coin.
        [[nodiscard]] bool reach(std::int64_t x, std::int64_t y, std::int64_t half) const {
            return std::min({x + half - low_x, high_x - x + half, y + half - low_y, high_y - y + half}) >= 0;
        }

        std::int64_t low_x;
        std::int64_t high_x;
        std::int64_t low_y;
        std::int64_t high_y;
    };

    template <class Visit, class Test>
    void search(const Box& area, Visit& visit, Test test) const {
        for (const std::uint32_t key : large_) visit(key);
        const std::int64_t first_x = along(area.centre.x - area.half_x);
        const std::int64_t last_x = along(area.centre.x + area.half_x);
        const std::int64_t first_y = along(area.centre.y - area.half_y);
        const std::int64_t last_y = along(area.centre.y + area.half_y);
        const auto everyone = static_cast<std::int64_t>(links_.size());
        if (last_x - first_x > everyone || last_y - first_y > everyone ||
            (last_x - first_x + 1) * (last_y - first_y + 1) > everyone) {
            for (std::uint32_t key = 0; key < links_.size(); ++key) {
                if (links_[key].cell < large && test(links_[key])) visit(key);
            }
            return;
        }
        for (std::int64_t y = first_y; y <= last_y; ++y) {
            for (std::int64_t x = first_x; x <= last_x; ++x) {
                const std::uint64_t cell = cell_of(x, y);
                for (std::uint32_t key = heads_[bucket(cell)]; key != none; key = links_[key].next) {
                    if (test(links_[key]) && links_[key].cell == cell) visit(key);
                }
            }
        }
    }

    [[nodiscard]] std::int64_t along(Number axis) const { return axis.millionths() >> shift_; }

    static std::uint64_t cell_of(std::int64_t x, std::int64_t y) {
        return (static_cast<std::uint64_t>(x) & 0x7FFF'FFFF) << 32 | (static_cast<std::uint64_t>(y) & 0xFFFF'FFFF);
    }

    [[nodiscard]] std::uint64_t cell_at(const Point& point) const { return cell_of(along(point.x), along(point.y)); }
    [[nodiscard]] std::size_t bucket(std::uint64_t cell) const {
        return (cell * 0x9E37'79B9'7F4A'7C15 >> 36) & (heads_.size() - 1);
    }

    void relink(std::uint32_t key);
    void unlink(std::uint32_t key);

    unsigned shift_;
    Number widest_half_{};
    std::vector<std::uint32_t> heads_;
    std::vector<Link> links_;
    std::vector<std::uint32_t> large_;
};

}  // namespace mobwright::space
