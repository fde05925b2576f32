#include "load/toml/lexical.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <memory>

#include "base/text.hpp"

namespace mobwright::load {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// In bytes. A column is found by counting characters from the last anchor, so a long line needs several.
constexpr std::uint32_t widest_gap = 256;

/// The one quote or the three that open a string.
std::string_view delimiter_at(std::string_view text, std::size_t offset) {
    const std::string_view three = text.substr(offset, 3);
    return three == R"(""")" || three == "'''" ? three : three.substr(0, 1);
}

struct Escape {
    std::size_t written = 2;
    std::uint32_t decoded = 1;
};

/// How much space the parser dropped after a backslash that ends a line, for the string to go on with `value`.
/// It drops Unicode's spaces too.
std::size_t dropped_space(std::string_view text, std::string_view value) {
    std::string_view rest = text;
    while (!rest.empty() && rest.front() != '\\') {
        const std::string_view next = base::first_characters(rest, 1);
        if (next.find_first_of(" \t\n") == npos && value.starts_with(next)) break;
        rest.remove_prefix(next.size());
    }
    return text.size() - rest.size();
}

/// How many bytes the escape that begins the text takes up, and how many of `value` it stands for.
Escape measure_escape(std::string_view text, std::string_view value) {
    if (text.substr(0, 2).find_first_of(" \t\n") == 1) return {1 + dropped_space(text.substr(1), value), 0};
    if (!text.starts_with("\\u") && !text.starts_with("\\U")) return {};
    const std::string_view digits = text.substr(2, text[1] == 'u' ? 4 : 8);
    std::uint32_t code = 0;
    std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), code, 16);
    return {digits.size() + 2,
            1 + std::uint32_t{code >= 0x80} + std::uint32_t{code >= 0x800} + std::uint32_t{code >= 0x10000}};
}

/// The offset of what follows the sign, the string or the comment at `at`; npos after a last comment.
std::size_t after(std::string_view text, std::size_t at) {
    if (text[at] == '"' || text[at] == '\'') return end_of_string(text, at);
    return text[at] == '#' ? text.find('\n', at) : at + 1;
}

}  // namespace

std::size_t end_of_string(std::string_view text, std::size_t offset) {
    const std::string_view delimiter = delimiter_at(text, offset);
    const bool is_long = delimiter.size() > 1;
    for (std::size_t at = offset + delimiter.size(); at < text.size(); ++at) {
        if (text[at] == '\n' && !is_long) return at;
        if (text[at] == '\\' && delimiter[0] == '"') {
            ++at;
        } else if (text.substr(at).starts_with(delimiter)) {
            // Up to two quotes of the text itself may stand right before the closing three.
            return is_long ? std::min({text.find_first_not_of(delimiter[0], at), at + 5, text.size()}) : at + 1;
        }
    }
    return text.size();
}

std::vector<content::Anchor> anchors_of(const Text& text, std::size_t offset, std::string_view value) {
    const std::string_view delimiter = delimiter_at(text.view(), offset);
    const std::string_view raw = text.view().substr(0, end_of_string(text.view(), offset) - delimiter.size());
    std::size_t at = offset + delimiter.size();
    if (at < raw.size() && raw[at] == '\n') ++at;

    std::vector<content::Anchor> anchors;
    std::uint32_t decoded = 0;
    const auto anchor = [&] {
        const content::Span span = text.span(at);
        anchors.push_back({decoded, span.line, span.column});
    };
    anchor();
    while (at < raw.size()) {
        const bool is_escape = raw[at] == '\\' && delimiter[0] == '"';
        const bool jumps = is_escape || raw[at] == '\n';
        const Escape step = is_escape ? measure_escape(raw.substr(at), value.substr(decoded)) : Escape{1, 1};
        at += step.written;
        decoded = std::min(decoded + step.decoded, static_cast<std::uint32_t>(value.size()));
        const bool is_far =
            decoded - anchors.back().offset >= widest_gap && at < raw.size() && base::starts_character(raw[at]);
        if (jumps || is_far) anchor();
    }
    return anchors;
}

std::size_t find_long_key(std::string_view text, std::size_t most) {
    std::size_t parts = 1;
    for (std::size_t at = 0; at < text.size(); at = after(text, at)) {
        const char next = text[at];
        if (next == '.' && ++parts > most) return at;
        if (next == '\n' || next == '=' || next == ',') parts = 1;
    }
    return npos;
}

Tally tally_of(std::string_view text) {
    Tally tally;
    std::size_t dots = 0;
    bool line_is_empty = true;
    bool in_heading = false;
    for (std::size_t at = 0; at < text.size(); at = after(text, at)) {
        const char next = text[at];
        if (next == ' ' || next == '\t') continue;
        if (next == '=' || next == ',' || next == '.' || next == '[') ++tally.values;
        if (next == '.') ++dots;
        if (next == '[' && line_is_empty) in_heading = true;
        if (next == '=' || (next == ']' && in_heading)) tally.tables += dots + (in_heading ? 1 : 0);
        if (next == '=' || next == ']' || next == ',' || next == '\n') {
            dots = 0;
            in_heading = false;
        }
        line_is_empty = next == '\n';
    }
    return tally;
}

}  // namespace mobwright::load
