// Text for people. Its colours are kept beside its words, so that no word from a file can pass for one.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "mobwright/result.hpp"

namespace mobwright::cli {

enum class Ink : std::uint8_t { plain, strong, good, bad, doubtful, pointer };

class Text {
public:
    Text() = default;
    Text(std::string words, Ink ink = Ink::plain);

    Text& operator+=(Text more);
    friend Text operator+(Text first, Text second) { return std::move(first += std::move(second)); }

    /// Each control character but the line feed and the tab, and each byte that is not UTF-8, becomes U+FFFD.
    [[nodiscard]] std::string for_people(bool coloured) const;

    /// For words that are JSON. The control characters that JSON allows in a string are escaped too.
    [[nodiscard]] std::string for_programs() const;

private:
    struct Stretch {
        std::string words;
        Ink ink;
    };

    std::vector<Stretch> stretches_;
};

/// As to_string(finding), in colour.
Text text_of(Finding finding);

}  // namespace mobwright::cli
