// UTF-8 text: counting, comparing and suggesting.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace mobwright::base {

constexpr bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

std::size_t character_count(std::string_view text);
std::string_view first_characters(std::string_view text, std::size_t count);
bool is_utf8(std::string_view text);
/// The bytes of the character that begins the text, which is not empty; 0 if that is ill-formed (RFC 3629).
std::size_t character_length(std::string_view text);
void append_character(std::string& text, char32_t character);

/// Only A to Z change, whatever the locale.
constexpr char ascii_lower(char byte) {
    return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
}
std::string ascii_lower_case(std::string_view text);

std::string_view trimmed(std::string_view text);
/// The trimmed parts that are not empty.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(std::initializer_list<std::string_view> parts);
std::string quoted(std::string_view text);

/// The words of some speech in lower case, each between single spaces, so that one phrase can be sought in another.
/// Case is folded for Latin, Greek and Cyrillic. Scripts that use no spaces get one around each character.
std::string spoken_words(std::string_view speech);

/// Finds the candidate that a wrong name most probably meant.
class Suggestion {
public:
    explicit Suggestion(std::string_view wrong);

    void consider(std::string_view candidate);

    template <class Range>
    Suggestion& among(const Range& candidates) {
        for (const auto& candidate : candidates) consider(candidate);
        return *this;
    }

    [[nodiscard]] bool found() const { return !best_.empty(); }

    /// "did you mean 'x'?", or else the fallback.
    [[nodiscard]] std::string hint(std::string_view fallback = {}) const;

private:
    std::string wrong_;
    std::string best_;
    std::size_t edits_;
};

}  // namespace mobwright::base
