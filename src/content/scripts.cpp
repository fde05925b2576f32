#include "content/scripts.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "content/compiler.hpp"
#include "content/tighten.hpp"

namespace mobwright::content {
namespace {

constexpr std::size_t longest_script = 200'000;
constexpr unsigned deepest_inference = 32;

Computed compile_node(Builder& builder, const Node& node, const Scope& scope, Type wanted, Scale scale,
                      bool force_script) {
    Compiler compiler(builder, node, scope);
    if (node.type == NodeType::text) {
        const std::vector<Statement> statements = parse_reporting(builder, node);
        if (!statements.empty()) return compiler.value(statements, wanted, scale, force_script);
        builder.error(node.span, "syntax", "this formula is empty", "write a value; the empty name is \"''\"");
        return {};
    }
    if (node.type == NodeType::number)
        return compiler.value({.form = Form::number, .number = node.number}, wanted, scale, force_script);
    if (node.type == NodeType::flag)
        return compiler.value({.form = Form::word, .text = node.flag ? "true" : "false"}, wanted, scale, force_script);
    const Name key = builder.game.symbols.find(node.key);
    const bool kept = scope.defines || builder.vars.contains(key);
    if (node.type == NodeType::list && kept) {
        builder.error(node.span, "wrong_type", "no stat or var can hold a list",
                      R"(let a rule give it, as in rule.sizes = "[1, 2]", and walk it: for size in sizes(): ...)");
        return {};
    }
    builder.error(node.span, "wrong_type", base::quoted(node.key) + " should be a formula",
                  "write a number, true, false, or an expression in double quotes");
    return {};
}

Formula formula_of(const Computed& computed) { return {computed.constant[0], computed.script, true}; }

/// Many durations are just `random(low, high)`, which needs no interpreter.
void fold_die(const Game& game, Formula& formula) {
    const Script& script = game[formula.script];
    const Instruction& first = script.code.front();
    const std::optional<Die> die = die_of(script, first);
    if (!die || script.code.back().b != first.a) return;
    formula.constant = die->low;
    formula.faces = die->faces;
}

std::optional<Modifier> compile_modifier(Builder& builder, const Node& node, const Statement& statement, Scope scope) {
    if (statement.verb != Verb::assign) {
        // The parser has reported these two.
        if (statement.verb == Verb::evaluate && statement.value.form == Form::wrong) return std::nullopt;
        if (statement.verb == Verb::let && statement.name.empty()) return std::nullopt;
        builder.error(node.span_of(statement.extent.offset, statement.extent.length), "syntax",
                      "this is not a modifier", "write 'stat = ...', 'stat += ...', 'stat -= ...' or 'stat *= ...'");
        return std::nullopt;
    }
    const Span span = node.span_of(statement.name_extent.offset, statement.name_extent.length);
    scope.defines = builder.intern(statement.name);
    if (!builder.stats.contains(scope.defines)) {
        base::Suggestion suggestion(statement.name);
        for (const auto& entry : builder.stats) suggestion.consider(builder.text(entry.first));
        builder.error(span, "unknown_name", "there is no stat " + base::quoted(statement.name),
                      builder.vars.contains(scope.defines) ? "that is a var; assign it in a hook"
                                                           : suggestion.hint("declare it under 'stats'"));
        return std::nullopt;
    }
    const Type type = type_of(builder, scope.defines, true);
    if (type != Type::number && statement.op != Op::move) {
        builder.error(span, "wrong_type", base::join({"'", statement.name, "' is ", describe(type)}), "set it with =");
        return std::nullopt;
    }
    const Scale sign{.times = statement.op == Op::subtract ? -1 : 1};
    return Modifier{builder.game[scope.defines].stat,
                    statement.op == Op::move       ? Change::set
                    : statement.op == Op::multiply ? Change::multiply
                                                   : Change::add,
                    formula_of(Compiler(builder, node, scope).value(statement.value, type, sign))};
}

}  // namespace

std::vector<Statement> parse_reporting(Builder& builder, const Node& text) {
    if (text.text.size() > longest_script) {
        builder.error(text.span, "limit", "a script may be at most 200,000 bytes long",
                      "split it into rules and states");
        return {Statement{.has_value = true}};
    }
    if (!builder.room_for_script(text)) return {Statement{.has_value = true}};
    std::vector<SyntaxError> errors;
    std::vector<Statement> statements = parse_script(text.text, errors);
    for (SyntaxError& each : errors) {
        builder.error(text.span_of(each.extent.offset, each.extent.length), "syntax", std::move(each.message),
                      std::move(each.hint));
    }
    return statements;
}

ScriptId compile_script(Builder& builder, const Node* node, const Scope& scope) {
    if (!builder.is(node, NodeType::text)) return {};
    return Compiler(builder, *node, scope).script(parse_reporting(builder, *node));
}

Computed compile_value(Builder& builder, const Node& node, const Scope& scope, Type wanted, Scale scale) {
    return compile_node(builder, node, scope, wanted, scale, false);
}

Computed compile_value(Builder& builder, const Node& text, const Expression& expression, const Scope& scope,
                       Type wanted) {
    return Compiler(builder, text, scope).value(expression, wanted, {});
}

Computed compile_query(Builder& builder, const Node& node, const Scope& scope, Type wanted) {
    return compile_node(builder, node, scope, wanted, {}, true);
}

ScriptId compile_getter(Builder& builder, const Node* node, const Scope& scope, Type wanted) {
    return node == nullptr ? ScriptId{} : compile_query(builder, *node, scope, wanted).script;
}

void read_formula(Builder& builder, Formula& into, const Node* node, const Scope& scope, Type wanted, Scale scale) {
    if (node == nullptr) return;
    into = formula_of(compile_value(builder, *node, scope, wanted, scale));
    if (into.script && builder.game[into.script].code.size() == 2) fold_die(builder.game, into);
}

void read_measure(Builder& builder, Formula& into, const Node* node, const Scope& scope) {
    read_formula(builder, into, node, scope);
    if (node != nullptr && !into.script && into.constant.number() < 0) {
        builder.error(node->span, "out_of_range", base::quoted(node->key) + " cannot be negative", "write 0 or more");
    }
}

std::vector<Modifier> compile_modifiers(Builder& builder, const Node* node, const Scope& scope) {
    std::vector<Modifier> modifiers;
    if (!builder.is(node, NodeType::text)) return modifiers;
    for (const Statement& statement : parse_reporting(builder, *node)) {
        if (const auto modifier = compile_modifier(builder, *node, statement, scope)) modifiers.push_back(*modifier);
    }
    return modifiers;
}

void check_unused_rules(Builder& builder) {
    const Scope anywhere{.label = "rule", .offers = ~unsigned{offers::ended}};
    for (auto& entry : builder.rules) {
        if (!entry.second.called) Compiler(builder, *entry.second.node, anywhere).check_rule(entry.second);
    }
}

Type type_of(Builder& builder, Name name, bool stat) {
    Declaration& declared = (stat ? builder.stats : builder.vars).find(name)->second;
    if (declared.type != Type::nothing) return declared.type;
    // A formula that comes back to itself is reported when the order of stats is found.
    declared.type = Type::unknown;
    Type type = Type::number;
    if (declared.start != nullptr && builder.muted < deepest_inference) {
        ++builder.muted;
        type = compile_value(builder, *declared.start, {.access = Access::questions}, Type::unknown).type;
        --builder.muted;
    }
    if (stat) {
        builder.game.stats[builder.game[name].stat.index].type = type == Type::flag   ? Scalar::flag
                                                                 : type == Type::name ? Scalar::name
                                                                                      : Scalar::number;
        return declared.type = type == Type::flag || type == Type::name ? type : Type::number;
    }
    builder.add_var(builder.text(name), type, declared.span);
    return declared.type = type;
}

}  // namespace mobwright::content
