// Compiles the scripts and formulas of a game.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "content/builder.hpp"

namespace mobwright::content {

/// Where a script stands, which decides the words that it may use.
struct Scope {
    std::string label{};
    Access access = Access::actions;
    unsigned offers = 0;
    bool is_state = false;
    const Definition* kind = nullptr;  ///< When set, a bare stat, var or state must be one of its family's.
    const Definition* effect = nullptr;
    std::span<const Argument> arguments{};
    Name defines{};          ///< The stat or var whose formula this is.
    bool tentative = false;  ///< It is compiled to be checked before play, so it may read no var.

    [[nodiscard]] Scope at(std::string_view key, Access allowed, unsigned offered = 0) const {
        Scope inner = *this;
        inner.label += "." + std::string(key);
        inner.access = allowed;
        inner.offers = offered;
        return inner;
    }
};

/// A factor that is applied to a formula's value.
struct Scale {
    Number times = 1;
    Number over = 1;
};

struct Computed {
    Type type = Type::unknown;
    std::array<Word, place_width> constant{};
    ScriptId script{};  ///< None when it is constant.
};

ScriptId compile_script(Builder& builder, const Node* node, const Scope& scope);

/// With Type::unknown, any type that a var can hold will do.
Computed compile_value(Builder& builder, const Node& node, const Scope& scope, Type wanted, Scale scale = {});
Computed compile_value(Builder& builder, const Node& text, const Expression& expression, const Scope& scope,
                       Type wanted);

/// These give a script, even for a value that is constant.
Computed compile_query(Builder& builder, const Node& node, const Scope& scope, Type wanted);
ScriptId compile_getter(Builder& builder, const Node* node, const Scope& scope, Type wanted);

/// Leaves `into` as it is when there is no node.
void read_formula(Builder& builder, Formula& into, const Node* node, const Scope& scope, Type wanted = Type::number,
                  Scale scale = {});

/// For a duration or a distance, which cannot be negative.
void read_measure(Builder& builder, Formula& into, const Node* node, const Scope& scope);

std::vector<Modifier> compile_modifiers(Builder& builder, const Node* node, const Scope& scope);

/// Checks the rules that no script has called, as far as that can be done without their arguments.
void check_unused_rules(Builder& builder);

std::vector<Statement> parse_reporting(Builder& builder, const Node& text);

/// The type of a stat or var, which is found from its first declaration when it is first needed.
Type type_of(Builder& builder, Name name, bool stat);

}  // namespace mobwright::content
