#include "content/lexer.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace mobwright::content {
namespace {

constexpr std::uint32_t tab_width = 4;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

constexpr bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}

struct Slip {
    std::string_view text;
    std::string_view message;
    std::string_view hint;
};

constexpr std::string_view straight = "write a straight quote: '";

/// What word processors and other languages put in scripts.
constexpr std::array slips{
    Slip{"\xE2\x80\x98", "this is a curly quote", straight},
    Slip{"\xE2\x80\x99", "this is a curly quote", straight},
    Slip{"\xE2\x80\x9C", "this is a curly quote", straight},
    Slip{"\xE2\x80\x9D", "this is a curly quote", straight},
    Slip{"\xE2\x80\x93", "this is a dash, not a minus", "write -"},
    Slip{"\xE2\x88\x92", "this is a typographic minus", "write -"},
    Slip{"\"", "scripts quote with single quotes", straight},
    Slip{"&&", "there is no '&&'", "write 'and'"},
    Slip{"||", "there is no '||'", "write 'or'"},
    Slip{"/=", "there is no '/='", "multiply, as in 'x *= 50%' or 'x *= 1 / y'"},
    Slip{"//", "a comment begins with '#'", "write #"},
};

constexpr std::string_view no_break_space = "\xC2\xA0";

class Lexer {
public:
    explicit Lexer(std::string_view text) : text_(text) {}

    std::vector<Token> run() && {
        while (skip_space()) {
            const std::size_t start = at_;
            Token token = next();
            token.extent = {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(at_ - start)};
            token.indent = indent_;
            tokens_.push_back(std::move(token));
        }
        end_line();
        tokens_.push_back({.extent = {static_cast<std::uint32_t>(text_.size()), 0}});
        return std::move(tokens_);
    }

private:
    [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }
    [[nodiscard]] char peek(std::size_t ahead = 0) const {
        return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
    }
    [[nodiscard]] bool line_is_empty() const { return tokens_.empty() || tokens_.back().lexeme == Lexeme::line_end; }

    [[nodiscard]] const Slip* slip() const {
        for (const Slip& each : slips) {
            if (rest().starts_with(each.text)) return &each;
        }
        return nullptr;
    }

    void end_line() {
        if (!line_is_empty()) {
            const Extent last = tokens_.back().extent;
            tokens_.push_back({.lexeme = Lexeme::line_end, .extent = {last.offset + last.length, 0}});
        }
        indent_ = 0;
    }

    bool skip_space() {
        while (at_ < text_.size()) {
            const char c = peek();
            if (c == '#') {
                at_ = std::min(text_.find('\n', at_), text_.size());
            } else if (c == '\n') {
                if (brackets_ == 0) end_line();
                ++at_;
            } else if (c == ' ' || c == '\t' || c == '\r' || rest().starts_with(no_break_space)) {
                if (line_is_empty()) indent_ += c == '\t' ? tab_width - indent_ % tab_width : 1;
                at_ += c == no_break_space.front() ? no_break_space.size() : 1;
            } else {
                return true;
            }
        }
        return false;
    }

    static Token wrong(std::string_view message, std::string_view hint) {
        return {.lexeme = Lexeme::wrong, .text = std::string(message), .hint = std::string(hint)};
    }

    Token next() {
        if (const Slip* found = slip()) {
            at_ += found->text.size();
            return wrong(found->message, found->hint);
        }
        if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return number();
        if (is_letter(peek())) return {.lexeme = Lexeme::word, .text = std::string(word())};
        if (peek() == '\'') return quoted();
        return sign();
    }

    std::string_view word() {
        const std::size_t start = at_;
        while ((is_letter(peek()) || is_digit(peek())) && slip() == nullptr && !rest().starts_with(no_break_space))
            ++at_;
        return text_.substr(start, at_ - start);
    }

    Token number() {
        Number value;
        for (; is_digit(peek()) || (peek() == '_' && is_digit(peek(1))); ++at_) {
            if (peek() != '_') value = value * 10 + (peek() - '0');
        }
        if (peek() == '.' && is_digit(peek(1))) {
            std::int64_t tenths_of_millionths = 0;
            for (std::int64_t weight = Number::scale; is_digit(peek(1)); ++at_, weight /= 10) {
                tenths_of_millionths += weight * (peek(1) - '0');
            }
            ++at_;
            value += base::micro((tenths_of_millionths + 5) / 10);
        }
        const std::string_view unit = word();
        if (value == base::largest) return wrong("this number is too large", "the most is about 9.2 million million");
        Token token{.lexeme = Lexeme::number, .number = value};
        if (unit.empty() && peek() == '%') {
            ++at_;
            token.number = value / 100;
        } else if (unit == "ms" || unit == "s" || unit == "min") {
            token.unit = unit == "ms" ? Unit::milliseconds : unit == "s" ? Unit::seconds : Unit::minutes;
        } else if (!unit.empty()) {
            return wrong("there is no unit " + base::quoted(unit), "the units are ms, s, min and %");
        }
        return token;
    }

    Token quoted() {
        Token token{.lexeme = Lexeme::quoted};
        for (++at_; at_ < text_.size() && peek() != '\n'; ++at_) {
            if (peek() == '\'' && peek(1) != '\'') {
                ++at_;
                return token;
            }
            if (peek() == '\'') ++at_;
            token.text += peek();
        }
        brackets_ = 0;
        return wrong("this quote is never closed", "end it with ', and write an apostrophe inside it as ''");
    }

    Token sign() {
        const char c = peek();
        const std::size_t length =
            std::string_view("=!<>+-*").find(c) != std::string_view::npos && peek(1) == '=' ? 2 : 1;
        at_ += length;
        if (length == 1 && std::string_view("=<>+-*/^()[]{},.:;").find(c) == std::string_view::npos) {
            const std::string_view hint = c == '!'   ? "write 'not'"
                                          : c == '%' ? "write a percentage as 25%, and a remainder as mod(a, b)"
                                                     : "remove it, or put it inside quotes";
            return wrong("this character has no meaning in a script", hint);
        }
        if (c == '(' || c == '[' || c == '{') ++brackets_;
        if ((c == ')' || c == ']' || c == '}') && brackets_ > 0) --brackets_;
        return {.lexeme = Lexeme::sign, .text = std::string(text_.substr(at_ - length, length))};
    }

    std::string_view text_;
    std::size_t at_ = 0;
    std::uint32_t indent_ = 0;
    std::uint32_t brackets_ = 0;
    std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokenize(std::string_view text) { return Lexer(text).run(); }

bool is_keyword(std::string_view word) {
    constexpr std::array<std::string_view, 13> keywords{"if",     "else",   "for", "in", "let", "goto", "wait",
                                                        "return", "cancel", "and", "or", "not", "is"};
    return std::ranges::find(keywords, word) != keywords.end();
}

bool is_bare_word(std::string_view text) {
    const std::vector<Token> tokens = tokenize(text);
    return tokens.front().lexeme == Lexeme::word && tokens.front().text == text && !is_keyword(text);
}

}  // namespace mobwright::content
