// Numbers against exact arithmetic, and their functions against long double.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "base/maths.hpp"
#include "base/wide.hpp"
#include "core/properties/property.hpp"

namespace mobwright::property {
namespace {

using base::micro;
__extension__ using ExactSize = unsigned __int128;

constexpr Exact million = Number::scale;
constexpr long double degree = std::numbers::pi_v<long double> / 180;

Exact exact(Number number) { return number.millionths(); }
Exact size_of(Exact value) { return value < 0 ? -value : value; }
ExactSize square(Exact value) { return static_cast<ExactSize>(value * value); }
ExactSize joined(base::Wide wide) { return ExactSize{wide.high} << 64 | wide.low; }
long double real(Number number) { return static_cast<long double>(number.millionths()) / Number::scale; }

/// In millionths.
long double error_of(Number found, long double truth) { return std::abs(real(found) - truth) * Number::scale; }

Number saturated(Exact millionths) {
    reached("too high", millionths > Number::limit);
    reached("too low", millionths < -Number::limit);
    reached("just fits", size_of(millionths) == Number::limit);
    return micro(static_cast<std::int64_t>(std::clamp<Exact>(millionths, -Number::limit, Number::limit)));
}

Exact nearest(Exact dividend, Exact divisor) {
    const Exact twice_the_rest = 2 * size_of(dividend % divisor);
    const bool negative = (dividend < 0) != (divisor < 0);
    reached(negative ? "a negative half" : "a positive half", twice_the_rest == size_of(divisor));
    return dividend / divisor + (twice_the_rest < size_of(divisor) ? 0 : negative ? -1 : 1);
}

/// By bisection. A root is never half way between two whole numbers.
Exact nearest_root(ExactSize value) {
    ExactSize root = 0;
    for (ExactSize bit = ExactSize{1} << 63; bit != 0; bit >>= 1) {
        if ((root + bit) * (root + bit) <= value) root += bit;
    }
    reached("a perfect square", root > 1 && root * root == value);
    return static_cast<Exact>(value - root * root > root ? root + 1 : root);
}

TEST(NumberProperty, SumsAreExactOrSaturate) {
    check(2000, {"too high", "too low", "just fits"}, [] {
        const Number a = any_number();
        const Number b = any_number();
        RC_ASSERT((a + b) == saturated(exact(a) + exact(b)));
        RC_ASSERT((a - b) == saturated(exact(a) - exact(b)));
        RC_ASSERT(base::abs(a) == saturated(size_of(exact(a))));
    });
}

TEST(NumberProperty, ProductsAndQuotientsRoundOnce) {
    check(4000, {"too high", "too low", "just fits", "a positive half", "a negative half", "a wide product"}, [] {
        const Number a = any_number();
        const Number b = any_number();
        const Number c = any_number();
        const Exact product = exact(a) * exact(b);
        RC_ASSERT((a * b) == saturated(nearest(product, million)));
        if (c == 0) return;
        RC_ASSERT((a / c) == saturated(nearest(exact(a) * million, exact(c))));
        RC_ASSERT(base::scaled(a, b, c) == saturated(nearest(product, exact(c))));
        reached("a wide product", size_of(product) >> 64 != 0 && size_of(product / exact(c)) < Number::limit);
    });
}

TEST(NumberProperty, WholePartsAndRemainders) {
    check(2000, {"a positive half", "a negative half", "negative and whole", "signs differ", "no remainder"}, [] {
        const Number a = any_number();
        const Exact below = exact(a) - base::floor_whole(a) * million;
        const Exact above = base::ceil_whole(a) * million - exact(a);
        RC_ASSERT(below >= 0 && below < million && above >= 0 && above < million);
        RC_ASSERT(base::round_whole(a) == static_cast<std::int64_t>(nearest(exact(a), million)));
        RC_ASSERT(base::is_whole(a) == (below == 0));
        reached("negative and whole", a < 0 && below == 0);

        const Number b = any_number();
        if (b == 0) return;
        const Number rest = base::mod(a, b);
        RC_ASSERT((b > 0 ? rest >= 0 && rest < b : rest <= 0 && rest > b));
        RC_ASSERT((exact(a) - exact(rest)) % exact(b) == 0);
        reached(rest == 0 ? "no remainder" : "signs differ", a < 0 && b > 0);
    });
}

TEST(NumberProperty, WholeNumbersConvertExactlyOrSaturate) {
    check(1000, {"too high", "too low"}, [] {
        const std::uint64_t bits = any_bits();
        const auto whole = static_cast<std::int64_t>(bits);
        RC_ASSERT(Number(bits) == saturated(bits * million));
        RC_ASSERT(Number(whole) == saturated(whole * million));
    });
}

TEST(NumberProperty, TextIsExactAndShortest) {
    check(1000, {"between -1 and 0", "the limit", "whole"}, [] {
        const Number number = any_number();
        std::string expected;
        for (Exact rest = size_of(exact(number)); rest != 0 || expected.size() < 8; rest /= 10) {
            expected.insert(0, 1, static_cast<char>('0' + rest % 10));
            if (expected.size() == 6) expected.insert(0, ".");
        }
        while (expected.back() == '0') expected.pop_back();
        if (expected.back() == '.') expected.pop_back();
        RC_ASSERT(to_string(number) == (number < 0 ? "-" + expected : expected));
        reached("between -1 and 0", number > -1 && number < 0);
        reached("the limit", number == -base::largest);
        reached("whole", number >= 10 && base::is_whole(number));
    });
}

TEST(NumberProperty, WideArithmeticIsExact) {
    check(4000, {"a carry", "saturates", "long division", "the divisor's top bit", "the greatest dividend"}, [] {
        const std::uint64_t a = any_bits();
        const std::uint64_t b = any_bits();
        const std::uint64_t divisor = std::max<std::uint64_t>(any_bits(), 1);
        const base::Wide product = base::multiply(a, b);
        RC_ASSERT(joined(product) == ExactSize{a} * b);
        RC_ASSERT(joined(product + base::Wide{a, b}) == joined(product) + joined({a, b}));
        reached("a carry", product.low + b < b);

        const base::Wide dividend{one_of({a, a % divisor, divisor - 1, divisor}), b};
        const ExactSize quotient = joined(dividend) / divisor;
        RC_ASSERT(base::divide(dividend, divisor) ==
                  static_cast<std::uint64_t>(std::min<ExactSize>(quotient, ~std::uint64_t{0})));
        reached(quotient >> 64 != 0 ? "saturates" : "long division", dividend.high != 0);
        reached("the divisor's top bit", divisor >> 63 != 0 && dividend.high != 0 && dividend.high < divisor);
        reached("the greatest dividend", dividend.high == divisor - 1 && b == ~std::uint64_t{0});
    });
}

TEST(NumberProperty, RootsAndLengthsAreCorrectlyRounded) {
    check(3000, {"a perfect square", "too high", "just fits", "just short of the limit", "short"}, [] {
        const Point vector{any_number(), one_in(3) ? 0 : any_number(), one_in(3) ? any_number() : 0};
        const Number length = base::length(vector);
        RC_ASSERT(length ==
                  saturated(nearest_root(square(exact(vector.x)) + square(exact(vector.y)) + square(exact(vector.z)))));
        reached("just short of the limit", length == micro(Number::limit - 1));
        reached("short", length < 1000 && vector.x != 0 && vector.y != 0);

        const auto root = base::sqrt(vector.x);
        RC_ASSERT(root.has_value() == (vector.x >= 0));
        if (root) RC_ASSERT(*root == saturated(nearest_root(static_cast<ExactSize>(exact(vector.x) * million))));
    });
}

TEST(NumberProperty, LogarithmsAreGoodToTheLastDecimal) {
    check(2000, {"zero", "the least", "the limit"}, [] {
        const Number value = any_number();
        const auto logarithm = base::log(value);
        RC_ASSERT(logarithm.has_value() == (value > 0));
        if (logarithm) RC_ASSERT(error_of(*logarithm, std::log(real(value))) <= 0.500001L);
        reached("zero", value == 0);
        reached("the least", value == micro(1));
        reached("the limit", value == base::largest);
    });
}

TEST(NumberProperty, PowersAreGoodToTwelveDigits) {
    check(4000, {"no answer", "saturates", "vanishes", "negative", "twelve digits", "a great exponent"}, [] {
        const Number value = one_in(4) ? 1 + micro(between(-3000, 3000)) : any_number();
        const Number exponent = one_of({any_number(), Number(between(-70, 70)), micro(between(-4'000'000, 4'000'000)),
                                        Number(between(-20'000, 20'000))});
        const auto found = base::power(value, exponent);
        const bool defined = value == 0 ? exponent >= 0 : value > 0 || base::is_whole(exponent);
        RC_ASSERT(found.has_value() == defined);
        if (!found) return reached("no answer");

        const long double limit = real(base::largest);
        const long double truth = std::clamp(std::pow(real(value), real(exponent)), -limit, limit);
        // The error of the base's logarithm is multiplied by the exponent.
        const long double part = 1e-12L * std::max(1.0L, std::abs(real(exponent)) / 1000);
        RC_ASSERT(error_of(*found, truth) <= 0.5L + std::abs(truth) * Number::scale * std::min(part, 1e-8L));
        reached("saturates", *found == base::largest);
        reached("vanishes", *found == 0 && value != 0);
        reached("negative", *found < 0 && exponent < 0);
        reached("twelve digits", truth > 1e7L && truth < limit && !base::is_whole(exponent));
        reached("a great exponent", exponent > 1000 && truth > 2 && truth < limit);
    });
}

TEST(NumberProperty, SinesAndCosinesAreGoodToTheLastDecimal) {
    check(2000, {"along an axis", "next to an axis", "the limit"}, [] {
        const Number angle = one_in(3) ? Number(90 * between(-8, 8)) + micro(between(-1, 1)) : any_number();
        const Number distance = one_in(2) ? 1 : any_number();
        const Point found = base::towards(angle, distance);
        const long double radians = real(micro(angle.millionths() % (360 * Number::scale))) * degree;
        const long double allowed = 0.5L + std::abs(real(distance)) * Number::scale * 1e-13L;
        RC_ASSERT(error_of(found.x, real(distance) * std::cos(radians)) <= allowed);
        RC_ASSERT(error_of(found.y, real(distance) * std::sin(radians)) <= allowed);
        if (base::mod(angle, 90) == 0) {
            RC_ASSERT((base::abs(found.x) + base::abs(found.y)) == base::abs(distance));
            RC_ASSERT(found.x == 0 || found.y == 0);
            reached("along an axis");
        }
        reached("next to an axis", base::mod(angle, 90) == 90 - micro(1));
        reached("the limit", distance == base::largest);
    });
}

TEST(NumberProperty, AnglesAreGoodToTheLastDecimal) {
    check(3000, {"no vector", "an axis", "a diagonal", "rounds up to a whole turn"}, [] {
        const Number x = one_in(10) ? 0 : any_number();
        const Number y = one_of({any_number(), any_number(), x, -x, x * micro(between(-3'000'000, 3'000'000))});
        const Number found = base::angle_of({x, y});
        const long double truth = std::atan2(real(y), real(x)) / degree;
        const long double error = std::abs(std::remainder(real(found) - truth, 360.0L)) * Number::scale;
        RC_ASSERT(found >= 0 && found < 360);
        RC_ASSERT(error < 1);
        if (x == 0 || y == 0 || base::abs(x) == base::abs(y)) {
            RC_ASSERT(base::mod(found, 45) == 0);
            reached(x == 0 && y == 0 ? "no vector" : x == 0 || y == 0 ? "an axis" : "a diagonal");
        }
        reached("rounds up to a whole turn", y < 0 && found == 0);
    });
}

}  // namespace
}  // namespace mobwright::property
