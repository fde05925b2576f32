#include "base/text.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>

namespace mobwright::base {
namespace {

constexpr char32_t invalid = 0xFFFF'FFFF;

/// Takes one character from the front.
char32_t take_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    if (lead < 0x80) return lead;
    const unsigned more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < more) return invalid;
    char32_t character = lead & (0x3FU >> more);
    for (unsigned count = 0; count < more; ++count, text.remove_prefix(1)) {
        if (starts_character(text.front())) return invalid;
        character = character << 6 | (static_cast<unsigned char>(text.front()) & 0x3FU);
    }
    const char32_t least = more == 3 ? 0x10000 : more == 2 ? 0x800 : 0x80;
    const bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    return character < least || character > 0x10FFFF || surrogate ? invalid : character;
}

constexpr bool within(char32_t character, char32_t first, char32_t last) {
    return character >= first && character <= last;
}

char32_t lower(char32_t c) {
    if (within(c, 'A', 'Z') || (within(c, 0xC0, 0xDE) && c != 0xD7)) return c + 0x20;
    if (within(c, 0x391, 0x3AB) || within(c, 0x410, 0x42F)) return c + 0x20;
    if (within(c, 0x400, 0x40F)) return c + 0x50;
    if (within(c, 0x100, 0x12F) || within(c, 0x132, 0x137) || within(c, 0x14A, 0x177)) return c | 1U;
    if (within(c, 0x139, 0x148) || within(c, 0x179, 0x17E)) return c + (c & 1U);
    return c == 0x3C2 ? 0x3C3 : c;
}

bool separates_words(char32_t c) {
    if (c < 0x80) return !within(c, 'a', 'z') && !within(c, '0', '9');
    return c == invalid || c < 0xC0 || within(c, 0x2000, 0x206F) || within(c, 0x3000, 0x3003) ||
           within(c, 0xFF01, 0xFF0F) || within(c, 0xFF1A, 0xFF20);
}

bool stands_alone(char32_t c) { return within(c, 0x0E00, 0x0EFF) || within(c, 0x2E80, 0x9FFF); }

std::string lower_case(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        if (const char32_t character = take_character(text); character != invalid)
            append_character(result, lower(character));
    }
    return result;
}

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edits_between(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> old(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (std::size_t i = 1; i <= a.size(); ++i) {
        std::swap(older, old);
        std::swap(old, row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            if (swapped) row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

}  // namespace

std::size_t character_length(std::string_view text) {
    std::string_view rest = text;
    return take_character(rest) == invalid ? 0 : text.size() - rest.size();
}

void append_character(std::string& text, char32_t character) {
    const unsigned more = character >= 0x10000 ? 3 : character >= 0x800 ? 2 : character >= 0x80 ? 1 : 0;
    text += static_cast<char>(more == 0 ? character : (0xFF80U >> more & 0xFFU) | character >> (6 * more));
    for (unsigned rest = more; rest-- > 0;) text += static_cast<char>(0x80U | (character >> (6 * rest) & 0x3FU));
}

std::string ascii_lower_case(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), ascii_lower);
    return result;
}

std::size_t character_count(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

std::string_view first_characters(std::string_view text, std::size_t count) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (starts_character(text[at]) && count-- == 0) return text.substr(0, at);
    }
    return text;
}

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        if (take_character(text) == invalid) return false;
    }
    return true;
}

std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find(separator), text.size());
        if (const std::string_view part = trimmed(text.substr(0, end)); !part.empty()) parts.push_back(part);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return parts;
}

std::string join(std::initializer_list<std::string_view> parts) {
    std::string text;
    for (const std::string_view part : parts) text += part;
    return text;
}

std::string quoted(std::string_view text) { return join({"'", text, "'"}); }

std::string spoken_words(std::string_view speech) {
    std::string words = " ";
    const auto end_word = [&] {
        if (words.back() != ' ') words += ' ';
    };
    while (!speech.empty()) {
        const char32_t character = lower(take_character(speech));
        if (separates_words(character) || stands_alone(character)) end_word();
        if (!separates_words(character)) append_character(words, character);
        if (stands_alone(character)) end_word();
    }
    end_word();
    return words;
}

Suggestion::Suggestion(std::string_view wrong)
    : wrong_(lower_case(first_characters(wrong, 64))), edits_(std::min<std::size_t>((wrong_.size() + 1) / 3, 3) + 1) {}

void Suggestion::consider(std::string_view candidate) {
    if (std::max(candidate.size(), wrong_.size()) - std::min(candidate.size(), wrong_.size()) >= edits_) return;
    if (const std::size_t edits = edits_between(wrong_, lower_case(candidate)); edits < edits_) {
        edits_ = edits;
        best_ = candidate;
    }
}

std::string Suggestion::hint(std::string_view fallback) const {
    if (!found()) return std::string(fallback);
    return "did you mean " + base::quoted(best_) + (edits_ == 0 ? "? Names keep their case" : "?");
}

}  // namespace mobwright::base
