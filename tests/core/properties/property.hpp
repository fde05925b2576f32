// Property tests on rapidcheck, which fail unless their generators reached the edges that they are about.
#pragma once

#include <rapidcheck/Assertions.h>

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <ostream>
#include <string_view>

#include "mobwright/values.hpp"

namespace mobwright {

inline void showValue(Number number, std::ostream& out) { out << to_string(number); }

}  // namespace mobwright

namespace mobwright::property {

__extension__ using Exact = __int128;

/// Runs the property on `cases` inputs, and shrinks one that fails. Each of the edges must be reached in some case.
/// The seed is fixed unless RC_PARAMS is set.
void check(int cases, std::initializer_list<std::string_view> edges, const std::function<void()>& property);

void reached(std::string_view edge, bool when = true);

// Draws, for use inside a property.

/// Both ends are included, and it shrinks towards `low`.
std::int64_t between(std::int64_t low, std::int64_t high);

inline bool one_in(std::int64_t count) { return between(1, count) == count; }

inline std::size_t index_below(std::size_t size) {
    return static_cast<std::size_t>(between(0, static_cast<std::int64_t>(size) - 1));
}

template <class Value>
Value one_of(std::initializer_list<Value> values) {
    return values.begin()[index_below(values.size())];
}

/// Of any length in bits, and often next to a power of two.
std::uint64_t any_bits();

/// Of any size and sign, and often whole, a half, or next to the limit.
Number any_number();

}  // namespace mobwright::property
