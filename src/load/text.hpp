// A text file in one form, however it was saved, and the lines and columns in it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "content/source.hpp"
#include "mobwright/result.hpp"

namespace mobwright::load {

/// The offset of the first byte that is not well-formed UTF-8, or npos.
std::size_t find_invalid_utf8(std::string_view bytes);

/// Turns "\r\n" and "\r" into "\n".
void unify_line_breaks(std::string& text);

/// Well-formed UTF-8 with no byte order mark, and with "\n" for every line break.
class Text {
public:
    /// Refuses other encodings by name. `name` is what findings call the file.
    static Result<Text> decode(std::string bytes, std::string name);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::string_view view() const { return text_; }
    [[nodiscard]] std::uint32_t lines() const { return static_cast<std::uint32_t>(starts_.size()); }

    /// A line without its break, counting from 1; empty if there is no such line.
    [[nodiscard]] std::string_view line(std::uint32_t number) const;

    [[nodiscard]] std::size_t offset(std::uint32_t line, std::uint32_t column) const;

    /// Where `length` bytes from `offset` stand, as far as the end of their first line. Its `file` is 0.
    [[nodiscard]] content::Span span(std::size_t offset, std::size_t length = 0) const;

    /// The line, unless it is too long to show.
    [[nodiscard]] std::string excerpt(std::uint32_t number) const;

    [[nodiscard]] Finding error(content::Span span, std::string code, std::string message, std::string hint) const;

private:
    /// A byte that continues a character. With a list of them, no look-up walks along a line, however long.
    struct Tail {
        std::uint32_t offset = 0;
        std::uint32_t character = 0;  ///< How many characters of the whole text stand before its own.
    };

    Text(std::string text, std::string name);
    [[nodiscard]] std::uint32_t characters_before(std::size_t offset) const;

    std::string text_;
    std::string name_;
    std::vector<std::uint32_t> starts_;
    std::vector<Tail> tails_;
};

}  // namespace mobwright::load
