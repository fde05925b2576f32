// Boxes in the plane, and exact sweeps of one against another.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "base/maths.hpp"
#include "base/wide.hpp"
#include "content/floor_plan.hpp"

namespace mobwright::space {

constexpr Point flat(const Point& point) { return {point.x, point.y}; }

struct Box {
    Point centre{};
    Number half_x{};
    Number half_y{};

    [[nodiscard]] constexpr Box at(const Point& point) const { return {point, half_x, half_y}; }
    [[nodiscard]] constexpr Box grown(Number x, Number y) const { return {centre, half_x + x, half_y + y}; }

    /// Holds this box all the way along a move.
    [[nodiscard]] constexpr Box swept(const Point& move) const {
        const Point half{base::half(move.x), base::half(move.y)};
        return at(centre + half).grown(base::abs(half.x) + base::micro(1), base::abs(half.y) + base::micro(1));
    }
};

/// Boxes that only touch do not overlap.
constexpr bool overlap(const Box& a, const Box& b) {
    return base::abs(a.centre.x - b.centre.x) < a.half_x + b.half_x &&
           base::abs(a.centre.y - b.centre.y) < a.half_y + b.half_y;
}

inline Number gap(const Box& a, const Box& b) {
    const Number x = std::max(Number(), base::abs(a.centre.x - b.centre.x) - a.half_x - b.half_x);
    const Number y = std::max(Number(), base::abs(a.centre.y - b.centre.y) - a.half_y - b.half_y);
    return x == 0 || y == 0 ? x + y : base::length({x, y});
}

/// A part of a move, kept exact so that rounding can never carry a body into a wall.
struct Fraction {
    std::uint64_t part = 0;
    std::uint64_t whole = 1;

    friend constexpr bool operator<(Fraction a, Fraction b) {
        return base::multiply(a.part, b.whole) < base::multiply(b.part, a.whole);
    }

    [[nodiscard]] Number of(Number length) const {
        return base::with_sign(base::scaled(base::magnitude(length.millionths()), part, whole), length < 0);
    }
    [[nodiscard]] Point of(const Point& move) const { return {of(move.x), of(move.y), of(move.z)}; }
};

/// The part of a move during which a point is strictly between two bounds, on one axis.
struct Overlap {
    bool ever = false;
    bool from_start = false;
    Fraction enters{0, 1};
    Fraction leaves{1, 1};

    /// The bounds are counted from where the point starts.
    static Overlap of(Number low, Number high, Number move) {
        const Number near = move < 0 ? -high : low;
        const Number far = move < 0 ? -low : high;
        const Number length = base::abs(move);
        if (far <= 0 || near >= length || far <= near) return {};
        const auto part = [&](Number distance) {
            return Fraction{base::magnitude(distance.millionths()), base::magnitude(length.millionths())};
        };
        return {true, near < 0, near < 0 ? Fraction{0, 1} : part(near), far >= length ? Fraction{1, 1} : part(far)};
    }

    [[nodiscard]] bool enters_after(const Overlap& other) const {
        return !from_start && (other.from_start || other.enters < enters);
    }
};

struct Contact {
    Fraction when{};
    bool along_x = false;  ///< It was the move's x that met a face.
    bool slanted = false;  ///< It met the face of a line that runs along neither axis.
    std::uint32_t line = content::no_line;
};

/// Where a moving box first overlaps a standing one. A box that overlaps it from the start meets nothing, so it can
/// leave.
std::optional<Contact> first_contact(const Box& moving, const Point& move, const Box& standing);

/// It has a size, and no sum of a few of its measures can overflow.
constexpr bool is_modest(const Box& box, Number reach) {
    const std::int64_t all = base::abs(box.centre.x).millionths() | base::abs(box.centre.y).millionths() |
                             (box.half_x.millionths() - 1) | (box.half_y.millionths() - 1) | reach.millionths();
    return all >> 59 == 0;
}

/// Its centre after a move in the plane, which is within the reach for which it is modest.
constexpr Point shifted(const Box& box, const Point& move) {
    const auto sum = [](Number a, Number b) { return base::exactly(a.millionths() + b.millionths()); };
    return {sum(box.centre.x, move.x), sum(box.centre.y, move.y), box.centre.z};
}

}  // namespace mobwright::space
