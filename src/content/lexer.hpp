#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "content/syntax.hpp"

namespace mobwright::content {

enum class Lexeme : std::uint8_t { number, quoted, word, sign, wrong, line_end, text_end };

struct Token {
    Lexeme lexeme = Lexeme::text_end;
    Extent extent{};
    std::string text{};  ///< For a wrong one, the message.
    std::string hint{};
    Number number{};
    Unit unit = Unit::none;
    std::uint32_t indent = 0;  ///< Of its line.
};

/// Every line that has a token ends in line_end, and the last token is text_end.
std::vector<Token> tokenize(std::string_view text);

}  // namespace mobwright::content
