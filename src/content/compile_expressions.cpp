#include <algorithm>

#include "base/text.hpp"
#include "content/compiler.hpp"

namespace mobwright::content {
namespace {

bool numeric(Type type) { return type == Type::number || type == Type::time; }

std::string conversion_hint(Type found, Type wanted) {
    if (found == Type::nothing) return "a rule gives a value only if every way out of it gives one of the same type";
    if (found == Type::list) return "take its .first, its .count, or walk it with 'for'";
    if (found == Type::flag && wanted == Type::number) return "write '1 if ... else 0'";
    if (found == Type::number && wanted == Type::flag) return "compare it, as in 'x > 0'";
    if (found == Type::name && wanted == Type::actor) return "find the actor, as in near(10, it is 'name').first";
    if (found == Type::name) return "quoted words are names; a stat or var is written bare";
    if (wanted == Type::name) return "write a name in single quotes";
    return base::join({"give ", describe(wanted), " here"});
}

}  // namespace

Typed Compiler::invoke(Builtin builtin, Type result, std::initializer_list<Operand> arguments) {
    const Operand at = result == Type::nothing ? Operand{0} : out_.take(width_of(result));
    out_.call(builtin, at, {arguments.begin(), arguments.size()});
    return {result, at};
}

Typed Compiler::evaluate(const Expression& expression) {
    switch (expression.form) {
        case Form::wrong: return {};
        case Form::number: return number(expression);
        case Form::quoted: {
            const Name name = builder_.intern(expression.text);
            builder_.given_words.insert(name);
            return {Type::name, out_.constant(name)};
        }
        case Form::word: return word(expression);
        case Form::member: return member(expression);
        case Form::index: return indexed(expression);
        case Form::call: return call(expression);
        case Form::list: return list(expression);
        case Form::choice: return choice(expression);
        case Form::both:
        case Form::either: return logic(expression);
        case Form::is: return is(expression);
        case Form::binary: return binary(expression);
        case Form::negation:
        case Form::unary: {
            const Expression& part = expression.parts[0];
            Typed value =
                expression.form == Form::unary ? evaluate_as(part, Type::number) : truth(evaluate(part), part.extent);
            return {value.type, operate(expression.op, value.at, zero, expression.extent)};
        }
        case Form::values: break;
    }
    return error(expression.extent, "wrong_type", "values in braces cannot stand here",
                 "give them to spawn, apply, tell or reward");
}

Typed Compiler::evaluate_as(const Expression& expression, Type wanted) {
    return convert(evaluate(expression), wanted, expression.extent);
}

Typed Compiler::convert(Typed value, Type wanted, Extent extent) {
    if (value.type == Type::unknown || wanted == Type::unknown || value.type == wanted) return value;
    if (numeric(value.type) && numeric(wanted)) return {wanted, value.at};
    if (value.type == Type::actor && wanted == Type::place) return invoke(Builtin::at, Type::place, {value.at});
    return error(extent, "wrong_type",
                 base::join({"expected ", describe(wanted), ", but this is ", describe(value.type)}),
                 conversion_hint(value.type, wanted));
}

Typed Compiler::number(const Expression& expression) {
    const Settings& settings = game_.settings;
    Number value = expression.number;
    switch (expression.unit) {
        case Unit::none: break;
        case Unit::milliseconds:
            value = base::scaled(value, settings.tick_divisor, settings.tick_seconds * 1000);
            break;
        case Unit::seconds: value = settings.ticks_in(value); break;
        case Unit::minutes: value = settings.ticks_in(value * 60); break;
    }
    return {Type::number, out_.constant(value)};
}

Operand Compiler::operate(Op op, Operand a, Operand b, Extent extent) {
    if (is_constant(a) && is_constant(b)) {
        const auto folded = calculate(op, out_.value_of(a).number(), out_.value_of(b).number());
        if (folded) return out_.constant(*folded);
        // A rule's constant argument may be one that a condition guards against.
        if (!in_rule() || conditions_ == 0)
            error(extent, "arithmetic", base::join({"this is ", domain_error(op)}), "change the numbers");
    }
    const Operand result = out_.take();
    out_.emit(op, result, a, b);
    return result;
}

Typed Compiler::arithmetic(Op op, const Typed& left, const Typed& right, Extent left_extent, Extent right_extent) {
    // A quoted stat or var is more probably one that should be bare.
    const auto is_text = [&](const Typed& each) {
        if (each.type != Type::name) return false;
        const Name name = is_constant(each.at) ? out_.value_of(each.at).name() : Name{};
        return !builder_.stats.contains(name) && !builder_.vars.contains(name);
    };
    if (op == Op::add && (is_text(left) || is_text(right))) {
        if (left.type == Type::unknown || right.type == Type::unknown) return {};
        return error(left_extent.through(right_extent), "wrong_type", "text cannot be joined",
                     "give the host the number, as in emit('wave', wave), or choose among whole texts with 'if'");
    }
    const Typed a = convert(left, Type::number, left_extent);
    const Typed b = convert(right, Type::number, right_extent);
    if (a.type == Type::unknown || b.type == Type::unknown) return {};
    const bool left_time = left.type == Type::time;
    const bool right_time = right.type == Type::time;
    const bool time = (op == Op::add && left_time != right_time) || (op == Op::subtract && left_time && !right_time) ||
                      ((op == Op::min || op == Op::max) && (left_time || right_time));
    const Type type = op == Op::less || op == Op::at_most ? Type::flag : time ? Type::time : Type::number;
    return {type, operate(op, a.at, b.at, left_extent.through(right_extent))};
}

Typed Compiler::binary(const Expression& expression) {
    if (expression.op == Op::equal || expression.op == Op::unequal) return equality(expression);
    const Typed left = evaluate(expression.parts[0]);
    const Typed right = evaluate(expression.parts[1]);
    const Extent left_extent = expression.parts[0].extent;
    const Extent right_extent = expression.parts[1].extent;
    if (expression.swapped) return arithmetic(expression.op, right, left, right_extent, left_extent);
    return arithmetic(expression.op, left, right, left_extent, right_extent);
}

/// The right side of a test. A quoted word there must be one that something else could produce.
Typed Compiler::tested(const Expression& expression, Expect expect) {
    if (expression.form != Form::quoted) return evaluate(expression);
    const Name name = builder_.intern(expression.text);
    if (name && builder_.expect(name, expect, span(expression.extent)) && builder_.muted == 0) {
        builder_.tested_words.push_back({name, span(expression.extent)});
    }
    return {Type::name, out_.constant(name)};
}

Typed Compiler::equality(const Expression& expression) {
    const Expression& second = expression.parts[1];
    const Typed left = evaluate(expression.parts[0]);
    const Typed right = convert(tested(second, left.names), left.type, second.extent);
    if (left.type == Type::unknown || right.type == Type::unknown) return {};
    if (left.type >= Type::place || left.type == Type::nothing) {
        return error(expression.extent, "wrong_type", base::join({describe(left.type), " cannot be compared"}),
                     left.type == Type::cause   ? "test it with 'is'"
                     : left.type == Type::place ? "compare distance(a, b) with a number"
                                                : "compare its parts");
    }
    if (left.type == Type::actor && (left.at == zero || right.at == zero)) {
        const Typed present = truth(left.at == zero ? right : left, expression.extent);
        return expression.op == Op::unequal
                   ? present
                   : Typed{Type::flag, operate(Op::invert, present.at, zero, expression.extent)};
    }
    return {Type::flag, operate(expression.op, left.at, right.at, expression.extent)};
}

Typed Compiler::is(const Expression& expression) {
    const Expression& second = expression.parts[1];
    const Typed left = evaluate(expression.parts[0]);
    const bool tagged = left.type == Type::actor || left.names == Expect::kind;
    const Typed right = convert(tested(second, tagged ? Expect::tag : Expect::anything), Type::name, second.extent);
    if (left.type == Type::unknown || right.type == Type::unknown) return {Type::flag, out_.take()};
    if (left.type == Type::actor && !allowed(Access::questions, "is", expression.extent)) return {};
    if (left.type == Type::actor && has_ended(left.at) && second.text != "dead")
        return invoke(Builtin::kind_is, Type::flag, {cause_register, right.at});
    if (left.type == Type::actor) return invoke(Builtin::actor_is, Type::flag, {left.at, right.at});
    if (left.type == Type::cause) return invoke(Builtin::cause_is, Type::flag, {left.at, right.at});
    if (left.type == Type::name)
        return invoke(tagged ? Builtin::kind_is : Builtin::name_is, Type::flag, {left.at, right.at});
    return error(expression.parts[0].extent, "wrong_type",
                 base::join({"'is' tests an actor, a name or a cause, and this is ", describe(left.type)}),
                 "compare with ==");
}

Typed Compiler::choice(const Expression& expression) {
    const Operand result = out_.take(place_width);
    const Operand mark = out_.mark();
    Label otherwise;
    Label end;
    jump_when(expression.parts[1], false, otherwise);
    ++conditions_;
    const Typed first = evaluate(expression.parts[0]);
    if (first.type != Type::nothing) out_.take_over(result, first.at, width_of(first.type), mark);
    out_.jump(Op::jump, end);
    out_.bind(otherwise);
    out_.release(mark);
    const Typed found = evaluate(expression.parts[2]);
    const Typed second = convert(found, first.type, expression.parts[2].extent);
    if (second.type == Type::list && first.type == Type::list)
        convert({second.element}, first.element, expression.parts[2].extent);
    if (second.type != Type::nothing) out_.take_over(result, second.at, width_of(second.type), mark);
    --conditions_;
    out_.bind(end);
    out_.release(mark);
    if (first.type == Type::unknown || second.type == Type::unknown) return {};
    return {found.type == Type::time ? Type::time : first.type, result, first.element};
}

Typed Compiler::logic(const Expression& expression) {
    const Operand result = out_.take();
    Label otherwise;
    Label end;
    jump_when(expression, false, otherwise);
    out_.copy(result, out_.constant(Word::of(true)));
    out_.jump(Op::jump, end);
    out_.bind(otherwise);
    out_.copy(result, zero);
    out_.bind(end);
    return {Type::flag, result};
}

Typed Compiler::list(const Expression& expression) {
    std::vector<Operand> row{out_.constant(Word::raw(expression.parts.size()))};
    Type element = Type::unknown;
    for (const Expression& part : expression.parts) {
        const Typed value = evaluate_as(part, element);
        if (value.type == Type::nothing || (value.type >= Type::place && value.type != Type::unknown)) {
            return error(part.extent, "wrong_type", base::join({"a list cannot hold ", describe(value.type)}),
                         "list numbers, flags, names or actors");
        }
        if (element == Type::unknown) element = value.type;
        row.push_back(value.at);
    }
    if (expression.parts.empty())
        return error(expression.extent, "wrong_type", "this list is empty", "put something in it");
    return {Type::list, invoke(Builtin::make_list, Type::list, {out_.row(row)}).at, element};
}

Typed Compiler::truth(const Typed& value, Extent extent) {
    if (value.type == Type::name || value.type == Type::place)
        return {Type::flag, operate(Op::unequal, value.at, zero, extent)};
    if (value.type != Type::actor) return convert(value, Type::flag, extent);
    if (!allowed(Access::questions, "another actor", extent)) return {};
    const Operand result = out_.take();
    out_.emit(Op::present, result, value.at);
    return {Type::flag, result};
}

void Compiler::jump_when(const Expression& condition, bool when, Label& to) {
    if (condition.form == Form::negation) return jump_when(condition.parts[0], !when, to);
    if (condition.form == Form::both || condition.form == Form::either) {
        const bool settles = condition.form == Form::either;  // The left side's value that makes the right needless.
        Label settled;
        jump_when(condition.parts[0], settles, settles == when ? to : settled);
        ++conditions_;
        jump_when(condition.parts[1], when, to);
        --conditions_;
        return out_.bind(settled);
    }
    const Operand mark = out_.mark();
    const Operand flag = truth(evaluate(condition), condition.extent).at;
    out_.jump(when ? Op::jump_if : Op::jump_unless, to, use_of(flag, mark), flag);
    out_.release(mark);
}

}  // namespace mobwright::content
