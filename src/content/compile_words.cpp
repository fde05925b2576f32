#include <algorithm>

#include "base/text.hpp"
#include "content/compiler.hpp"
#include "content/habits.hpp"

namespace mobwright::content {
namespace {

struct Offered {
    std::string_view word;
    unsigned offer;
    Typed value;
    std::string_view where;
};

constexpr std::array offered_words{
    Offered{"other", offers::other, {Type::actor, other_register}, "it is the second party of a hook or an ability"},
    Offered{
        "it", offers::it, {Type::actor, other_register}, "it is the candidate in a filter of near(), or in 'notice'"},
    Offered{"amount",
            offers::amount,
            {Type::number, amount_register},
            "it belongs to the hooks of a hit, and to before.effect"},
    Offered{"cause",
            offers::cause,
            {Type::cause, cause_register},
            "it belongs to the hooks of a hit, and to 'before' hooks"},
    Offered{"corpse", offers::corpse, {Type::actor, cause_register}, "it belongs to on.die"},
    Offered{"attacker", offers::attacker, {Type::actor, other_register}, "it belongs to on.hurt and before.hurt"},
};

}  // namespace

Compiler::Local* Compiler::local(std::string_view name) {
    const std::size_t first = inlinings_.empty() ? 0 : inlinings_.back().first_local;
    for (std::size_t at = locals_.size(); at-- > first;) {
        if (locals_[at].name == name) return &locals_[at];
    }
    return nullptr;
}

const Argument* Compiler::argument_named(std::span<const Argument> among, std::string_view text) const {
    const auto found = std::ranges::find(among, game_.symbols.find(text), &Argument::name);
    return found == among.end() ? nullptr : &*found;
}

/// A rule does not see its caller's arguments, any more than its locals.
const Argument* Compiler::own_argument(std::string_view text) const {
    return in_rule() ? nullptr : argument_named(scope_.arguments, text);
}

bool Compiler::has_own(std::string_view text, Extent extent) {
    if (!offered(offers::events) || scope_.label == "rule") return true;
    error(extent, "not_allowed", base::join({"a scenario's question has no '", text, "' of its own"}),
          text == "self" ? "name one of the cast" : base::join({"say whose, as in hero.", text}));
    return false;
}

Typed Compiler::read(Op op, const Argument& argument) {
    if (argument.type == Type::unknown) return {};
    const Operand result = out_.take(width_of(argument.type));
    for (unsigned part = 0; part < width_of(argument.type); ++part) {
        out_.emit(op, plus(result, part), out_.constant(argument.start[part]), part_of(argument.var, part).index);
    }
    return {.type = argument.type, .at = result, .var = game_[argument.var].name};
}

void Compiler::check_own(Name name, Extent extent) {
    if (scope_.kind == nullptr || in_rule() || builder_.game_values.contains(name) ||
        scope_.kind->values.contains(name))
        return;
    error(extent, "unknown_name",
          base::join({"'", builder_.text(scope_.kind->name), "' has no stat or var '", builder_.text(name), "'"}),
          "declare it for this kind, or for every kind in [game]");
}

std::optional<Typed> Compiler::stat_or_var(Operand who, std::string_view text, Extent extent) {
    const Name name = game_.symbols.find(text);
    const bool stat = builder_.stats.contains(name);
    if (const auto var = builder_.vars.find(name); !stat && (var == builder_.vars.end() || !var->second.of_actors)) {
        return std::nullopt;
    }
    const bool own = who == self_register;
    if (scope_.tentative && !stat) return error(extent, "not_allowed", "a var is not known before play", "read a stat");
    if (!allowed(own ? Access::own_values : Access::questions, text, extent)) return Typed{};
    if (own && !has_own(text, extent)) return Typed{};
    if (own) check_own(name, extent);
    if (own && scope_.defines && builder_.muted == 0) builder_.reads[scope_.defines].emplace(name, span(extent));
    const Type type = type_of(builder_, name, stat);
    if (type == Type::unknown) return Typed{};
    const Operand result = out_.take(width_of(type));
    if (stat) {
        out_.emit(own ? Op::own_stat : Op::stat, result, who, game_[name].stat.index);
        return Typed{type, result};
    }
    for (unsigned part = 0; part < width_of(type); ++part) {
        const VarId var = part_of(game_[name].var, part);
        out_.emit(own ? Op::own_var : Op::var, plus(result, part), who, var.index);
        if (scope_.access == Access::own_values && builder_.muted == 0) game_.vars[var.index].feeds_stats = true;
    }
    return Typed{.type = type, .at = result, .var = name};
}

std::optional<Typed> Compiler::field(Operand who, std::string_view text, Extent extent) {
    const auto found = std::ranges::find(fields(), text, &Field::name);
    if (found == fields().end()) return std::nullopt;
    if (!allowed(Access::questions, text, extent) || (who == self_register && !has_own(text, extent))) return Typed{};
    game_.reads_home = game_.reads_home || found->builtin == Builtin::home;
    Typed value = invoke(found->builtin, found->type, {who});
    value.names = found->expect;
    return value;
}

std::optional<Typed> Compiler::captured(std::string_view text, Op from, std::vector<Capture>& list, Extent extent) {
    const Name name = game_.symbols.find(text);
    const bool stat = builder_.stats.contains(name);
    if (!stat && !builder_.vars.contains(name)) return std::nullopt;
    const Type type = type_of(builder_, name, stat);
    if (type == Type::unknown || builder_.muted > 0) return Typed{type, out_.take(place_width)};
    const VarId into = builder_.add_var(base::join({"source.", text}), type, span(extent));
    for (unsigned part = 0; part < width_of(type); ++part) {
        const Capture capture{part_of(into, part), stat ? game_[name].stat : StatId{},
                              stat ? VarId{} : part_of(game_[name].var, part)};
        if (!has(list, capture)) list.push_back(capture);
        if (&list != &game_.end_captures && !has(game_.all_captures, capture)) game_.all_captures.push_back(capture);
    }
    return read(from, {.name = name, .var = into, .type = type});
}

std::optional<Typed> Compiler::scope_word(const Expression& expression) {
    const std::string& text = expression.text;
    if (text == "true" || text == "false") return Typed{Type::flag, out_.constant(Word::of(text == "true"))};
    if (text == "never" || text == "anywhere") return Typed{Type::number, out_.constant(base::largest)};
    if (text == "none") return Typed{Type::actor, zero};
    if (text == "nowhere") return Typed{Type::place, zero};
    if (text == "self")
        return allowed(Access::own_values, text, expression.extent) && has_own(text, expression.extent)
                   ? Typed{Type::actor, self_register}
                   : Typed{};
    if (text == "now")
        return allowed(Access::questions, text, expression.extent) ? invoke(Builtin::now, Type::time, {}) : Typed{};
    if (scope_.effect != nullptr && text == "this") return Typed{Type::effect};
    if (scope_.effect != nullptr && text == "source") return invoke(Builtin::source, Type::actor, {});
    for (const Offered& each : offered_words) {
        if (each.word == text && offered(each.offer)) return each.value;
    }
    return std::nullopt;
}

Typed Compiler::word(const Expression& expression) {
    const std::string& text = expression.text;
    if (const Local* found = local(text)) return found->value;
    if (const Argument* found = own_argument(text)) return read(Op::argument, *found);
    if (const auto found = scope_word(expression)) return *found;
    if (const Argument* found = scope_.effect != nullptr ? argument_named(scope_.effect->arguments, text) : nullptr) {
        return allowed(Access::own_values, text, expression.extent) ? read(Op::effect_var, *found) : Typed{};
    }
    if (const auto found = stat_or_var(self_register, text, expression.extent)) return *found;
    if (const auto found = field(self_register, text, expression.extent)) return *found;
    return unknown_word(text, expression.extent, true);
}

Typed Compiler::unknown_word(std::string_view text, Extent extent, bool bare) {
    // A rule that nothing calls may be meant for an effect or a message, whose words it cannot know.
    const bool uncalled = scope_.label == "rule";
    const Symbol& symbol = game_[game_.symbols.find(text)];
    if (bare && uncalled && (text == "this" || text == "source" || symbol.var)) return {};
    const auto refuse = [&](std::string_view why, std::string_view hint) {
        return error(extent, "unknown_name", base::join({"'", text, "' ", why}), std::string(hint));
    };
    const std::string here = "is not known in " + scope_.label;
    base::Suggestion suggestion(text);
    if (bare) {
        if (has(expired_, text)) return refuse("did not outlive the 'wait'", "keep it in a var");
        if (text == "this" || text == "source") return refuse(here, "it belongs to an effect");
        for (const Offered& each : offered_words) {
            if (each.word == text) return refuse(here, each.where);
            if (offered(each.offer)) suggestion.consider(each.word);
        }
        if (builder_.rules.contains(text)) return refuse("is a rule", base::join({"call it: ", text, "()"}));
        if (const std::string_view instead = instead_of_keyword(text); !instead.empty())
            return refuse("is no word of scripts", instead);
        if (symbol.kind && scope_.label == "a scenario") {
            return refuse("is a kind, and no actor of this story",
                          base::join({"find one with near(anywhere, it is '", text,
                                      "').first, or add it to 'cast'; "
                                      "the kind itself is written in single quotes"}));
        }
        suggestion.among(std::array{"self", "true", "false", "none", "now", "never", "anywhere", "nowhere"});
        if (const std::string small{base::trimmed(base::spoken_words(text))}; is_keyword(small))
            suggestion.consider(small);
        for (const Local& each : locals_) suggestion.consider(each.name);
        for (const Argument& each : scope_.arguments) suggestion.consider(builder_.text(each.name));
    }
    for (const auto* declared : {&builder_.stats, &builder_.vars}) {
        for (const auto& entry : *declared) {
            if (builder_.text(entry.first) != text) suggestion.consider(builder_.text(entry.first));
        }
    }
    for (const Field& each : fields()) suggestion.consider(each.name);
    const bool content = symbol.kind || symbol.effect || symbol.ability || symbol.pool || symbol.tag || symbol.state;
    return error(extent, "unknown_name",
                 base::join({"there is no stat, var or ", bare ? "local '" : "field '", text, "'"}),
                 bare && content ? base::join({"a name is written in single quotes: '", text, "'"})
                                 : suggestion.hint("declare it under 'stats' or 'vars'"));
}

Typed Compiler::member(const Expression& expression) {
    const Expression& whole = expression.parts[0];
    if (whole.form == Form::call && whole.text == "near" && expression.text == "first") {
        const Typed found = call(whole, true);
        return found.type == Type::actor && !builder_.rules.contains("near") ? found : member_of(found, expression);
    }
    const bool of_hit = whole.is_word("attacker") && offered(offers::attacker);
    if ((of_hit || (whole.is_word("source") && scope_.effect != nullptr)) && local(whole.text) == nullptr) {
        std::vector<Capture>& list = of_hit ? game_.hit_captures : game_.effects[scope_.effect->index].captures;
        if (const auto found =
                captured(expression.text, of_hit ? Op::argument : Op::effect_var, list, expression.text_extent))
            return *found;
    }
    return member_of(evaluate(whole), expression);
}

Typed Compiler::indexed(const Expression& expression) {
    const Typed whole = evaluate(expression.parts[0]);
    const Typed position = evaluate_as(expression.parts[1], Type::number);
    if (whole.type == Type::unknown || position.type == Type::unknown) return {};
    if (whole.type != Type::list) {
        return error(expression.parts[0].extent, "wrong_type", base::join({describe(whole.type), " has no index"}),
                     "only a list has, as in [3, 5, 8][wave]");
    }
    return invoke(Builtin::member, whole.element, {whole.at, position.at});
}

Typed Compiler::member_of(const Typed& whole, const Expression& expression) {
    const std::string& text = expression.text;
    const Extent extent = expression.text_extent;
    std::string hint = "only actors, places and lists have fields";
    if (whole.type == Type::unknown) return {};
    if (whole.type == Type::actor && has_ended(whole.at)) {
        if (const auto found = captured(text, Op::argument, game_.end_captures, extent)) return *found;
        if (text == "kind") return {.type = Type::name, .at = cause_register, .names = Expect::kind};
    }
    if (whole.type == Type::actor) {
        if (const auto found = stat_or_var(whole.at, text, extent)) return *found;
        if (const auto found = field(whole.at, text, extent)) return *found;
        return unknown_word(text, extent, false);
    }
    if (whole.type == Type::place) {
        if (text == "level") return {.type = Type::name, .at = whole.at, .names = Expect::level};
        if (text == "x" || text == "y" || text == "z")
            return {Type::number, plus(whole.at, static_cast<std::size_t>(text[0] - 'w'))};
        hint = "it has level, x, y and z";
    } else if (whole.type == Type::list) {
        if (text == "count") return invoke(Builtin::count, Type::number, {whole.at});
        if (text == "first" || text == "last")
            return invoke(text == "first" ? Builtin::first : Builtin::last, whole.element, {whole.at});
        hint = "it has first, last and count";
    } else if (whole.type == Type::event) {
        const auto found = std::ranges::find(event_fields(), text, &Field::name);
        if (found != event_fields().end()) return invoke(found->builtin, found->type, {whole.at});
        hint = "it has tick, amount, ticks, name and other";
    } else if (whole.type == Type::effect) {
        if (const Argument* found = argument_named(scope_.effect->arguments, text)) return read(Op::effect_var, *found);
        hint = "declare it under the effect's 'vars'";
    }
    return error(extent, "unknown_name", base::join({describe(whole.type), " has no field '", text, "'"}), hint);
}

}  // namespace mobwright::content
