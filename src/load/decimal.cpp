#include "load/decimal.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <string>

namespace mobwright::load {
namespace {

bool take(std::string_view& text, std::string_view one_of) {
    if (text.empty() || one_of.find(text.front()) == std::string_view::npos) return false;
    text.remove_prefix(1);
    return true;
}

/// Takes a sign if there is one, and says whether it was a minus.
bool take_minus(std::string_view& text) { return !take(text, "+") && take(text, "-"); }

std::string take_digits(std::string_view& text) {
    std::string digits{text.substr(0, text.find_first_not_of("0123456789_"))};
    text.remove_prefix(digits.size());
    std::erase(digits, '_');
    return digits;
}

/// The first `count` digits, with zeros after them if they are fewer, rounded by the next.
std::optional<std::int64_t> leading(std::string_view digits, std::int64_t count) {
    const auto digit = [&](std::int64_t at) {
        return at >= 0 && at < std::ssize(digits) ? digits[static_cast<std::size_t>(at)] - '0' : 0;
    };
    std::int64_t value = 0;
    for (std::int64_t at = 0; at < count && (value != 0 || at < std::ssize(digits)); ++at) {
        if (value > (Number::limit - digit(at)) / 10) return std::nullopt;
        value = value * 10 + digit(at);
    }
    if (digit(count) < 5) return value;
    return value < Number::limit ? std::optional{value + 1} : std::nullopt;
}

}  // namespace

std::optional<Number> parse_decimal(std::string_view text) {
    constexpr std::int64_t decimals = 6;
    constexpr std::int64_t beyond_any_text = std::int64_t{1} << 40;
    const bool negative = take_minus(text);
    std::string digits = take_digits(text);
    std::int64_t kept = std::ssize(digits) + decimals;
    if (take(text, ".")) digits += take_digits(text);
    if (take(text, "eE")) {
        const bool shrinks = take_minus(text);
        const std::string written = take_digits(text);
        if (written.empty()) return std::nullopt;
        std::int64_t exponent = 0;
        for (const char digit : written) exponent = std::min(exponent * 10 + (digit - '0'), beyond_any_text);
        kept += shrinks ? -exponent : exponent;
    }
    if (digits.empty() || !text.empty()) return std::nullopt;
    const auto millionths = leading(digits, kept);
    if (!millionths) return std::nullopt;
    return Number::from_millionths(negative ? -*millionths : *millionths);
}

}  // namespace mobwright::load
