// Checks one script and turns it into bytecode, in a single pass. Rules are compiled anew at each call, so they take
// the types of their arguments and cost no call at run time.
//
// Its parts are in compile_statements.cpp, compile_expressions.cpp, compile_words.cpp and compile_calls.cpp.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "content/emitter.hpp"
#include "content/scripts.hpp"

namespace mobwright::content {

/// The result of an expression.
struct Typed {
    Type type = Type::unknown;
    Operand at = zero;
    Type element = Type::unknown;     ///< Of a list.
    Expect names = Expect::anything;  ///< What a name is known to name.
    Name var{};                       ///< The var that it was read from.
};

class Compiler {
public:
    Compiler(Builder& builder, const Node& text, const Scope& scope);

    ScriptId script(const std::vector<Statement>& statements);
    Computed value(const Expression& expression, Type wanted, Scale scale, bool force_script = false);
    /// A script of several lines that gives its last value.
    Computed value(const std::vector<Statement>& statements, Type wanted, Scale scale, bool force_script = false);
    void check_rule(Rule& rule);

private:
    struct Local {
        std::string name;
        Typed value;
        bool assignable = false;
    };

    /// A rule that is being compiled into its caller.
    struct Inlining {
        const Rule* rule = nullptr;
        std::size_t first_local = 0;
        Operand result = 0;
        std::optional<Typed> given{};  ///< Type::nothing once two ways out disagree.
        Label exit{};
    };

    // compile_statements.cpp
    /// Gives whether it never runs past its end. In the tail of a rule, a last expression is the rule's value.
    bool block(const std::vector<Statement>& statements, bool tail);
    bool statement(const Statement& statement, bool tail);
    bool branch_statement(const Statement& statement, bool tail);
    void let(const Statement& statement);
    void assign(const Statement& statement);
    Typed assigned_value(const Statement& statement, const Typed& old, Type type);
    void assign_var(const Statement& statement, Builtin setter, VarId var, Type type);
    void loop(const Statement& statement);
    void go(const Statement& statement);
    void wait(const Statement& statement);
    void note_wait(const Expression& length);
    void give_back(const Typed& value);
    Typed inline_body(const Rule* rule, const std::vector<Statement>& body, std::vector<Local> parameters);
    Computed conclude(Typed result, Extent extent, Type wanted, Scale scale, bool force_script);
    ScriptId finish();

    // compile_expressions.cpp
    Typed evaluate(const Expression& expression);
    Typed evaluate_as(const Expression& expression, Type wanted);
    Typed convert(Typed value, Type wanted, Extent extent);
    Typed number(const Expression& expression);
    Typed binary(const Expression& expression);
    Typed arithmetic(Op op, const Typed& left, const Typed& right, Extent left_extent, Extent right_extent);
    Typed equality(const Expression& expression);
    Typed tested(const Expression& expression, Expect expect);
    Typed is(const Expression& expression);
    Typed choice(const Expression& expression);
    Typed logic(const Expression& expression);
    Typed list(const Expression& expression);
    Typed truth(const Typed& value, Extent extent);
    void jump_when(const Expression& condition, bool when, Label& to);
    Operand operate(Op op, Operand a, Operand b, Extent extent);

    // compile_words.cpp
    Typed word(const Expression& expression);
    std::optional<Typed> scope_word(const Expression& expression);
    Typed member(const Expression& expression);
    Typed indexed(const Expression& expression);
    Typed member_of(const Typed& whole, const Expression& expression);
    std::optional<Typed> field(Operand who, std::string_view text, Extent extent);
    std::optional<Typed> stat_or_var(Operand who, std::string_view text, Extent extent);
    std::optional<Typed> captured(std::string_view text, Op from, std::vector<Capture>& list, Extent extent);
    [[nodiscard]] bool has_ended(Operand who) const { return who == other_register && offered(offers::ended); }
    Typed read(Op op, const Argument& argument);
    Typed unknown_word(std::string_view text, Extent extent, bool bare);
    bool has_own(std::string_view text, Extent extent);
    [[nodiscard]] const Argument* own_argument(std::string_view text) const;
    void check_own(Name name, Extent extent);
    Local* local(std::string_view name);
    [[nodiscard]] const Argument* argument_named(std::span<const Argument> among, std::string_view text) const;

    // compile_calls.cpp
    Typed call(const Expression& expression, bool first_only = false);
    bool check_events(const Expression& type);
    Typed call_rule(Rule& rule, const Expression& expression);
    void check_constants(const Signature& signature, std::span<const Operand> operands,
                         std::span<const Expression* const> arguments);
    Typed call_builtin(const Signature& signature, const std::vector<const Expression*>& arguments);
    Typed call_pure(const Signature& signature, const std::vector<const Expression*>& arguments, Extent extent);
    std::optional<std::vector<const Expression*>> match(const Signature& signature, const Expression& call);
    Operand argument(const Parameter& parameter, const Expression& expression);
    Operand tags(const Expression& expression);
    Operand values(const Expression& expression, Builtin builtin, Name receiver);
    std::optional<Argument> value_named(const Expression& part, Builtin builtin, Name receiver);
    void check_name(const Typed& value, Expect expect, Extent extent);
    Typed near(const std::vector<const Expression*>& arguments, bool first_only);
    Typed spot(const std::vector<const Expression*>& arguments);
    Typed pick(const Expression& from);

    Typed invoke(Builtin builtin, Type result, std::initializer_list<Operand> arguments);
    bool allowed(Access needed, std::string_view what, Extent extent);
    Typed error(Extent extent, std::string code, std::string message, std::string hint);
    [[nodiscard]] Span span(Extent extent) const { return text_->span_of(extent.offset, extent.length); }
    [[nodiscard]] bool offered(unsigned word) const { return (scope_.offers & word) != 0; }
    [[nodiscard]] bool in_rule() const { return !inlinings_.empty() && inlinings_.back().rule != nullptr; }
    void note_line(Extent extent);

    Builder& builder_;
    Game& game_;
    const Scope& scope_;
    const Node* text_;
    Emitter out_;
    std::vector<Local> locals_;
    std::vector<std::string> expired_;
    std::vector<Inlining> inlinings_;
    std::vector<Jump> jumps_;
    std::vector<Wait> waits_;
    unsigned conditions_ = 0;  ///< How many conditions and loops enclose this point.
    bool may_have_left_ = false;
    std::size_t calls_ = 0;
};

}  // namespace mobwright::content
