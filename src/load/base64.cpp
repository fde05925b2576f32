#include "load/base64.hpp"

#include <array>
#include <cstddef>

namespace mobwright::load {

std::optional<std::vector<unsigned char>> from_base64(std::string_view text) {
    constexpr std::string_view blanks = " \t\n\r";
    static constexpr auto values = [] {
        constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<int, 256> table{};
        table.fill(-1);
        for (std::size_t at = 0; at < digits.size(); ++at) {
            table[static_cast<unsigned char>(digits[at])] = static_cast<int>(at);
        }
        return table;
    }();
    std::vector<unsigned char> bytes;
    bytes.reserve(text.size() / 4 * 3);
    unsigned bits = 0;
    unsigned held = 0;
    for (const char digit : text.substr(0, text.find_last_not_of("= \t\n\r") + 1)) {
        const int value = values[static_cast<unsigned char>(digit)];
        if (value < 0) {
            if (blanks.find(digit) == std::string_view::npos) return std::nullopt;
            continue;
        }
        bits = (bits << 6U) | static_cast<unsigned>(value);
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes.push_back(static_cast<unsigned char>(bits >> held));
        }
    }
    return bytes;
}

}  // namespace mobwright::load
