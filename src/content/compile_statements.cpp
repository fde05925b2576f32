#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "content/compiler.hpp"

namespace mobwright::content {
namespace {

bool storable(Type type) { return type >= Type::number && type <= Type::place; }

bool does_nothing(const Expression& expression) {
    if (expression.form == Form::call || expression.form == Form::wrong) return false;
    return std::ranges::all_of(expression.parts, does_nothing);
}

bool holds_goto(const Statement& statement) {
    return statement.verb == Verb::go || std::ranges::any_of(statement.body, holds_goto) ||
           std::ranges::any_of(statement.otherwise, holds_goto);
}

/// Whether it reads as a loop that tests at its end.
bool ends_in_test(const std::vector<Statement>& state) {
    return std::ranges::find(state, Verb::wait, &Statement::verb) != state.end() && state.back().verb == Verb::branch &&
           holds_goto(state.back());
}

}  // namespace

Compiler::Compiler(Builder& builder, const Node& text, const Scope& scope)
    : builder_(builder), game_(builder.game), scope_(scope), text_(&text) {
    note_line({});
}

void Compiler::note_line(Extent extent) {
    // Not from span(), which counts the characters of the line for every statement on it.
    const auto next = std::ranges::upper_bound(text_->anchors, extent.offset, {}, &Anchor::offset);
    out_.line.file = text_->span.file;
    out_.line.number = next == text_->anchors.begin() ? text_->span.line : (next - 1)->line;
}

Typed Compiler::error(Extent extent, std::string code, std::string message, std::string hint) {
    builder_.error(span(extent), std::move(code), std::move(message), std::move(hint));
    return {};
}

bool Compiler::allowed(Access needed, std::string_view what, Extent extent) {
    if (needed <= scope_.access) return true;
    constexpr std::array<std::string_view, 3> reasons{
        "write a value that is known before the game runs",
        "a stat, bound or modifier may read only the actor's own stats and vars",
        "a formula or condition only asks; act in a hook, a state or 'do'"};
    error(extent, "not_allowed", base::join({"'", what, "' cannot be used in ", scope_.label}),
          std::string(reasons[static_cast<unsigned>(scope_.access)]));
    return false;
}

ScriptId Compiler::finish() {
    if (out_.overflowed()) error({}, "limit", "this script is too long, with the rules that it calls", "split it up");
    if (builder_.muted > 0) return {0};
    out_.script().label = scope_.label;
    out_.script().acts = scope_.access == Access::actions;
    out_.script().pure = scope_.access <= Access::own_values;
    game_.scripts.push_back(std::move(out_.script()));
    builder_.jumps.push_back(std::move(jumps_));
    const ScriptId id{static_cast<std::uint32_t>(game_.scripts.size() - 1)};
    for (Wait& each : waits_) each.state = id;
    game_.waits.insert(game_.waits.end(), waits_.begin(), waits_.end());
    return id;
}

ScriptId Compiler::script(const std::vector<Statement>& statements) {
    if (!block(statements, false) && scope_.is_state && ends_in_test(statements)) {
        builder_.warning(span(statements.back().extent), "state_stops",
                         "unless this goes to another state, the actor rests here: the state does not repeat",
                         "to repeat, move this above the 'wait', or end with a 'goto'; to rest, end with 'wait never'");
    }
    if (!statements.empty() && statements.back().verb == Verb::wait && out_.script().steps.size() > 1) {
        out_.script().steps.pop_back();
    }
    out_.emit(Op::finish, 0, zero);
    return finish();
}

Computed Compiler::value(const Expression& expression, Type wanted, Scale scale, bool force_script) {
    return conclude(evaluate(expression), expression.extent, wanted, scale, force_script);
}

Computed Compiler::value(const std::vector<Statement>& statements, Type wanted, Scale scale, bool force_script) {
    const Extent whole{0, static_cast<std::uint32_t>(text_->text.size())};
    const bool single = statements.size() == 1 && statements.front().verb == Verb::evaluate;
    return conclude(inline_body(nullptr, statements, {}), single ? statements.front().value.extent : whole, wanted,
                    scale, force_script);
}

Computed Compiler::conclude(Typed result, Extent extent, Type wanted, Scale scale, bool force_script) {
    if (wanted == Type::flag && result.type != Type::number) result = truth(result, extent);
    if (wanted != Type::unknown) result = convert(result, wanted, extent);
    if (result.type != Type::unknown && !storable(result.type)) {
        result =
            error(extent, "wrong_type", base::join({"this gives ", describe(result.type), ", which cannot be kept"}),
                  result.type == Type::list ? "take its .first, its .last or its .count"
                                            : "give a number, a flag, a time, a name, an actor or a place");
    }
    if (scale.times != 1) result.at = operate(Op::multiply, result.at, out_.constant(scale.times), extent);
    if (scale.over != 1) result.at = operate(Op::divide, result.at, out_.constant(scale.over), extent);
    Computed computed{.type = result.type};
    if (result.type == Type::unknown) return computed;
    if (is_constant(result.at) && out_.here() == 0 && !force_script) {
        for (unsigned part = 0; part < width_of(result.type); ++part) {
            computed.constant[part] = out_.value_of(plus(result.at, part));
        }
        return computed;
    }
    if (scope_.access == Access::constant) {
        error(extent, "not_allowed", scope_.label + " must be constant",
              "write a value that is known before the game runs");
        return {};
    }
    out_.emit(Op::finish, 0, result.at);
    computed.script = finish();
    return computed;
}

void Compiler::check_rule(Rule& rule) {
    std::vector<Local> parameters;
    parameters.reserve(rule.parameters.size());
    for (const std::string& name : rule.parameters) parameters.push_back({name, {.at = out_.take(place_width)}});
    inline_body(&rule, rule.body, std::move(parameters));
}

Typed Compiler::inline_body(const Rule* rule, const std::vector<Statement>& body, std::vector<Local> parameters) {
    const Node* caller = std::exchange(text_, rule != nullptr ? rule->node : text_);
    const Line line = out_.line;
    if (rule != nullptr) out_.enter(rule->index);
    inlinings_.push_back({.rule = rule, .first_local = locals_.size()});
    locals_.insert(locals_.end(), parameters.begin(), parameters.end());
    Typed result;
    if (body.size() == 1 && body.front().verb == Verb::evaluate) {
        note_line(body.front().extent);
        result = evaluate(body.front().value);
    } else {
        inlinings_.back().result = out_.take(place_width);
        if (!block(body, true)) give_back({.type = Type::nothing});
        out_.bind(inlinings_.back().exit);
        result = inlinings_.back().given.value_or(Typed{.type = Type::nothing});
        result.at = inlinings_.back().result;
    }
    locals_.resize(inlinings_.back().first_local);
    inlinings_.pop_back();
    text_ = caller;
    out_.line = line;
    return result;
}

void Compiler::give_back(const Typed& value) {
    Inlining& inlining = inlinings_.back();
    if (!inlining.given || value.type == Type::unknown) {
        inlining.given = Typed{.type = value.type, .element = value.element};
    } else if (inlining.given->type != value.type && inlining.given->type != Type::unknown) {
        inlining.given->type = Type::nothing;
    }
    if (value.type != Type::nothing) out_.copy(inlining.result, value.at, width_of(value.type));
    out_.jump(Op::jump, inlining.exit);
}

bool Compiler::block(const std::vector<Statement>& statements, bool tail) {
    const std::size_t locals = locals_.size();
    const Operand mark = out_.mark();
    bool leaves = false;
    for (const Statement& each : statements) {
        if (leaves)
            builder_.warning(span(each.extent), "unreachable_code", "this can never run",
                             "remove it, or what ends the script above");
        leaves = statement(each, tail && &each == &statements.back());
    }
    locals_.resize(std::min(locals, locals_.size()));
    out_.release(mark);
    return leaves;
}

bool Compiler::statement(const Statement& statement, bool tail) {
    note_line(statement.extent);
    const Operand mark = out_.mark();
    bool leaves = false;
    switch (statement.verb) {
        case Verb::let: let(statement); return false;
        case Verb::assign: assign(statement); break;
        case Verb::branch: leaves = branch_statement(statement, tail); break;
        case Verb::loop: loop(statement); break;
        case Verb::wait: wait(statement); return false;
        case Verb::go: go(statement); return true;
        case Verb::cancel:
            if (!offered(offers::cancel))
                error(statement.extent, "not_allowed", "there is nothing to cancel here",
                      "only a 'before' hook can cancel");
            out_.emit(Op::cancel);
            return true;
        case Verb::give_back:
            may_have_left_ = may_have_left_ || conditions_ > 0;
            leaves = true;
            if (!inlinings_.empty()) {
                give_back(statement.has_value ? evaluate(statement.value) : Typed{.type = Type::nothing});
            } else if (scope_.is_state || statement.has_value) {
                error(statement.extent, "not_allowed",
                      scope_.is_state ? "a state cannot return" : "only a rule returns a value",
                      scope_.is_state ? "use 'goto', or put the rest under an 'if'" : "write 'return' alone");
            } else {
                out_.emit(Op::finish, 0, zero);
            }
            break;
        case Verb::evaluate: {
            const Typed value = evaluate(statement.value);
            leaves = tail;
            if (tail) give_back(value);
            if (!tail && value.type != Type::unknown && does_nothing(statement.value)) {
                error(statement.value.extent, "no_effect", "this does nothing", "assign with =, or call a function");
            }
        }
    }
    out_.release(mark);
    return leaves;
}

bool Compiler::branch_statement(const Statement& statement, bool tail) {
    Label otherwise;
    Label end;
    jump_when(statement.value, false, otherwise);
    ++conditions_;
    const bool first_leaves = block(statement.body, tail);
    if (!statement.otherwise.empty() && !first_leaves) out_.jump(Op::jump, end);
    out_.bind(otherwise);
    const bool second_leaves = block(statement.otherwise, tail);
    --conditions_;
    out_.bind(end);
    return first_leaves && second_leaves;
}

void Compiler::let(const Statement& statement) {
    const Operand mark = out_.mark();
    Typed value = evaluate(statement.value);
    if (value.type == Type::nothing) value = convert(value, Type::number, statement.value.extent);
    // A place that has just been computed stays where it is, if that wastes little.
    const bool stays = value.type == Type::place && use_of(value.at, mark) == spent && value.at < mark + place_width;
    out_.release(stays ? value.at : mark);
    const Operand home = out_.take(value.type == Type::unknown ? place_width : width_of(value.type));
    out_.take_over(home, value.at, width_of(value.type), mark);
    locals_.push_back({statement.name, {value.type, home, value.element, value.names}, true});
}

Typed Compiler::assigned_value(const Statement& statement, const Typed& old, Type type) {
    const Extent extent = statement.value.extent;
    Typed value = evaluate(statement.value);
    if (statement.op != Op::move) value = arithmetic(statement.op, old, value, statement.name_extent, extent);
    if (type == Type::number && value.type == Type::time) {
        return error(extent, "wrong_type", base::quoted(statement.name) + " holds a number, and this is a time",
                     "start it at \"now\", so that it is kept as a time");
    }
    return convert(value, type, extent);
}

void Compiler::assign_var(const Statement& statement, Builtin setter, VarId var, Type type) {
    const Expression name{.form = Form::word, .extent = statement.name_extent, .text = statement.name};
    const Typed value = assigned_value(statement, statement.op == Op::move ? Typed{} : word(name), type);
    if (value.type == Type::unknown || type == Type::unknown) return;
    if (type == Type::name && is_constant(value.at)) {
        builder_.assigned_words.push_back(
            {out_.value_of(value.at).name(), span(statement.value.extent), game_[var].name});
    }
    for (unsigned part = 0; part < width_of(type); ++part) {
        invoke(setter, Type::nothing, {out_.constant(Word::raw(part_of(var, part).index)), plus(value.at, part)});
    }
}

void Compiler::assign(const Statement& statement) {
    const std::string& text = statement.name;
    const Name name = game_.symbols.find(text);
    const auto refuse = [&](std::string_view why, std::string hint) {
        error(statement.name_extent, "not_assignable", base::join({"'", text, "' ", why}), std::move(hint));
        evaluate(statement.value);
    };
    if (const Local* found = local(text)) {
        if (!found->assignable) return refuse("cannot be assigned", "copy it with 'let' first");
        const Typed old = found->value;
        const Operand mark = out_.mark();
        const Typed value = assigned_value(statement, old, old.type);
        if (old.type == Type::list && value.type == Type::list)
            convert({value.element}, old.element, statement.value.extent);
        return out_.take_over(old.at, value.at, width_of(value.type), mark);
    }
    if (own_argument(text) != nullptr) return refuse("is an argument", "copy it with 'let' first");
    if (!allowed(Access::actions, text + " =", statement.name_extent)) return;
    if (text == "amount" && offered(offers::amount)) {
        if (!offered(offers::new_amount)) return refuse("is settled by now", "change it in a 'before' hook");
        return out_.copy(amount_register, assigned_value(statement, {Type::number, amount_register}, Type::number).at);
    }
    if (const Argument* own = scope_.effect != nullptr ? argument_named(scope_.effect->arguments, text) : nullptr) {
        return assign_var(statement, Builtin::set_effect_var, own->var, own->type);
    }
    if (text == "target") return assign_var(statement, Builtin::set_var, vars::target, Type::actor);
    if (text == "facing") return assign_var(statement, Builtin::set_var, vars::facing, Type::number);
    if (const auto found = builder_.vars.find(name); found != builder_.vars.end() && found->second.of_actors) {
        check_own(name, statement.name_extent);
        const Type type = type_of(builder_, name, false);
        return assign_var(statement, Builtin::set_var, game_[name].var, type);
    }
    if (builder_.stats.contains(name))
        return refuse("is a stat", "change it with an effect's 'modify', or make it a var");
    if (text == "home") {
        invoke(Builtin::set_home, Type::nothing, {assigned_value(statement, {}, Type::place).at});
    } else if (word({.form = Form::word, .extent = statement.name_extent, .text = text}).type != Type::unknown) {
        refuse("cannot be assigned", text == "at"      ? "use place() or step()"
                                     : text == "state" ? "use 'goto'"
                                                       : "keep a var of your own");
    }
}

void Compiler::loop(const Statement& statement) {
    const Typed over = evaluate_as(statement.value, Type::list);
    const Operand rest = out_.take();
    const Operand each = out_.take(place_width);
    out_.copy(rest, over.at);
    const std::uint16_t top = out_.here();
    Label end;
    out_.jump(Op::next, end, each, rest);
    locals_.push_back({statement.name, {over.element, each}});
    ++conditions_;
    block(statement.body, false);
    --conditions_;
    locals_.pop_back();
    out_.emit(Op::jump, 0, 0, top);
    out_.bind(end);
}

void Compiler::go(const Statement& statement) {
    if (statement.name.empty() || !allowed(Access::actions, "goto", statement.extent)) return;
    const Name name = builder_.intern(statement.name);
    if (!builder_.expect(name, Expect::state, span(statement.name_extent))) return;
    if (scope_.kind != nullptr && !in_rule() && name != words::idle && !scope_.kind->states.contains(name)) {
        error(statement.name_extent, "unknown_name",
              base::join({"'", builder_.text(scope_.kind->name), "' has no state '", statement.name, "'"}),
              "add it to the kind's states");
    }
    const bool certain = conditions_ == 0 && !may_have_left_ && out_.script().steps.size() == 1;
    jumps_.push_back({game_[name].state, certain, span(statement.extent.through(statement.name_extent))});
    may_have_left_ = true;
    out_.emit(Op::go, 0, 0, game_[name].state.index);
}

void Compiler::note_wait(const Expression& length) {
    const Scope pure{.label = scope_.label, .access = Access::own_values, .tentative = true};
    const std::size_t before = builder_.dropped;
    ++builder_.muted;
    Compiler(builder_, *text_, pure).value(length, Type::number, {});
    --builder_.muted;
    if (builder_.dropped != before) return;
    const Computed computed = Compiler(builder_, *text_, pure).value(length, Type::number, {});
    waits_.push_back({{},
                      {computed.constant[0], computed.script, true},
                      finding_at(builder_.source, span(length.extent), "short_wait", "")});
}

void Compiler::wait(const Statement& statement) {
    const Typed duration = evaluate(statement.value);
    if (duration.type == Type::time) {
        error(statement.value.extent, "wrong_type", "'wait' takes a duration, not a time", "subtract 'now' from it");
    }
    convert(duration, Type::number, statement.value.extent);
    if (!scope_.is_state || !inlinings_.empty()) {
        error(statement.extent, "not_allowed", "only a state can wait",
              "'goto' a state that waits, or set a timer with tell(self, 'name', after: 1s)");
    } else if (conditions_ > 0) {
        const bool in_loop = std::ranges::find(locals_, false, &Local::assignable) != locals_.end();
        error(statement.extent, "not_allowed", "a 'wait' cannot stand inside an 'if' or a 'for'",
              in_loop ? "count in a var, in a state of two lines: 'if left == 0: goto done', then 'left -= 1; wait 1s'"
                      : "'goto' a state that waits, or write 'wait 1s if ... else 2s'");
    } else {
        note_wait(statement.value);
        out_.emit(Op::wait, 0, duration.at);
        out_.script().steps.push_back(out_.here());
        for (Local& each : locals_) expired_.push_back(std::move(each.name));
        locals_.clear();
        out_.release(first_free_register);
    }
}

}  // namespace mobwright::content
