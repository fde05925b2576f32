// The script language's grammar: text in, a tree out.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "content/script.hpp"

namespace mobwright::content {

/// Bytes of a script's text.
struct Extent {
    std::uint32_t offset = 0;
    std::uint32_t length = 0;

    [[nodiscard]] Extent through(Extent last) const { return {offset, last.offset + last.length - offset}; }
};

struct SyntaxError {
    Extent extent;
    std::string message;
    std::string hint;
};

enum class Unit : std::uint8_t { none, milliseconds, seconds, minutes };

enum class Form : std::uint8_t {
    wrong,  ///< It did not parse, and that has been reported.
    number,
    quoted,
    word,
    member,  ///< parts[0].text
    index,   ///< parts[0][parts[1]]
    call,    ///< text(parts), of which the options have labels
    list,
    values,  ///< { label = part, ... }
    choice,  ///< parts[0] if parts[1] else parts[2]
    both,
    either,
    negation,
    is,
    unary,   ///< op parts[0]
    binary,  ///< parts[0] op parts[1]
};

struct Expression {
    Form form = Form::wrong;
    Extent extent{};
    std::string text{};
    Extent text_extent{};
    Number number{};
    Unit unit = Unit::none;
    Op op = Op::finish;
    bool swapped = false;  ///< `a > b` is `b < a`, with a computed first.
    std::string label{};
    Extent label_extent{};
    std::uint32_t depth = 1;
    std::vector<Expression> parts{};

    [[nodiscard]] bool is_word(std::string_view word) const { return form == Form::word && text == word; }
};

enum class Verb : std::uint8_t { evaluate, let, assign, branch, loop, go, wait, give_back, cancel };

struct Statement {
    Verb verb = Verb::evaluate;
    Extent extent{};
    std::string name{};
    Extent name_extent{};
    Op op = Op::move;  ///< Of an assignment: move, add, subtract or multiply.
    bool has_value = false;
    Expression value{};
    std::vector<Statement> body{};
    std::vector<Statement> otherwise{};
};

/// Parses all that it can, and reports one mistake for each line that has any.
std::vector<Statement> parse_script(std::string_view text, std::vector<SyntaxError>& errors);

/// `name(a, b = 1)`, as the key of a rule or a message has it. Each part has a label, and is its default if it has one.
Expression parse_heading(std::string_view text, std::vector<SyntaxError>& errors);

bool is_keyword(std::string_view word);
/// Whether a script could write this as a bare word.
bool is_bare_word(std::string_view text);

}  // namespace mobwright::content
