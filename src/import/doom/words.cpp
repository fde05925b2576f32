#include "import/doom/words.hpp"

#include <algorithm>
#include <charconv>

#include "base/text.hpp"

namespace mobwright::import::doom {
namespace {

/// Keeps a byte for each character, which is all that the syntax and a Text block's lengths need.
std::string from_utf16(std::string_view bytes) {
    const std::size_t low = bytes.front() == '\xFF' ? 0 : 1;
    std::string text;
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) text += bytes[at + 1 - low] == 0 ? bytes[at + low] : '?';
    return text;
}

}  // namespace

std::string capitals(std::string_view text) {
    std::string result{text};
    for (char& letter : result) {
        if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
    }
    return result;
}

std::string printable(std::string_view text) {
    constexpr std::size_t longest = 60;
    std::string result{text.substr(0, longest)};
    std::ranges::replace(result, '\t', ' ');
    std::ranges::replace_if(result, [](char byte) { return byte < ' ' || byte > '~'; }, '?');
    return text.size() > longest ? result + "..." : result;
}

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> words;
    for (std::size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(separators, at);
        words.push_back(text.substr(at, end - at));
        at = text.find_first_not_of(separators, end);
    }
    return words;
}

std::string folded(std::string_view name) {
    std::string result = capitals(name);
    std::erase_if(result, [](char byte) { return byte == ' ' || byte == '\t'; });
    return result;
}

std::optional<std::int32_t> number_of(std::string_view word) {
    const bool negative = word.starts_with('-');
    if (negative || word.starts_with('+')) word.remove_prefix(1);
    const bool hexadecimal = word.starts_with("0x") || word.starts_with("0X");
    if (hexadecimal) word.remove_prefix(2);
    std::uint32_t value = 0;
    const auto [stop, problem] = std::from_chars(word.data(), word.data() + word.size(), value, hexadecimal ? 16 : 10);
    if (problem != std::errc{} || stop != word.data() + word.size()) return std::nullopt;
    return static_cast<std::int32_t>(negative ? 0U - value : value);
}

std::string plain_text(std::string_view bytes) {
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
    const bool wide = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    const std::string raw = wide ? from_utf16(bytes) : std::string{bytes};
    std::string text;
    for (std::size_t at = 0; at < raw.size(); ++at) {
        const char byte = raw[at];
        if (byte == '\r') {
            // A file that was converted twice ends its lines with two returns and a line feed.
            const std::string_view rest = std::string_view{raw}.substr(at + 1);
            if (!rest.starts_with('\n') && !rest.starts_with("\r\n")) text += '\n';
        } else {
            text += byte == '\0' || byte == '\x1A' || byte == '\f' ? ' ' : byte;
        }
    }
    return text;
}

std::string plain_spaces(std::string_view line) {
    const std::string_view no_break = base::is_utf8(line) ? "\xC2\xA0" : "\xA0";
    std::string text{line};
    for (std::size_t at = text.find(no_break); at != std::string::npos; at = text.find(no_break, at)) {
        text.replace(at, no_break.size(), " ");
    }
    return text;
}

}  // namespace mobwright::import::doom
