#include "load/text.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/text.hpp"

namespace mobwright::load {
namespace {

constexpr std::size_t npos = std::string_view::npos;

bool is_tail(char byte) { return !base::starts_character(byte); }

/// The name of the wide encoding that the first bytes show, with or without a byte order mark; or nothing.
std::string_view wide_encoding(std::string_view bytes) {
    using namespace std::string_view_literals;
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32";
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return "UTF-16";
    if (bytes.size() < 4) return {};
    const auto zero = [&](std::size_t at) { return bytes[at] == '\0'; };
    return zero(0) != zero(1) && zero(0) == zero(2) && zero(1) == zero(3) ? "UTF-16" : "";
}

}  // namespace

std::size_t find_invalid_utf8(std::string_view bytes) {
    for (std::size_t at = 0; at < bytes.size();) {
        const std::size_t length =
            static_cast<unsigned char>(bytes[at]) < 0x80 ? 1 : base::character_length(bytes.substr(at));
        if (length == 0) return at;
        at += length;
    }
    return npos;
}

void unify_line_breaks(std::string& text) {
    std::size_t kept = text.find('\r');
    if (kept == npos) return;
    for (std::size_t at = kept; at < text.size(); ++at) {
        const bool is_return = text[at] == '\r';
        if (is_return && text[at + 1] == '\n') continue;
        text[kept++] = is_return ? '\n' : text[at];
    }
    text.resize(kept);
}

Result<Text> Text::decode(std::string bytes, std::string name) {
    const std::string remedy = "save it again with the encoding UTF-8";
    if (bytes.size() >= std::numeric_limits<std::uint32_t>::max()) {
        return Error{{Text({}, std::move(name)).error({}, "too_large", "this file is too large", "split it")}};
    }
    if (const std::string_view wide = wide_encoding(bytes); !wide.empty()) {
        const Text none({}, std::move(name));
        return Error{{none.error(none.span(0), "encoding", "this file is saved as " + std::string{wide}, remedy)}};
    }
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    unify_line_breaks(bytes);

    const std::size_t zero = bytes.find('\0');
    const std::size_t bad = std::min(zero, find_invalid_utf8(bytes));
    if (bad == npos) return Text(std::move(bytes), std::move(name));

    const Text before(bytes.substr(0, bad) + "\xEF\xBF\xBD", std::move(name));
    const content::Span span = before.span(bad, 3);
    if (bad == zero) {
        return Error{{before.error(span, "encoding", "there is a zero byte here, so this is not a text file",
                                   "if it was one, it is damaged: restore it, or " + remedy)}};
    }
    return Error{{before.error(span, "encoding", "this character is not UTF-8; the file may be Windows-1252 or Latin-1",
                               remedy)}};
}

Text::Text(std::string text, std::string name) : text_(std::move(text)), name_(std::move(name)), starts_{0} {
    for (std::uint32_t at = 0; at < text_.size(); ++at) {
        if (text_[at] == '\n') starts_.push_back(at + 1);
        if (is_tail(text_[at])) tails_.push_back({at, at - static_cast<std::uint32_t>(tails_.size()) - 1});
    }
}

std::string_view Text::line(std::uint32_t number) const {
    if (number == 0 || number > lines()) return {};
    const std::size_t end = number < lines() ? starts_[number] - 1 : text_.size();
    return view().substr(starts_[number - 1], end - starts_[number - 1]);
}

std::size_t Text::offset(std::uint32_t line, std::uint32_t column) const {
    if (line > lines()) return text_.size();
    const std::size_t start = starts_[std::max(line, 1U) - 1];
    const std::uint32_t character = characters_before(start) + std::max(column, 1U) - 1;
    const auto tails = std::ranges::lower_bound(tails_, character, {}, &Tail::character) - tails_.begin();
    return std::min(character + static_cast<std::size_t>(tails), start + this->line(line).size());
}

content::Span Text::span(std::size_t offset, std::size_t length) const {
    offset = std::min(offset, text_.size());
    const auto number = static_cast<std::uint32_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin());
    const std::size_t start = starts_[number - 1];
    const std::size_t end = offset + std::min(length, start + line(number).size() - offset);
    const std::uint32_t before = characters_before(offset);
    return {.line = number,
            .column = before - characters_before(start) + 1,
            .width = std::max(characters_before(end) - before, 1U)};
}

std::string Text::excerpt(std::uint32_t number) const {
    constexpr std::size_t longest = 1000;
    return line(number).size() <= longest ? std::string{line(number)} : std::string{};
}

Finding Text::error(content::Span span, std::string code, std::string message, std::string hint) const {
    return {.code = std::move(code),
            .message = std::move(message),
            .hint = std::move(hint),
            .file = name_,
            .line = span.line,
            .column = span.column,
            .width = span.width,
            .excerpt = excerpt(span.line)};
}

std::uint32_t Text::characters_before(std::size_t offset) const {
    const auto tails = std::ranges::lower_bound(tails_, offset, {}, &Tail::offset) - tails_.begin();
    return static_cast<std::uint32_t>(offset - static_cast<std::size_t>(tails));
}

}  // namespace mobwright::load
