// Roots, powers and angles in integer arithmetic, so that every machine gives the same result.
#pragma once

#include <array>
#include <optional>

#include "base/number.hpp"
#include "base/wide.hpp"

namespace mobwright::base {

/// Each is empty outside its domain. sqrt and log are good to the last decimal, and power to about twelve digits,
/// or as few as eight for an exponent beyond ten thousand.
std::optional<Number> sqrt(Number value);
std::optional<Number> log(Number value);
std::optional<Number> power(Number value, Number exponent);

/// The length of a vector, correctly rounded.
Number length(const Point& vector);

/// The same angle, from 0 up to 360 degrees.
constexpr Number normal_angle(Number degrees) { return degrees >= 0 && degrees < 360 ? degrees : mod(degrees, 360); }

Point towards_any(Number degrees, Number distance);

/// The sine of 45 degrees, as a binary fraction.
inline constexpr std::uint64_t diagonal_share = 0xB504'F333'F9DE'6500;
inline constexpr std::array<std::int64_t, 10> signs_of_sines{0, 1, 1, 1, 0, -1, -1, -1, 0, 1};  ///< Every 45 degrees.

inline constexpr std::uint64_t compass_points = 8;

/// From 0 to 7 for the angles from 0 to 315 that are along an axis or a diagonal, and more for any other.
MOBWRIGHT_INLINE std::uint64_t compass_point(Number degrees) {
    constexpr std::uint64_t eighth = 45 * Number::scale;
    const auto angle = static_cast<std::uint64_t>(degrees.millionths());
    return angle % eighth == 0 ? angle / eighth : compass_points;
}

/// The vector of that length, in the plane. It is exact along the axes.
MOBWRIGHT_INLINE Point towards(Number degrees, Number distance) {
    // Most headings are points of the compass. Which of the eight is a toss of a coin, so it takes no branch.
    const std::uint64_t point = compass_point(degrees);
    if (point >= compass_points || distance < 0) return towards_any(degrees, distance);
    const auto length = static_cast<std::uint64_t>(distance.millionths());
    const std::uint64_t shortfall = length - (multiply(length, diagonal_share) + (std::uint64_t{1} << 63)).high;
    const auto leg = static_cast<std::int64_t>(length - (shortfall & (0 - point % 2)));
    return {exactly(leg * signs_of_sines[point + 2]), exactly(leg * signs_of_sines[point])};
}

/// The direction of a vector in the plane, from 0 up to 360. It is exact along axes and diagonals, and 0 for no vector.
Number angle_of(const Point& vector);

}  // namespace mobwright::base
