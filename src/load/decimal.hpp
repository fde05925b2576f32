// Decimal text into a Number, without passing through floating point.
#pragma once

#include <optional>
#include <string_view>

#include "mobwright/values.hpp"

namespace mobwright::load {

/// Reads text such as "-1_000.25" or "3e-2", rounding halves away from zero.
/// Nothing for any other text, or for a value that a Number cannot hold.
std::optional<Number> parse_decimal(std::string_view text);

}  // namespace mobwright::load
