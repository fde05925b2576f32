// 128-bit products, in portable C++.
#pragma once

#include <bit>
#include <compare>
#include <cstdint>

namespace mobwright::base {

struct Wide {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    friend constexpr auto operator<=>(const Wide&, const Wide&) = default;
};

inline constexpr std::uint64_t low_half = 0xFFFF'FFFF;

constexpr Wide multiply_by_halves(std::uint64_t a, std::uint64_t b) {
    const std::uint64_t lows = (a & low_half) * (b & low_half);
    const std::uint64_t first = (a >> 32) * (b & low_half) + (lows >> 32);
    const std::uint64_t second = (a & low_half) * (b >> 32) + (first & low_half);
    return {(a >> 32) * (b >> 32) + (first >> 32) + (second >> 32), second << 32 | (lows & low_half)};
}

constexpr Wide multiply(std::uint64_t a, std::uint64_t b) {
#if defined(__SIZEOF_INT128__)
    const auto product = static_cast<__uint128_t>(a) * b;
    return {static_cast<std::uint64_t>(product >> 64), static_cast<std::uint64_t>(product)};
#else
    return multiply_by_halves(a, b);
#endif
}

static_assert(multiply_by_halves(~std::uint64_t{0}, ~std::uint64_t{0}) == Wide{~std::uint64_t{1}, 1});
static_assert(multiply_by_halves(0xF234'5678'9ABC'DEF1, 0xFEDC'BA98'F654'3211) ==
              multiply(0xF234'5678'9ABC'DEF1, 0xFEDC'BA98'F654'3211));

constexpr Wide operator+(Wide a, std::uint64_t b) { return {a.high + (a.low + b < b ? 1 : 0), a.low + b}; }

constexpr Wide operator+(Wide a, Wide b) { return Wide{a.high + b.high, a.low} + b.low; }

/// One 32-bit digit of a long division by a divisor whose top bit is set. `rest` is below the divisor, and stays so.
constexpr std::uint64_t divide_digit(std::uint64_t& rest, std::uint64_t digit, std::uint64_t divisor) {
    const Wide dividend{rest >> 32, rest << 32 | digit};
    std::uint64_t guess = rest / (divisor >> 32);  // Never too small, and at most three too great.
    while (multiply(guess, divisor) > dividend) --guess;
    rest = dividend.low - guess * divisor;
    return guess;
}

/// Rounds down, and saturates.
constexpr std::uint64_t divide(Wide dividend, std::uint64_t divisor) {
    if (dividend.high == 0) return dividend.low / divisor;
    if (dividend.high >= divisor) return ~std::uint64_t{0};
    const int shift = std::countl_zero(divisor);
    std::uint64_t rest = shift == 0 ? dividend.high : dividend.high << shift | dividend.low >> (64 - shift);
    const std::uint64_t low = dividend.low << shift;
    const std::uint64_t upper = divide_digit(rest, low >> 32, divisor << shift);
    return upper << 32 | divide_digit(rest, low & low_half, divisor << shift);
}

}  // namespace mobwright::base
