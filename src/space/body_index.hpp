// Finds the bodies near a place: a grid of square cells, folded into a table. It gives candidates in no particular
// order, and whoever asks measures and sorts them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "space/geometry.hpp"

namespace mobwright::space {

/// A box's four edges, roughly, in 16 bits each. They wrap round, so a box that is far away can seem near.
using Outline = std::uint64_t;

/// Rules out most boxes that do not touch an area, and none that does, with one subtraction.
struct Sieve {
    Outline edges = 0;
    Outline signs = 0;

    [[nodiscard]] bool passes(Outline outline) const { return ((edges - outline) & signs) == 0; }
};

/// Twelve bytes, so that five fit a line of the cache.
class Outlined {
public:
    static constexpr std::uint32_t nobody = 0xFFFF'FFFF;

    [[nodiscard]] Outline outline() const { return std::bit_cast<Outline>(halves_); }
    void set(Outline outline) { halves_ = std::bit_cast<decltype(halves_)>(outline); }

    std::uint32_t key = nobody;

private:
    std::array<std::uint32_t, 2> halves_{};
};

class BodyIndex {
public:
    static constexpr std::uint32_t lanes = 5;
    static constexpr std::uint32_t nobody = Outlined::nobody;
    static constexpr std::size_t most_listed = 32;
    using Keys = std::array<std::uint32_t, most_listed + lanes>;

    /// A cell is 2^shift millionths wide.
    explicit BodyIndex(unsigned shift) : shift_(shift - fine_bits) {}

    void insert(std::uint32_t key, const Box& body);
    void erase(std::uint32_t key);

    void move(std::uint32_t key, const Point& to) {
        Seat& seat = seats_[key];
        if (seat.block == large) return;
        const std::int64_t x = fine(to.x);
        const std::int64_t y = fine(to.y);
        if (seat.x != cell_of(x) || seat.y != cell_of(y)) return change_cell(key, x, y);
        blocks_[seat.block].bodies[seat.lane].set(outline_at(seat, x, y));
    }

    void prefetch() const;

    /// Every body whose centre is in the area, and perhaps others.
    template <class Visit>
    void centres_in(const Box& area, Visit visit) const {
        search(area, 0, visit);
    }

    /// Every body that overlaps or touches the area, and perhaps others.
    template <class Visit>
    void bodies_in(const Box& area, Visit visit) const {
        search(area, widest_half_, visit);
    }

    /// Likewise within reach of one body, but none that is large, and mostly not that one. Some keys are nobody's. It
    /// gives their count, and if that is `most_listed` there may be more.
    std::size_t list_around(std::uint32_t key, const Box& body, Number reach, Keys& found);

    /// Those that are too wide for a cell, and so for an outline.
    [[nodiscard]] const std::vector<std::uint32_t>& large_bodies() const { return large_; }

private:
    /// Outlines are in units this much finer than a cell.
    static constexpr unsigned fine_bits = 9;
    /// The longest area that can be compared with any body near it.
    static constexpr std::int64_t comparable = 1 << 14;

    static constexpr std::uint32_t none = 0;  ///< The first block is always empty.
    static constexpr std::uint32_t large = 0xFFFF'FFFF;

    /// With no loop, and no branch: whether a body passes a sieve is a toss of a coin.
    template <class Visit>
    MOBWRIGHT_INLINE static void for_each_lane(Visit visit) {
        [&]<std::size_t... lane>(std::index_sequence<lane...>) {
            (visit(lane), ...);
        }(std::make_index_sequence<lanes>());
    }

    /// The bodies of one bucket, a line of the cache at a time. Only the first of a bucket's blocks has room.
    struct alignas(64) Block {
        std::array<Outlined, lanes> bodies{};
        std::uint32_t next = none;

        [[nodiscard]] std::uint32_t count() const {
            std::uint32_t total = 0;
            for_each_lane([&](std::size_t lane) { total += bodies[lane].key != Outlined::nobody ? 1U : 0U; });
            return total;
        }
    };

    struct Seat {
        std::uint32_t block = none;
        std::uint32_t x = 0;  ///< Its cell.
        std::uint32_t y = 0;
        std::uint32_t lane : 4 = 0;
        std::uint32_t half_x : 14 = 0;
        std::uint32_t half_y : 14 = 0;
    };

    struct Bounds {
        std::int64_t low_x;
        std::int64_t low_y;
        std::int64_t high_x;
        std::int64_t high_y;
    };

    /// A sum, so that a difference of two has a sign bit set just when one of its parts is negative.
    static Outline pack(std::int64_t a, std::int64_t b, std::int64_t c, std::int64_t d) {
        return static_cast<Outline>(a) + (static_cast<Outline>(b) << 16) + (static_cast<Outline>(c) << 32) +
               (static_cast<Outline>(d) << 48);
    }

    static Outline outline_at(const Seat& seat, std::int64_t x, std::int64_t y) {
        return pack(x - seat.half_x, y - seat.half_y, -x - seat.half_x, -y - seat.half_y);
    }

    static Sieve sieve_for(const Bounds& area) {
        const bool fits = ((area.high_x - area.low_x) | (area.high_y - area.low_y)) < comparable;
        return {pack(area.high_x, area.high_y, -area.low_x, -area.low_y), fits ? 0x8000'8000'8000'8000 : 0};
    }

    [[nodiscard]] Bounds bounds_of(const Box& area, std::int64_t more = 0) const {
        const std::int64_t x = fine(area.centre.x);
        const std::int64_t y = fine(area.centre.y);
        const std::int64_t wide = fine(area.half_x) + 1 + more;
        const std::int64_t deep = fine(area.half_y) + 1 + more;
        return {x - wide, y - deep, x + wide, y + deep};
    }

    template <class Visit>
    MOBWRIGHT_INLINE void for_each_block(const Bounds& bounds, std::int64_t margin, Visit visit) const {
        const std::uint64_t last = last_bucket_;
        const std::uint64_t stride = stride_;
        const auto cells_after_first = [&](std::int64_t low, std::int64_t high) {
            return static_cast<std::uint64_t>(((high + margin) >> fine_bits) - ((low - margin) >> fine_bits));
        };
        const std::uint64_t across = cells_after_first(bounds.low_x, bounds.high_x);
        const std::uint64_t down = cells_after_first(bounds.low_y, bounds.high_y);
        std::uint64_t columns = across + 1;
        std::uint64_t rows = down + 1;
        if ((across | down) >= distinct_) [[unlikely]] {
            // Rows that would share buckets are searched as one.
            const std::uint64_t span = std::min(down, last) * stride + std::min(across, last) + 1;
            if (across >= stride || span > last) {
                columns = std::min(span, last + 1);
                rows = 1;
            }
        }
        const std::uint32_t* const heads = heads_.data();
        const Block* const blocks = blocks_.data();
        std::uint64_t first = bucket_of(cell_of(bounds.low_x - margin), cell_of(bounds.low_y - margin));
        for (const std::uint64_t end = first + rows * stride; first != end; first += stride) {
            std::uint64_t bucket = first;
            do {
                for (std::uint32_t at = heads[bucket & last]; at != none; at = blocks[at].next) visit(blocks[at]);
            } while (++bucket != first + columns);
        }
    }

    template <class Visit>
    void search(const Box& area, std::int64_t margin, Visit& visit) const {
        for (const std::uint32_t key : large_) visit(key);
        const Bounds bounds = bounds_of(area);
        const Sieve sieve = sieve_for(bounds);
        Keys passed;
        std::size_t count = 0;
        const auto visit_passed = [&] {
            for (const std::uint32_t key : std::span(passed).first(std::exchange(count, 0))) {
                if (key != Outlined::nobody) visit(key);
            }
        };
        for_each_block(bounds, margin, [&](const Block& block) {
            for_each_lane([&](std::size_t lane) {
                passed[count] = block.bodies[lane].key;
                count += sieve.passes(block.bodies[lane].outline()) ? 1U : 0U;
            });
            if (count >= most_listed) visit_passed();
        });
        visit_passed();
    }

    [[nodiscard]] std::int64_t fine(Number axis) const { return axis.millionths() >> shift_; }
    static std::uint32_t cell_of(std::int64_t fine) { return static_cast<std::uint32_t>(fine >> fine_bits); }
    [[nodiscard]] std::size_t bucket_of(std::uint32_t x, std::uint32_t y) const {
        return (x + y * stride_) & last_bucket_;
    }

    void change_cell(std::uint32_t key, std::int64_t x, std::int64_t y);
    void grow();
    void seat(std::uint32_t key, Outline outline);
    void unseat(std::uint32_t key);

    unsigned shift_;
    std::int64_t widest_half_ = 0;
    std::size_t last_bucket_ = 0;
    std::size_t stride_ = 1;  ///< From a cell's bucket to that of the cell below. It is odd, so a column uses them all.
    std::size_t distinct_ = 0;  ///< In a square of so many cells a side, no two share a bucket.
    std::vector<std::uint32_t> heads_{none};
    std::vector<Block> blocks_{Block{}};
    std::uint32_t free_ = none;
    std::vector<Seat> seats_;
    std::vector<std::uint32_t> large_;
};

}  // namespace mobwright::space
