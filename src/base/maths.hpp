// Roots, powers and angles in integer arithmetic, so that every machine gives the same result.
#pragma once

#include <optional>

#include "base/number.hpp"

namespace mobwright::base {

/// Each is empty outside its domain. sqrt and log are good to the last decimal, and power to about twelve digits,
/// or as few as eight for an exponent beyond ten thousand.
std::optional<Number> sqrt(Number value);
std::optional<Number> log(Number value);
std::optional<Number> power(Number value, Number exponent);

/// The length of a vector, correctly rounded.
Number length(const Point& vector);

/// The same angle, from 0 up to 360 degrees.
constexpr Number normal_angle(Number degrees) { return mod(degrees, 360); }

/// The vector of that length, in the plane. It is exact along the axes.
Point towards(Number degrees, Number distance);

/// The direction of a vector in the plane, from 0 up to 360. It is exact along axes and diagonals, and 0 for no vector.
Number angle_of(const Point& vector);

}  // namespace mobwright::base
