// Random draws as pure functions: there is no generator whose state could be shared or lost.
#pragma once

#include <cstdint>

#include "base/hints.hpp"
#include "base/wide.hpp"

namespace mobwright::base {

/// A bijection in which every input bit reaches every output bit.
constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58'476D'1CE4'E5B9;
    bits = (bits ^ bits >> 27) * 0x94D0'49BB'1331'11EB;
    return bits ^ bits >> 31;
}

inline constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;

/// The 64 bits of one draw in the stream of `id`.
MOBWRIGHT_INLINE constexpr std::uint64_t random_bits(std::uint64_t seed, std::uint64_t id, std::uint32_t draw) {
    return mix(mix(seed * golden_ratio + id * 0xD1B5'4A32'D192'ED03) + (draw + std::uint64_t{1}) * golden_ratio);
}

/// From 0 up to, but not including, `count`.
constexpr std::uint64_t below(std::uint64_t bits, std::uint64_t count) { return multiply(bits, count).high; }

}  // namespace mobwright::base
