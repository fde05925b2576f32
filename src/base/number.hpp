// Arithmetic on Number. Every result rounds to the nearest millionth, halves away from zero, and saturates.
#pragma once

#include <bit>
#include <cstdint>

#include "base/hints.hpp"
#include "mobwright/values.hpp"

namespace mobwright {
namespace base {

constexpr Number micro(std::int64_t millionths) { return Number::from_millionths(millionths); }

/// For a value that is known not to be the least of its type, which is no number.
constexpr Number exactly(std::int64_t millionths) { return std::bit_cast<Number>(millionths); }

inline constexpr Number largest = micro(Number::limit);

constexpr std::uint64_t magnitude(std::int64_t value) {
    return value < 0 ? 0 - static_cast<std::uint64_t>(value) : static_cast<std::uint64_t>(value);
}

constexpr Number with_sign(std::uint64_t millionths, bool negative) {
    const auto bounded =
        millionths > std::uint64_t{Number::limit} ? Number::limit : static_cast<std::int64_t>(millionths);
    return exactly(negative ? -bounded : bounded);
}

/// a * b / divisor, rounded and saturated, with no overflow on the way.
std::uint64_t scaled_wide(std::uint64_t a, std::uint64_t b, std::uint64_t divisor);

inline std::uint64_t scaled(std::uint64_t a, std::uint64_t b, std::uint64_t divisor) {
    if (std::countl_zero(a) + std::countl_zero(b) > 64) return (a * b + divisor / 2) / divisor;
    return scaled_wide(a, b, divisor);
}

/// value * numerator / denominator with one rounding. The denominator is not zero.
inline Number scaled(Number value, Number numerator, Number denominator) {
    const bool negative = ((value < 0) != (numerator < 0)) != (denominator < 0);
    return with_sign(
        scaled(magnitude(value.millionths()), magnitude(numerator.millionths()), magnitude(denominator.millionths())),
        negative);
}

/// The greatest whole number that is not above it.
constexpr std::int64_t floor_whole(Number value) {
    const std::int64_t millionths = value.millionths();
    return millionths / Number::scale - (millionths % Number::scale < 0 ? 1 : 0);
}

constexpr std::int64_t ceil_whole(Number value) { return -floor_whole(exactly(-value.millionths())); }

constexpr std::int64_t round_whole(Number value) {
    const auto whole = static_cast<std::int64_t>((magnitude(value.millionths()) + Number::scale / 2) / Number::scale);
    return value < 0 ? -whole : whole;
}

constexpr bool is_whole(Number value) { return value.millionths() % Number::scale == 0; }

constexpr Number abs(Number value) { return exactly(value < 0 ? -value.millionths() : value.millionths()); }

/// The remainder that has the sign of the divisor, which is not zero.
constexpr Number mod(Number value, Number divisor) {
    const std::int64_t rest = value.millionths() % divisor.millionths();
    return exactly(rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor.millionths() : rest);
}

constexpr Number half(Number value) { return exactly(value.millionths() / 2); }

/// It is false, and the result is no number, if the sum would saturate.
MOBWRIGHT_INLINE constexpr bool add_exactly(Number a, Number b, Number& result) {
    const std::int64_t x = a.millionths();
    const std::int64_t y = b.millionths();
#if defined(__GNUC__)
    std::int64_t sum = 0;
    if (__builtin_add_overflow(x, y, &sum)) [[unlikely]]
        return false;
#else
    const auto sum = static_cast<std::int64_t>(static_cast<std::uint64_t>(x) + static_cast<std::uint64_t>(y));
    if (((x ^ sum) & (y ^ sum)) < 0) return false;
#endif
    result = exactly(sum);
    return sum >= -Number::limit;
}

}  // namespace base

constexpr Number operator-(Number value) { return base::exactly(-value.millionths()); }

MOBWRIGHT_INLINE constexpr Number operator+(Number a, Number b) {
    if (Number sum; base::add_exactly(a, b, sum)) [[likely]]
        return sum;
    return a < 0 ? -base::largest : base::largest;
}

MOBWRIGHT_INLINE constexpr Number operator-(Number a, Number b) {
#if defined(__GNUC__)
    std::int64_t difference = 0;
    if (__builtin_sub_overflow(a.millionths(), b.millionths(), &difference)) [[unlikely]]
        return a < 0 ? -base::largest : base::largest;
    return base::exactly(difference < -Number::limit ? -Number::limit : difference);
#else
    return a + -b;
#endif
}

inline Number operator*(Number a, Number b) { return base::scaled(a, b, 1); }

/// The divisor is not zero.
inline Number operator/(Number a, Number b) { return base::scaled(a, 1, b); }

constexpr Number& operator+=(Number& a, Number b) { return a = a + b; }
constexpr Number& operator-=(Number& a, Number b) { return a = a - b; }

constexpr Point operator+(const Point& a, const Point& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Point operator-(const Point& a, const Point& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }

}  // namespace mobwright
