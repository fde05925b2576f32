#include "load/json_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace mobwright::load {
namespace {

bool is_plain(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return byte >= 0x20 && byte < 0x80 && letter != '"' && letter != '\\';
}

/// The length of the multi-byte character that begins the text, or 0 if it is malformed (RFC 3629, section 4).
std::size_t character_length(std::string_view text) {
    const auto byte = [&](std::size_t at) { return at < text.size() ? static_cast<unsigned char>(text[at]) : 0; };
    const int lead = byte(0);
    if (lead < 0xC2 || lead > 0xF4) return 0;
    const bool overlong = (lead == 0xE0 && byte(1) < 0xA0) || (lead == 0xF0 && byte(1) < 0x90);
    const bool no_character = (lead == 0xED && byte(1) > 0x9F) || (lead == 0xF4 && byte(1) > 0x8F);
    if (overlong || no_character) return 0;
    const std::size_t length = 2U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
    for (std::size_t at = 1; at < length; ++at) {
        if (byte(at) < 0x80 || byte(at) > 0xBF) return 0;
    }
    return length;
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
    } else if (const std::size_t length = character_length(text); length > 0) {
        out += text.substr(0, length);
        return length;
    } else {
        out += "\\ufffd";
    }
    return 1;
}

}  // namespace

JsonWriter& JsonWriter::value(std::string_view text) {
    token("\"");
    while (!text.empty()) {
        const auto plain = static_cast<std::size_t>(std::ranges::find_if_not(text, is_plain) - text.begin());
        text_ += text.substr(0, plain);
        text.remove_prefix(plain);
        if (!text.empty()) text.remove_prefix(escape_first(text, text_));
    }
    return append("\"");
}

JsonWriter& JsonWriter::value(double number) {
    return std::isfinite(number) ? token(fmt::format("{}", number)) : value(std::nullopt);
}

JsonWriter& JsonWriter::token(std::string_view text) {
    const char last = text_.empty() ? '\n' : text_.back();
    if (last != '\n' && last != '{' && last != '[' && last != ':') text_ += ',';
    return append(text);
}

}  // namespace mobwright::load
