#include <algorithm>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "content/habits.hpp"
#include "content/lexer.hpp"
#include "content/syntax.hpp"

namespace mobwright::content {
namespace {

constexpr std::uint32_t deepest_nesting = 40;
constexpr std::uint32_t deepest_expression = 120;

/// After a mistake it sees no more tokens until the line is skipped, so each rule of the grammar ends by itself.
class Parser {
public:
    Parser(std::string_view text, std::vector<SyntaxError>& errors) : tokens_(tokenize(text)), errors_(errors) {}

    std::vector<Statement> script() {
        std::vector<Statement> statements;
        while (peek().lexeme != Lexeme::text_end) lines(statements);
        return statements;
    }

    Expression heading() {
        Expression result{.form = Form::call};
        result.text = name("a name", result.text_extent);
        if (accept("(")) {
            separated(")", [&] {
                Extent extent;
                std::string label = name("a parameter", extent);
                Expression part = accept("=") ? expression() : Expression{};
                result.parts.push_back(labelled(std::move(part), std::move(label), extent));
            });
        }
        if (peek().lexeme != Lexeme::line_end) expected("nothing more");
        return failed_ ? Expression{} : result;
    }

private:
    [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
        return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
    }

    [[nodiscard]] Extent last() const { return tokens_[at_ == 0 ? 0 : at_ - 1].extent; }

    [[nodiscard]] bool sees(std::string_view text, std::size_t ahead = 0) const {
        const Token& token = peek(ahead);
        return !failed_ && (token.lexeme == Lexeme::sign || token.lexeme == Lexeme::word) && token.text == text;
    }

    [[nodiscard]] bool sees_name() const {
        return !failed_ && peek().lexeme == Lexeme::word && !is_keyword(peek().text);
    }
    [[nodiscard]] bool at_line_end() const { return peek().lexeme >= Lexeme::line_end; }

    bool accept(std::string_view text) {
        if (!sees(text)) return false;
        ++at_;
        return true;
    }

    void fail(Extent extent, std::string message, std::string hint) {
        if (!failed_) errors_.push_back({extent, std::move(message), std::move(hint)});
        failed_ = true;
    }

    /// Such a word is free to name a var or a rule, so it counts only before what could follow neither.
    [[nodiscard]] bool sees_foreign_keyword() const {
        if (!sees_name()) return false;
        const Token& next = peek(1);
        if (instead_of_keyword(peek().text).empty()) return false;
        if (next.lexeme == Lexeme::number || (next.lexeme == Lexeme::word && !is_keyword(next.text))) return true;
        int depth = 0;
        for (std::size_t ahead = 1; peek(ahead).lexeme < Lexeme::line_end; ++ahead) {
            if (sees(";", ahead) || sees("else", ahead)) break;
            if (sees("(", ahead) || sees("[", ahead)) ++depth;
            if (sees(")", ahead) || sees("]", ahead)) --depth;
            if (depth == 0 && sees(":", ahead)) return true;
        }
        return false;
    }

    void refuse_foreign_keyword() {
        fail(peek().extent, "scripts have no " + base::quoted(peek().text),
             std::string(instead_of_keyword(peek().text)));
    }

    void expected(std::string_view what, std::string_view hint = {}) {
        const Token& token = peek();
        if (token.lexeme == Lexeme::wrong) return fail(token.extent, token.text, token.hint);
        const bool after_number = at_ > 0 && tokens_[at_ - 1].lexeme == Lexeme::number;
        if (after_number && sees(",") && peek(1).lexeme == Lexeme::number) {
            return fail(token.extent, "this looks like a decimal comma", "write a point, as in 1.5");
        }
        if (after_number && (sees("s") || sees("ms") || sees("min"))) hint = "write the unit with no space, as in 2s";
        if (sees_foreign_keyword()) return refuse_foreign_keyword();
        if (sees("=")) hint = "compare with ==; only the actor's own vars and locals can be assigned";
        const std::string found = at_line_end()                    ? "the end of the line"
                                  : token.lexeme == Lexeme::number ? "a number"
                                  : token.lexeme == Lexeme::quoted ? "a quoted word"
                                                                   : base::quoted(token.text);
        fail(token.extent, base::join({"expected ", what, ", but found ", found}),
             hint.empty() ? base::join({"write ", what, " here"}) : std::string(hint));
    }

    void expect(std::string_view sign) {
        if (!accept(sign)) expected(base::quoted(sign));
    }

    std::string name(std::string_view what, Extent& extent) {
        extent = peek().extent;
        if (sees_name()) return tokens_[at_++].text;
        expected(what);
        return {};
    }

    template <class Parse>
    void nested(Parse parse) {
        if (++nesting_ > deepest_nesting) {
            fail(peek().extent, "this is nested more than 40 deep", "move a part of it into a rule");
        } else {
            parse();
        }
        --nesting_;
    }

    /// All the lines that are indented at least as far as the next one.
    void lines(std::vector<Statement>& into) {
        const std::uint32_t indent = peek().indent;
        while (peek().lexeme != Lexeme::text_end && peek().indent >= indent) {
            if (peek().indent > indent) {
                fail(peek().extent, "this line is indented further than the one above", "align the two");
            }
            line(into, indent);
            if (failed_) recover(into, indent);
        }
    }

    /// Skips the rest of a line, with its block and its `else`.
    void recover(std::vector<Statement>& into, std::uint32_t indent) {
        failed_ = false;
        do {
            while (!at_line_end()) ++at_;
            if (peek().lexeme == Lexeme::line_end) ++at_;
        } while (peek().lexeme != Lexeme::text_end && (peek().indent > indent || sees("else")));
        into.push_back({.has_value = true});
    }

    void line(std::vector<Statement>& into, std::uint32_t indent) {
        const Extent start = peek().extent;
        if (accept("if")) {
            Statement branch{.verb = Verb::branch, .extent = start, .has_value = true, .value = expression()};
            if (!sees(":")) branch.value = {};
            block(branch.body, indent);
            const bool same_line = at_ > 0 && tokens_[at_ - 1].lexeme != Lexeme::line_end;
            if (sees("else") && (same_line || peek().indent == indent)) {
                ++at_;
                sees("if") ? nested([&] { line(branch.otherwise, indent); }) : block(branch.otherwise, indent);
            }
            into.push_back(std::move(branch));
        } else if (accept("for")) {
            Statement loop{.verb = Verb::loop, .extent = start, .has_value = true};
            loop.name = name("a name", loop.name_extent);
            expect("in");
            loop.value = expression();
            block(loop.body, indent);
            into.push_back(std::move(loop));
        } else {
            simple_line(into, indent);
        }
    }

    void simple_line(std::vector<Statement>& into, std::uint32_t indent) {
        do {
            if (sees("if") || sees("for")) return nested([&] { line(into, indent); });
            into.push_back(simple());
        } while (accept(";") && !at_line_end());
        if (failed_ || (sees("else") && nesting_ > 0)) return;
        if (at_line_end()) {
            ++at_;
            return;
        }
        expected("the end of the line", "separate statements with ';' or a line break");
        // A bare value is only the start of what was meant. As a nameless local it is checked, but not called idle.
        if (into.back().verb == Verb::evaluate && into.back().value.form != Form::call) into.back().verb = Verb::let;
    }

    void block(std::vector<Statement>& into, std::uint32_t indent) {
        expect(":");
        if (failed_) return;
        if (!at_line_end()) return nested([&] { line(into, indent); });
        if (peek(1).lexeme == Lexeme::text_end || peek(1).indent <= indent) {
            return fail(last(), "nothing follows this ':'", "put a statement after it, or indent the lines below");
        }
        ++at_;
        nested([&] { lines(into); });
    }

    Statement simple() {
        Statement statement{.extent = peek().extent};
        if (sees_foreign_keyword()) refuse_foreign_keyword();
        if (accept("let")) {
            statement.verb = Verb::let;
            statement.name = name("a name", statement.name_extent);
            expect("=");
        } else if (accept("goto")) {
            statement.verb = Verb::go;
            statement.name_extent = peek().extent;
            statement.name =
                peek().lexeme == Lexeme::quoted ? tokens_[at_++].text : name("a state", statement.name_extent);
            return statement;
        } else if (accept("wait")) {
            statement.verb = Verb::wait;
        } else if (accept("return")) {
            statement.verb = Verb::give_back;
            if (at_line_end() || sees(";") || sees("else")) return statement;
        } else if (accept("cancel")) {
            statement.verb = Verb::cancel;
            return statement;
        } else if (sees_name() && (sees("=", 1) || sees("+=", 1) || sees("-=", 1) || sees("*=", 1))) {
            statement.verb = Verb::assign;
            statement.name = name("a name", statement.name_extent);
            statement.op = sees("=") ? Op::move : sees("+=") ? Op::add : sees("-=") ? Op::subtract : Op::multiply;
            ++at_;
        }
        statement.has_value = true;
        statement.value = expression();
        if (statement.verb == Verb::evaluate && statement.value.form == Form::member &&
            (sees("=") || sees("+=") || sees("-=") || sees("*="))) {
            fail(statement.value.extent, "a script can assign only its own vars, by their bare names",
                 "change another actor with damage, heal, apply or tell");
        }
        if (failed_) statement.value = {};
        return statement;
    }

    static Expression labelled(Expression part, std::string label, Extent extent) {
        part.label = std::move(label);
        part.label_extent = extent;
        return part;
    }

    void adopt(Expression& whole, Expression part) {
        whole.depth = std::max(whole.depth, part.depth + 1);
        if (whole.depth > deepest_expression) {
            fail(part.extent, "this expression is more than 120 deep", "split it with 'let'");
        }
        whole.parts.push_back(std::move(part));
    }

    template <class... Parts>
    Expression joined(Form form, Op op, Extent start, Parts... parts) {
        Expression whole{.form = form, .extent = start.through(last()), .op = op};
        (adopt(whole, std::move(parts)), ...);
        return failed_ ? Expression{} : std::move(whole);
    }

    Expression expression() {
        Expression result;
        nested([&] {
            result = binary(0);
            if (!accept("if")) return;
            const Extent start = result.extent;
            Expression condition = binary(0);
            expect("else");
            Expression otherwise = expression();
            result =
                joined(Form::choice, Op::finish, start, std::move(result), std::move(condition), std::move(otherwise));
        });
        return result;
    }

    struct Operator {
        std::string_view text;
        unsigned level;
        Form form;
        Op op = Op::finish;
        bool swapped = false;
    };

    static constexpr unsigned comparison_level = 2;
    static constexpr unsigned power_level = 5;

    [[nodiscard]] std::optional<Operator> next_operator() const {
        for (const Operator& each : {
                 Operator{"or", 0, Form::either},
                 Operator{"and", 1, Form::both},
                 Operator{"is", 2, Form::is},
                 Operator{"==", 2, Form::binary, Op::equal},
                 Operator{"!=", 2, Form::binary, Op::unequal},
                 Operator{"<", 2, Form::binary, Op::less},
                 Operator{"<=", 2, Form::binary, Op::at_most},
                 Operator{">", 2, Form::binary, Op::less, true},
                 Operator{">=", 2, Form::binary, Op::at_most, true},
                 Operator{"+", 3, Form::binary, Op::add},
                 Operator{"-", 3, Form::binary, Op::subtract},
                 Operator{"*", 4, Form::binary, Op::multiply},
                 Operator{"/", 4, Form::binary, Op::divide},
                 Operator{"^", 5, Form::binary, Op::power},
             }) {
            if (sees(each.text)) return each;
        }
        return std::nullopt;
    }

    /// Operators of this level and tighter ones.
    Expression binary(unsigned level) {
        Expression left = prefixed();
        for (auto found = next_operator(); found && found->level >= level; found = next_operator()) {
            ++at_;
            const bool negated = found->form == Form::is && accept("not");
            const Extent start = left.extent;
            Expression right;
            nested([&] { right = binary(found->level == power_level ? power_level : found->level + 1); });
            left = joined(found->form, found->op, start, std::move(left), std::move(right));
            left.swapped = found->swapped;
            if (negated) left = joined(Form::negation, Op::invert, start, std::move(left));
        }
        return left;
    }

    Expression prefixed() {
        const Extent start = peek().extent;
        const bool negation = sees("not");
        if (!accept("not") && !accept("-")) return members(atom());
        Expression operand;
        nested([&] { operand = binary(negation ? comparison_level : power_level); });
        return joined(negation ? Form::negation : Form::unary, negation ? Op::invert : Op::negate, start,
                      std::move(operand));
    }

    Expression members(Expression whole) {
        while (sees(".") || sees("[")) {
            const Extent start = whole.extent;
            if (accept("[")) {
                Expression position = expression();
                expect("]");
                whole = joined(Form::index, Op::finish, start, std::move(whole), std::move(position));
                continue;
            }
            expect(".");
            Extent extent;
            std::string field = name("a field", extent);
            whole = joined(Form::member, Op::finish, start, std::move(whole));
            whole.text = std::move(field);
            whole.text_extent = extent;
        }
        return whole;
    }

    template <class Parse>
    void separated(std::string_view closer, Parse parse) {
        while (!failed_ && !accept(closer)) {
            parse();
            if (!sees(closer) && !accept(",")) expected(base::join({"',' or '", closer, "'"}));
        }
    }

    /// A part that may, or must, have a label and this sign before it.
    void labelled_part(Expression& whole, std::string_view sign, bool required) {
        Extent extent;
        std::string label;
        if (required || (sees_name() && sees(sign, 1))) {
            label = name("a name", extent);
            expect(sign);
        }
        adopt(whole, labelled(expression(), std::move(label), extent));
    }

    Expression atom() {
        const Token& token = peek();
        Expression result{.extent = token.extent, .text = token.text, .text_extent = token.extent};
        if (!failed_ && (token.lexeme == Lexeme::number || token.lexeme == Lexeme::quoted)) {
            ++at_;
            result.form = token.lexeme == Lexeme::number ? Form::number : Form::quoted;
            result.number = token.number;
            result.unit = token.unit;
        } else if (sees_name()) {
            ++at_;
            result.form = accept("(") ? Form::call : Form::word;
            if (result.form == Form::call) separated(")", [&] { labelled_part(result, ":", false); });
        } else if (accept("(")) {
            result = expression();
            expect(")");
        } else if (accept("[")) {
            result.form = Form::list;
            separated("]", [&] { adopt(result, expression()); });
        } else if (accept("{")) {
            result.form = Form::values;
            separated("}", [&] { labelled_part(result, "=", true); });
        } else {
            expected("a value");
        }
        result.extent = token.extent.through(last());
        return failed_ ? Expression{} : std::move(result);
    }

    std::vector<Token> tokens_;
    std::vector<SyntaxError>& errors_;
    std::size_t at_ = 0;
    std::uint32_t nesting_ = 0;
    bool failed_ = false;
};

}  // namespace

std::vector<Statement> parse_script(std::string_view text, std::vector<SyntaxError>& errors) {
    return Parser(text, errors).script();
}

Expression parse_heading(std::string_view text, std::vector<SyntaxError>& errors) {
    return Parser(text, errors).heading();
}

}  // namespace mobwright::content
