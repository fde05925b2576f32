#include "cli/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <utility>

#include "base/text.hpp"
#include "cli/wording.hpp"

namespace mobwright::cli {
namespace {

constexpr std::string_view replacement = "\xEF\xBF\xBD";

/// ECMA-48's parameters of "select graphic rendition".
std::string_view rendition_of(Ink ink) {
    switch (ink) {
        case Ink::strong: return "1";
        case Ink::good: return "32";
        case Ink::bad: return "1;31";
        case Ink::doubtful: return "1;33";
        case Ink::pointer: return "1;36";
        case Ink::plain: break;
    }
    return "0";
}

/// Appends the words, with `instead(character)` for each that is a control character or is not UTF-8.
void append_tamed(std::string& out, std::string_view words, const auto& instead) {
    const auto is_ordinary = [](char byte) { return (byte >= ' ' && byte <= '~') || byte == '\n' || byte == '\t'; };
    while (true) {
        const auto ordinary = static_cast<std::size_t>(std::ranges::find_if_not(words, is_ordinary) - words.begin());
        out += words.substr(0, ordinary);
        words.remove_prefix(ordinary);
        if (words.empty()) return;
        const auto lead = static_cast<unsigned char>(words.front());
        const std::string_view character = lead < 0xC0 ? words.substr(0, 1) : base::first_characters(words, 1);
        const bool sound = lead >= 0xC0 && base::is_utf8(character);
        const bool control = sound && lead == 0xC2 && static_cast<unsigned char>(character[1]) < 0xA0;
        out += sound && !control ? std::string{character} : instead(character);
        words.remove_prefix(character.size());
    }
}

}  // namespace

Text::Text(std::string words, Ink ink) {
    if (!words.empty()) stretches_.push_back({std::move(words), ink});
}

Text& Text::operator+=(Text more) {
    std::ranges::move(more.stretches_, std::back_inserter(stretches_));
    return *this;
}

std::string Text::for_people(bool coloured) const {
    std::string out;
    for (const auto& [words, ink] : stretches_) {
        const bool inked = coloured && ink != Ink::plain;
        if (inked) out += fmt::format("\x1B[{}m", rendition_of(ink));
        append_tamed(out, words, [](std::string_view /*character*/) { return std::string{replacement}; });
        if (inked) out += "\x1B[0m";
    }
    return out;
}

std::string Text::for_programs() const {
    std::string out;
    for (const Stretch& stretch : stretches_) {
        // Below U+00A0, a character's last byte is its code.
        append_tamed(out, stretch.words, [](std::string_view character) {
            return fmt::format("\\u{:04x}", static_cast<unsigned char>(character.back()));
        });
    }
    return out;
}

Text text_of(Finding finding) {
    for (std::string* part : {&finding.file, &finding.message, &finding.hint}) *part = printable(*part);
    const std::string whole = to_string(finding);
    const bool error = finding.severity == Severity::error;
    const std::string label = error ? "error:" : "warning:";
    const std::size_t line_end = whole.find('\n');
    const std::size_t place_size = line_end - finding.message.size() - 1 - label.size();
    const Text head = Text{whole.substr(0, place_size), Ink::strong} + Text{label, error ? Ink::bad : Ink::doubtful} +
                      (" " + finding.message);

    // The last line has the marks under the excerpt, or else the word "hint:".
    const std::string rest = whole.substr(line_end);
    if (rest.size() == 1) return head + rest;
    const std::size_t mark = rest.find_first_not_of(" \t", rest.rfind('\n', rest.size() - 2) + 1);
    const std::size_t mark_end = rest.find_first_of(" \n", mark);
    return head + rest.substr(0, mark) + Text{rest.substr(mark, mark_end - mark), Ink::pointer} + rest.substr(mark_end);
}

}  // namespace mobwright::cli
