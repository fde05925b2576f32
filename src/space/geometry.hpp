// Boxes in the plane, and exact sweeps of one against another.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "base/maths.hpp"
#include "base/wide.hpp"

namespace mobwright::space {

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

    [[nodiscard]] Point of(const Point& move) const {
        const auto scale = [&](Number axis) {
            return base::with_sign(base::scaled(base::magnitude(axis.millionths()), part, whole), axis < 0);
        };
        return {scale(move.x), scale(move.y), scale(move.z)};
    }
};

struct Contact {
    Fraction when{};
    bool along_x = false;  ///< It was the move's x that met a face.
};

/// Where a moving box first overlaps a standing one. A box that overlaps it from the start meets nothing, so it can
/// leave.
std::optional<Contact> first_contact(const Box& moving, const Point& move, const Box& standing);

}  // namespace mobwright::space
