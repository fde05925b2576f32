#include "base/number.hpp"

#include <cmath>
#include <string>

#include "base/wide.hpp"

namespace mobwright {

std::uint64_t base::scaled_wide(std::uint64_t a, std::uint64_t b, std::uint64_t divisor) {
    return divide(multiply(a, b) + divisor / 2, divisor);
}

Number::Number(double value) {
    const double scaled = std::round(value * scale);
    constexpr double beyond = 9223372036854775808.0;
    millionths_ = std::numeric_limits<std::int64_t>::min();  // No other way of making a Number gives this.
    if (std::isnan(scaled)) return;
    millionths_ = scaled >= beyond ? limit : scaled <= -beyond ? -limit : static_cast<std::int64_t>(scaled);
}

std::string to_string(Number number) {
    const std::uint64_t size = base::magnitude(number.millionths());
    std::string text = (number < 0 ? "-" : "") + std::to_string(size / Number::scale);
    if (const std::uint64_t fraction = size % Number::scale; fraction != 0) {
        std::string digits = std::to_string(fraction + Number::scale);
        digits.front() = '.';
        text += digits.substr(0, digits.find_last_not_of('0') + 1);
    }
    return text;
}

}  // namespace mobwright
