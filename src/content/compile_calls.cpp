#include <algorithm>
#include <utility>

#include "base/events.hpp"
#include "base/text.hpp"
#include "content/compiler.hpp"
#include "content/habits.hpp"
#include "mobwright/events.hpp"

namespace mobwright::content {
namespace {

constexpr std::size_t deepest_rules = 16;
constexpr std::size_t most_rule_calls = 20'000;

bool is_option(const Parameter& parameter) { return parameter.need >= Need::option; }

std::string usage(const Signature& signature) {
    std::string text = base::join({"write ", signature.name, "("});
    for (const Parameter& parameter : signature.parameters) {
        if (text.back() != '(') text += ", ";
        const bool optional = parameter.need == Need::optional || parameter.need == Need::option;
        text +=
            base::join({optional ? "[" : "", parameter.name, is_option(parameter) ? ": ..." : "", optional ? "]" : ""});
    }
    return text + ")";
}

/// Collects `it is 'a' or it is 'b'`.
bool only_tags(const Expression& condition, std::vector<const Expression*>& tags) {
    if (condition.form == Form::either)
        return only_tags(condition.parts[0], tags) && only_tags(condition.parts[1], tags);
    if (condition.form != Form::is || !condition.parts[0].is_word("it") || condition.parts[1].form != Form::quoted)
        return false;
    tags.push_back(&condition.parts[1]);
    return !condition.parts[1].text.empty() && tags.size() <= Cause::capacity;
}

void conjuncts(const Expression& condition, std::vector<const Expression*>& into) {
    if (condition.form != Form::both) return into.push_back(&condition);
    for (const Expression& part : condition.parts) conjuncts(part, into);
}

/// Whether two numbers among the arguments have nothing but a comma between them.
bool has_decimal_comma(const Expression& call) {
    const auto joined = [](const Expression& one, const Expression& next) {
        return one.form == Form::number && next.form == Form::number &&
               next.extent.offset == one.extent.offset + one.extent.length + 1;
    };
    return std::ranges::adjacent_find(call.parts, joined) != call.parts.end();
}

}  // namespace

Typed Compiler::call(const Expression& expression, bool first_only) {
    const std::string& text = expression.text;
    if (const auto rule = builder_.rules.find(text); rule != builder_.rules.end())
        return call_rule(rule->second, expression);
    const auto signature = std::ranges::find(signatures(), text, &Signature::name);
    if (signature == signatures().end()) {
        std::vector<std::string_view> known;
        for (const Signature& each : signatures()) known.push_back(each.name);
        for (const auto& entry : builder_.rules) known.push_back(entry.first);
        return error(expression.text_extent, "unknown_name", "there is no rule or function " + base::quoted(text),
                     likely_meant(text, known, "define it under [rule]"));
    }
    auto arguments = match(*signature, expression);
    if (!arguments || !allowed(signature->access, text, expression.text_extent)) return {};
    if (text == "spot") return spot(*arguments);
    switch (signature->builtin) {
        case Builtin::inlined: return call_pure(*signature, *arguments, expression.extent);
        case Builtin::near: return near(*arguments, first_only);
        case Builtin::pick: return pick(*arguments->front());
        case Builtin::events:
            if (!check_events(*arguments->front())) return {};
            // Its `who` may be left out before a name.
            if (const Expression* second = (*arguments)[1]; second != nullptr && arguments->back() == nullptr) {
                const Argument* kept = second->form == Form::word ? own_argument(second->text) : nullptr;
                if (second->form == Form::quoted || (kept != nullptr && kept->type == Type::name))
                    std::swap((*arguments)[1], arguments->back());
            }
            break;
        case Builtin::view:
            if (offered(offers::events)) break;
            return error(expression.extent, "not_allowed",
                         "only a scenario's 'then', 'check', 'never' and 'let' can ask what a peer shows",
                         "name the actor itself");
        case Builtin::remove:
            if (!arguments->front()->is_word("this")) break;
            return evaluate(*arguments->front()).type == Type::effect ? invoke(Builtin::end_effect, Type::nothing, {})
                                                                      : Typed{};
        case Builtin::random:
            if (expression.parts.size() != 1) break;
            return error(expression.extent, "wrong_arguments", "'random' takes both ends or neither",
                         "write random() or random(low, high)");
        case Builtin::give:
            if (arguments->back() == nullptr || arguments->back()->is_word("self")) break;
            return error(arguments->back()->extent, "wrong_arguments", "an actor can give only its own items",
                         "write 'from: self', or use take()");
        default: break;
    }
    return call_builtin(*signature, *arguments);
}

bool Compiler::check_events(const Expression& type) {
    if (!offered(offers::events)) {
        error(type.extent, "not_allowed", "only a scenario's 'then', 'check', 'never' and 'let' can ask for events",
              "use a hook");
        return false;
    }
    if (type.form == Form::quoted && event_type_named(type.text)) return true;
    base::Suggestion suggestion(type.text);
    for (unsigned each = 0; each < event_type_count; ++each)
        suggestion.consider(to_string(static_cast<EventType>(each)));
    error(type.extent, "unknown_name", "there is no type of event " + base::quoted(type.text),
          suggestion.hint("write one in quotes, such as 'died'"));
    return false;
}

Typed Compiler::call_rule(Rule& rule, const Expression& expression) {
    if (builder_.muted == 0 && scope_.label != "rule" && !std::exchange(rule.called, true)) {
        rule.index = static_cast<std::uint32_t>(game_.rules.size());
        game_.rules.push_back(expression.text);
    }
    const std::string name = base::quoted(expression.text);
    if (std::ranges::find(inlinings_, &rule, &Inlining::rule) != inlinings_.end()) {
        return error(expression.text_extent, "recursion", "the rule " + name + " calls itself",
                     "repeat with 'for', or with a state");
    }
    if (inlinings_.size() > deepest_rules || ++calls_ > most_rule_calls) {
        return error(expression.text_extent, "limit",
                     "rules call rules more than 16 deep, or 20,000 times in one script", "flatten them");
    }
    if (!builder_.room_for_script(*rule.node)) return {};
    const auto labelled = [](const Expression& part) { return !part.label.empty(); };
    if (expression.parts.size() != rule.parameters.size() || std::ranges::any_of(expression.parts, labelled)) {
        std::string wanted;
        for (const std::string& parameter : rule.parameters) wanted += (wanted.empty() ? "" : ", ") + parameter;
        return error(expression.extent, "wrong_arguments", "these are not the arguments of " + name,
                     base::join({"write ", expression.text, "(", wanted, ")"}));
    }
    std::vector<Local> parameters;
    for (const Expression& part : expression.parts) {
        Typed value = evaluate(part);
        if (value.type == Type::nothing) value = convert(value, Type::number, part.extent);
        if (value.at == amount_register) value.at = operate(Op::add, amount_register, zero, part.extent);
        parameters.push_back({rule.parameters[parameters.size()], value});
    }
    return inline_body(&rule, rule.body, std::move(parameters));
}

std::optional<std::vector<const Expression*>> Compiler::match(const Signature& signature, const Expression& call) {
    const std::vector<Parameter>& parameters = signature.parameters;
    std::vector<const Expression*> arguments(parameters.size());
    const auto refuse = [&](Extent extent, std::string_view what, std::string hint) {
        error(extent, "wrong_arguments", base::join({"'", signature.name, "' ", what}), std::move(hint));
        return std::nullopt;
    };
    std::size_t position = 0;
    for (const Expression& part : call.parts) {
        if (part.label.empty()) {
            if (position == parameters.size() || is_option(parameters[position]) || arguments[position] != nullptr) {
                return refuse(part.extent, "does not take this many arguments",
                              has_decimal_comma(call) ? "this looks like a decimal comma: write a point, as in 1.5"
                                                      : usage(signature));
            }
            arguments[position++] = &part;
            continue;
        }
        const auto named = std::ranges::find(parameters, part.label, &Parameter::name);
        if (named == parameters.end() || !is_option(*named)) {
            base::Suggestion suggestion(part.label);
            for (const Parameter& each : parameters) {
                if (is_option(each)) suggestion.consider(each.name);
            }
            return refuse(part.label_extent, "has no option " + base::quoted(part.label),
                          suggestion.hint(usage(signature)));
        }
        const Expression*& slot = arguments[static_cast<std::size_t>(named - parameters.begin())];
        if (slot != nullptr) return refuse(part.label_extent, "is given this option twice", "remove one");
        slot = &part;
    }
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        const bool required = parameters[at].need == Need::required || parameters[at].need == Need::required_option;
        if (required && arguments[at] == nullptr)
            return refuse(call.extent, "needs " + base::quoted(parameters[at].name), usage(signature));
    }
    return arguments;
}

void Compiler::check_constants(const Signature& signature, std::span<const Operand> operands,
                               std::span<const Expression* const> arguments) {
    if (operands.empty() || operands[0] == no_operand || !is_constant(operands[0])) return;
    const Word first = out_.value_of(operands[0]);
    if (signature.builtin == Builtin::chance && first.number() > 1) {
        builder_.warning(span(arguments[0]->extent), "out_of_range", "a chance is from 0 to 1, so this is always true",
                         "write a percentage as 25%");
    }
    const AbilityId ability = signature.builtin == Builtin::use && first.ref().bits < game_.symbols.size()
                                  ? game_[first.name()].ability
                                  : AbilityId{};
    if (ability && game_[ability].range.given && operands[1] == no_operand) {
        builder_.warning(span(arguments[0]->extent), "wrong_arguments",
                         "this has a range, so it is refused without a target", "give one: use('name', target)");
    }
}

Typed Compiler::call_builtin(const Signature& signature, const std::vector<const Expression*>& arguments) {
    const Operand result = signature.result == Type::nothing ? Operand{0} : out_.take(width_of(signature.result));
    const Operand mark = out_.mark();
    std::vector<Operand> operands;
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const Parameter& parameter = signature.parameters[at];
        if (arguments[at] == nullptr) {
            operands.push_back(no_operand);
        } else if (parameter.takes == Takes::values) {
            const Name receiver = is_constant(operands.back()) ? out_.value_of(operands.back()).name() : Name{};
            operands.push_back(values(*arguments[at], signature.builtin, receiver));
        } else {
            operands.push_back(argument(parameter, *arguments[at]));
        }
    }
    check_constants(signature, operands, arguments);
    out_.call(signature.builtin, result, operands);
    out_.release(mark);
    return {signature.result, result, signature.element};
}

Typed Compiler::call_pure(const Signature& signature, const std::vector<const Expression*>& arguments, Extent extent) {
    Typed result = evaluate(*arguments[0]);
    if (arguments.size() == 1) {
        result = convert(result, Type::number, arguments[0]->extent);
        return result.type == Type::unknown ? result
                                            : Typed{Type::number, operate(signature.op, result.at, zero, extent)};
    }
    for (std::size_t at = 1; at < arguments.size(); ++at) {
        const Op op = signature.op != Op::finish ? signature.op : at == 1 ? Op::max : Op::min;
        result = arithmetic(op, result, evaluate(*arguments[at]), arguments[0]->extent, arguments[at]->extent);
    }
    return result;
}

void Compiler::check_name(const Typed& value, Expect expect, Extent extent) {
    if (value.type != Type::name) return;
    if (is_constant(value.at)) {
        const Name name = out_.value_of(value.at).name();
        if (name || !in_rule()) builder_.expect(name, expect, span(extent));
    } else if (const auto var = builder_.vars.find(value.var);
               var != builder_.vars.end() && expect != Expect::anything) {
        // Only a var that is always passed for one sort of thing says what its values must be.
        std::optional<Expect>& known = var->second.expect;
        known = !known || known == expect ? expect : Expect::anything;
    }
}

Operand Compiler::argument(const Parameter& parameter, const Expression& expression) {
    if (parameter.takes == Takes::tags) return tags(expression);
    Typed value = evaluate(expression);
    switch (parameter.takes) {
        case Takes::flag: return truth(value, expression.extent).at;
        case Takes::actor: return convert(value, Type::actor, expression.extent).at;
        case Takes::where:
            return value.type == Type::actor ? value.at : convert(value, Type::place, expression.extent).at;
        case Takes::name:
            value = convert(value, Type::name, expression.extent);
            check_name(value, parameter.expect, expression.extent);
            return value.at;
        default: return convert(value, Type::number, expression.extent).at;
    }
}

Operand Compiler::tags(const Expression& expression) {
    if (expression.form != Form::list) {
        const Typed value = evaluate(expression);
        return value.type == Type::cause ? value.at : convert(value, Type::name, expression.extent).at;
    }
    if (expression.parts.size() > Cause::capacity) {
        return error(expression.extent, "limit", "a hit has at most three tags", "remove some").at;
    }
    Operand cause = zero;
    for (const Expression& part : expression.parts) {
        const Operand tag = evaluate_as(part, Type::name).at;
        cause = is_constant(cause) && is_constant(tag)
                    ? out_.constant(Cause::of(out_.value_of(cause)).with(out_.value_of(tag).name()).word())
                    : invoke(Builtin::make_cause, Type::cause, {cause, tag}).at;
    }
    return cause;
}

std::optional<Argument> Compiler::value_named(const Expression& part, Builtin builtin, Name receiver) {
    const Name name = builder_.intern(part.label);
    const Symbol& symbol = game_[receiver];
    base::Suggestion suggestion(part.label);
    const auto among = [&](std::span<const Argument> arguments, std::string_view what, std::string_view remedy) {
        if (const Argument* found = argument_named(arguments, part.label)) return std::optional(*found);
        for (const Argument& each : arguments) suggestion.consider(builder_.text(each.name));
        error(part.label_extent, "unknown_name",
              base::join({"'", symbol.text, "' has no ", what, " '", part.label, "'"}), suggestion.hint(remedy));
        return std::optional<Argument>();
    };
    if (builtin == Builtin::tell || builtin == Builtin::reward) {
        if (!receiver)
            error(part.label_extent, "wrong_arguments", "arguments need a message that is known here",
                  "write the message in quotes");
        if (!symbol.message) return std::nullopt;
        return among(builder_.messages[receiver], "argument",
                     base::join({"declare it: on.told.\"", symbol.text, "(", part.label, " = 0)\""}));
    }
    if (builtin == Builtin::apply && symbol.effect) {
        return among(builder_.effects.all[symbol.effect.index].arguments, "var",
                     "declare it under the effect's 'vars'");
    }
    if (builtin == Builtin::spawn && part.label == "target") return Argument{name, vars::target, Type::actor};
    if (builtin == Builtin::spawn && part.label == "facing") return Argument{name, vars::facing, Type::number};
    const bool foreign = builtin == Builtin::spawn && symbol.kind && !builder_.game_values.contains(name) &&
                         !builder_.kinds.all[symbol.kind.index].values.contains(name);
    if (builder_.vars.contains(name) && !foreign) {
        const Type type = type_of(builder_, name, false);
        return Argument{name, game_[name].var, type};
    }
    for (const auto& entry : builder_.vars) {
        if (entry.first != name) suggestion.consider(builder_.text(entry.first));
    }
    error(part.label_extent, "unknown_name", base::join({"there is no var '", part.label, "' to set"}),
          builder_.stats.contains(name) ? "a stat cannot be set; let its formula read a var"
                                        : suggestion.hint("declare it under 'vars'"));
    return std::nullopt;
}

Operand Compiler::values(const Expression& expression, Builtin builtin, Name receiver) {
    if (expression.form != Form::values) {
        return error(expression.extent, "wrong_type", "expected values in braces", "write them as { name = value }").at;
    }
    std::vector<Operand> row{zero};
    for (const Expression& part : expression.parts) {
        const auto named = value_named(part, builtin, receiver);
        const Typed value = evaluate_as(part, named ? named->type : Type::unknown);
        if (!named || named->type == Type::unknown || value.type == Type::unknown) continue;
        if (value.type == Type::name && is_constant(value.at)) {
            builder_.assigned_words.push_back(
                {out_.value_of(value.at).name(), span(part.extent), game_[named->var].name});
        }
        for (unsigned word = 0; word < width_of(value.type); ++word) {
            row.push_back(out_.constant(Word::raw(part_of(named->var, word).index)));
            row.push_back(plus(value.at, word));
        }
    }
    row.front() = out_.constant(Word::raw(row.size() / 2));
    return out_.row(row);
}

Typed Compiler::near(const std::vector<const Expression*>& arguments, bool first_only) {
    std::vector<const Expression*> conditions;
    if (arguments[1] != nullptr) conjuncts(*arguments[1], conditions);
    // A leading test of tags is left to the query itself, which then need not measure or sort the rest.
    Cause wanted;
    if (std::vector<const Expression*> words; !conditions.empty() && only_tags(*conditions.front(), words)) {
        for (const Expression* each : words) wanted = wanted.with(out_.value_of(tested(*each, Expect::tag).at).name());
        conditions.erase(conditions.begin());
    }
    const Operand radius = evaluate_as(*arguments[0], Type::number).at;
    Typed found = invoke(Builtin::near, Type::list, {radius, out_.constant(wanted.word())});
    found.element = Type::actor;

    const Operand it = out_.take();
    const auto for_each = [&](Operand list, const auto& body) {
        const Operand rest = out_.take();
        out_.copy(rest, list);
        const std::uint16_t top = out_.here();
        Label end;
        Label again;
        out_.jump(Op::next, end, it, rest);
        body(again, end);
        out_.bind(again);
        out_.emit(Op::jump, 0, 0, top);
        out_.bind(end);
    };
    locals_.push_back({"it", {Type::actor, it}});
    ++conditions_;
    if (!conditions.empty()) {
        const bool stop_at_first = first_only && arguments[2] == nullptr;
        const Operand all = found.at;
        found = stop_at_first ? Typed{Type::actor, out_.take()}
                              : Typed{Type::list, invoke(Builtin::blank_list, Type::list, {all}).at, Type::actor};
        if (stop_at_first) out_.copy(found.at, zero);
        for_each(all, [&](Label& again, Label& end) {
            for (const Expression* condition : conditions) jump_when(*condition, false, again);
            out_.emit(stop_at_first ? Op::move : Op::keep, found.at, it);
            if (stop_at_first) out_.jump(Op::jump, end);
        });
    }
    if (arguments[2] != nullptr) {
        const Operand keys = invoke(Builtin::blank_list, Type::list, {found.at}).at;
        for_each(found.at,
                 [&](Label&, Label&) { out_.emit(Op::keep, keys, evaluate_as(*arguments[2], Type::number).at); });
        invoke(Builtin::sort_list, Type::nothing, {found.at, keys});
    }
    --conditions_;
    locals_.pop_back();
    return found;
}

Typed Compiler::spot(const std::vector<const Expression*>& arguments) {
    const Typed level = evaluate_as(*arguments[0], Type::name);
    check_name(level, Expect::level, arguments[0]->extent);
    if (arguments[2] != nullptr) {
        const Operand x = evaluate_as(*arguments[1], Type::number).at;
        const Operand y = evaluate_as(*arguments[2], Type::number).at;
        return {Type::place, out_.row(std::array{level.at, x, y, zero})};
    }
    const Expression& object = *arguments[1];
    if (object.form != Form::quoted || !is_constant(level.at)) {
        return error(object.extent, "wrong_arguments", "'spot' needs x and y, or a quoted level and object",
                     "write spot('cave', 4.5, 2.5) or spot('cave', 'entrance')");
    }
    const Name name = out_.value_of(level.at).name();
    if (const auto found = builder_.markers.find({name, object.text}); found != builder_.markers.end()) {
        const Point& at = found->second;
        return {Type::place,
                out_.row(std::array{level.at, out_.constant(at.x), out_.constant(at.y), out_.constant(at.z)})};
    }
    if (!game_[name].level) return {};
    base::Suggestion suggestion(object.text);
    for (const auto& entry : builder_.markers) {
        if (entry.first.first == name) suggestion.consider(entry.first.second);
    }
    return error(object.extent, "unknown_name",
                 base::join({"the level '", builder_.text(name), "' has no object '", object.text, "'"}),
                 suggestion.hint("give that name to an object of its map"));
}

Typed Compiler::pick(const Expression& from) {
    Typed value = evaluate(from);
    if (value.type == Type::list) return invoke(Builtin::pick, value.element, {value.at});
    value = convert(value, Type::name, from.extent);
    check_name(value, Expect::pool, from.extent);
    return value.type == Type::unknown ? value : invoke(Builtin::pick_from_pool, Type::name, {value.at});
}

}  // namespace mobwright::content
