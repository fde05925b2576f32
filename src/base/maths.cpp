#include "base/maths.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/wide.hpp"

namespace mobwright::base {
namespace {

// Series are summed in binary fractions of 56 bits, which leaves room for whole parts up to 127.
constexpr int fraction_bits = 56;
constexpr std::uint64_t one = std::uint64_t{1} << fraction_bits;
constexpr std::uint64_t ln_2 = 49'946'518'145'322'874;
constexpr std::uint64_t pi = 226'375'608'064'910'089;
constexpr std::uint64_t million = Number::scale;
constexpr std::uint64_t right_angle = 90 * million;

constexpr std::uint64_t times(std::uint64_t a, std::uint64_t b) {
    const Wide product = multiply(a, b) + one / 2;
    return product.high << (64 - fraction_bits) | product.low >> fraction_bits;
}

/// The nearest whole root. Floating point only makes the first guess, so the result is exact everywhere.
std::uint64_t root(Wide square) {
    if (square.high >> 62 != 0) return ~std::uint64_t{0};
    const double rough = std::sqrt(static_cast<double>(square.high) * 0x1p64 + static_cast<double>(square.low));
    auto result = static_cast<std::uint64_t>(rough);
    while (multiply(result, result) > square) --result;
    while (multiply(result, result + 1) < square) ++result;
    return result;
}

/// The natural logarithm of a positive whole number, as 2 atanh((m - 1) / (m + 1)) of its mantissa.
std::int64_t log_of_whole(std::uint64_t whole) {
    const int exponent = 63 - std::countl_zero(whole);
    const std::uint64_t mantissa = whole << (63 - exponent) >> (63 - fraction_bits);
    const std::uint64_t ratio = scaled(mantissa - one, one, mantissa + one);
    const std::uint64_t square = times(ratio, ratio);
    std::uint64_t sum = 0;
    for (std::uint64_t term = ratio, odd = 1; term != 0; term = times(term, square), odd += 2) sum += term / odd;
    return static_cast<std::int64_t>(2 * sum + static_cast<std::uint64_t>(exponent) * ln_2);
}

std::int64_t log_of(Number value) { return log_of_whole(magnitude(value.millionths())) - log_of_whole(million); }

/// e to a power, in millionths.
std::uint64_t exponential(std::uint64_t size, bool negative) {
    if (size >= 31 * one) return negative ? 0 : ~std::uint64_t{0};
    const std::uint64_t doublings = size / ln_2;
    const std::uint64_t rest = size % ln_2;
    std::uint64_t sum = 0;
    for (std::uint64_t term = one, count = 1; term != 0; term = times(term, rest) / count, ++count) sum += term;
    return negative ? scaled(million, one >> doublings, sum) : scaled(sum, million, one >> doublings);
}

/// For 0 to 90 degrees, in millionths.
constexpr std::uint64_t sine_by_series(std::uint64_t angle) {
    constexpr std::uint64_t radians_per_unit = divide(multiply(pi, std::uint64_t{1} << 28), 2 * right_angle);
    const std::uint64_t radians = times(angle << 28, radians_per_unit);
    const std::uint64_t square = times(radians, radians);
    std::uint64_t sum = one;
    for (std::uint64_t even = 16; even > 0; even -= 2) sum = one - times(square, sum) / (even * (even + 1));
    return times(radians, sum);
}

std::uint64_t sine(std::uint64_t angle) { return angle == right_angle ? one : sine_by_series(angle); }

static_assert(diagonal_share == sine_by_series(right_angle / 2) << (64 - fraction_bits));

constexpr std::uint64_t arc_steps = 256;
constexpr std::uint64_t arc_unit = 1024;  // Arc tangents are kept in this many parts of a millionth of a degree.

/// The arc tangents of 0/256 to 256/256, by Euler's series.
constexpr std::array<std::uint64_t, arc_steps + 1> arc_tangents = [] {
    std::array<std::uint64_t, arc_steps + 1> table{};
    for (std::uint64_t step = 0; step <= arc_steps; ++step) {
        const std::uint64_t hypotenuse = arc_steps * arc_steps + step * step;
        const std::uint64_t factor = divide(multiply(step * step, one), hypotenuse);
        std::uint64_t term = divide(multiply(step * arc_steps, one), hypotenuse);
        std::uint64_t sum = 0;
        for (std::uint64_t even = 2; term > 1024; even += 2) {
            sum += term;
            term = times(term, factor) * even / (even + 1);
        }
        table[step] = divide(multiply(sum, 2 * right_angle * arc_unit), pi);
    }
    return table;
}();

/// The angle of a slope of at most 1, in millionths of a degree: the table's, and the small angle that is left over.
std::uint64_t arc_tangent(std::uint64_t rise, std::uint64_t run) {
    const int excess = std::max(0, 31 - std::countl_zero(run));
    const std::uint64_t slope = (rise >> excess << 30) / (run >> excess);
    const std::uint64_t step = slope >> 22;
    const std::uint64_t rest = ((slope - (step << 22)) << 38) / ((std::uint64_t{1} << 38) + slope * step);
    const std::uint64_t radians = rest - ((rest * rest >> 30) * rest >> 30) / 3;
    constexpr std::uint64_t units_per_radian = 58'670'878'221;
    return (arc_tangents[step] + (radians * units_per_radian >> 30) + arc_unit / 2) / arc_unit;
}

MOBWRIGHT_APART Number length_of_any(const Point& vector) {
    const auto squared = [](Number axis) {
        return multiply(magnitude(axis.millionths()), magnitude(axis.millionths()));
    };
    return with_sign(root(squared(vector.x) + squared(vector.y) + squared(vector.z)), false);
}

}  // namespace

std::optional<Number> sqrt(Number value) {
    if (value < 0) return std::nullopt;
    return with_sign(root(multiply(magnitude(value.millionths()), million)), false);
}

std::optional<Number> log(Number value) {
    if (value <= 0) return std::nullopt;
    const std::int64_t result = log_of(value);
    return with_sign(scaled(magnitude(result), million, one), result < 0);
}

std::optional<Number> power(Number value, Number exponent) {
    if (exponent == 0) return 1;
    if (exponent == 2) return value * value;
    if (value == 0) return exponent > 0 ? std::optional<Number>(0) : std::nullopt;
    if (value < 0 && !is_whole(exponent)) return std::nullopt;
    if (is_whole(value) && is_whole(exponent) && exponent > 0 && exponent < 64) {
        Number product = 1;
        for (std::int64_t count = floor_whole(exponent); count > 0; --count) product = product * value;
        return product;
    }
    const std::int64_t logarithm = log_of(abs(value));
    const std::uint64_t size = scaled(magnitude(logarithm), magnitude(exponent.millionths()), million);
    return with_sign(exponential(size, (logarithm < 0) != (exponent < 0)), value < 0 && floor_whole(exponent) % 2 != 0);
}

Number length(const Point& vector) {
    constexpr std::uint64_t modest = std::uint64_t{1} << 46;
    const auto x = static_cast<std::uint64_t>(vector.x.millionths());
    const auto y = static_cast<std::uint64_t>(vector.y.millionths());
    const auto z = static_cast<std::uint64_t>(vector.z.millionths());
    if (((x + modest) | (y + modest) | (z + modest)) >= 2 * modest) return length_of_any(vector);
    // The guess is within 1 of the root, so the squares differ by little, and their low halves say how.
    const auto squared = [](Number axis) {
        return static_cast<double>(axis.millionths()) * static_cast<double>(axis.millionths());
    };
    const auto guess = static_cast<std::int64_t>(std::sqrt(squared(vector.x) + squared(vector.y) + squared(vector.z)));
    const auto side = static_cast<std::uint64_t>(guess);
    const auto excess = static_cast<std::int64_t>(x * x + y * y + z * z - side * side);
    return exactly(guess + (excess > guess ? 1 : 0));
}

Point towards_any(Number degrees, Number distance) {
    const std::uint64_t angle = magnitude(normal_angle(degrees).millionths());
    const std::uint64_t size = magnitude(distance.millionths());
    const Number across = with_sign(times(size, sine(angle % right_angle)), distance < 0);
    const Number along = with_sign(times(size, sine(right_angle - angle % right_angle)), distance < 0);
    switch (angle / right_angle) {
        case 0: return {along, across};
        case 1: return {-across, along};
        case 2: return {-along, -across};
        default: return {across, -along};
    }
}

Number angle_of(const Point& vector) {
    const std::uint64_t x = magnitude(vector.x.millionths());
    const std::uint64_t y = magnitude(vector.y.millionths());
    if (x == 0 && y == 0) return 0;
    Number angle = with_sign(y <= x ? arc_tangent(y, x) : right_angle - arc_tangent(x, y), false);
    if (vector.x < 0) angle = 180 - angle;
    return normal_angle(vector.y < 0 ? -angle : angle);
}

}  // namespace mobwright::base
