#include "json/writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace mobwright::json {
namespace {

bool is_plain(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return byte >= 0x20 && byte < 0x80 && letter != '"' && letter != '\\';
}

/// Writes the first character, which is not a plain one, and says how many bytes it took.
std::size_t escape_first(std::string_view text, std::string& out) {
    const char first = text.front();
    if (first == '"' || first == '\\') {
        out += {'\\', first};
    } else if (first == '\n') {
        out += "\\n";
    } else if (static_cast<unsigned char>(first) < 0x20) {
        out += fmt::format("\\u{:04x}", static_cast<unsigned char>(first));
    } else if (const std::size_t length = base::character_length(text); length > 0) {
        out += text.substr(0, length);
        return length;
    } else {
        out += "\\ufffd";
    }
    return 1;
}

}  // namespace

Writer& Writer::value(std::string_view text) {
    token("\"");
    while (!text.empty()) {
        const auto plain = static_cast<std::size_t>(std::ranges::find_if_not(text, is_plain) - text.begin());
        text_ += text.substr(0, plain);
        text.remove_prefix(plain);
        if (!text.empty()) text.remove_prefix(escape_first(text, text_));
    }
    return append("\"");
}

Writer& Writer::value(double number) {
    return std::isfinite(number) ? token(fmt::format("{}", number)) : value(std::nullopt);
}

Writer& Writer::token(std::string_view text) {
    const char last = text_.empty() ? '\n' : text_.back();
    if (last != '\n' && last != '{' && last != '[' && last != ':') text_ += ',';
    return append(text);
}

}  // namespace mobwright::json
