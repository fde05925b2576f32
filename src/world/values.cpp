#include "world/values.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "content/naming.hpp"

namespace mobwright::world {
namespace {

using content::Expect;
using content::Symbol;

Name find(const content::Game& game, NameRef name) {
    return name.text().empty() ? name.name() : game.symbols.find(name.text());
}

std::string_view text_of(const content::Game& game, NameRef name) {
    return name.name() ? game.names(name.name()) : name.text();
}

bool is_foreign(const content::Game& game, NameRef name) { return name.name().index >= game.symbols.size(); }

Error foreign_name() {
    return base::error("unknown_name", "this Name is no word of the game",
                       "check the spelling that Content::name was given, and look it up again after a reload");
}

Error wrong_type(const Symbol& var, std::string_view wanted) {
    return base::error("wrong_type", base::join({"'", var.text, "' holds ", wanted}), base::join({"give it ", wanted}));
}

Result<Word> word_of(const State& state, const Symbol& var, const Value& value) {
    switch (state.game[var.var].type) {
        case Scalar::number:
        case Scalar::time:
            if (const auto* number = std::get_if<Number>(&value))
                return is_nan(*number) ? Result<Word>(not_finite()) : Word(*number);
            return wrong_type(var, "a number");
        case Scalar::flag:
            if (const auto* flag = std::get_if<bool>(&value)) return Word::of(*flag);
            return wrong_type(var, "a flag");
        case Scalar::actor:
            if (const auto* id = std::get_if<ActorId>(&value)) {
                const Found found = state.find(*id);
                return Word(found ? found.core().ref : Ref{});
            }
            return wrong_type(var, "an actor");
        case Scalar::name: break;
    }
    const auto* text = std::get_if<std::string>(&value);
    if (text == nullptr) return wrong_type(var, "a name");
    const Result<Name> name = resolve(state.game, *text, Expect::anything);
    if (!name) return name.error();
    return Word(*name);
}

}  // namespace

Error not_finite() { return base::error("not_finite", "a number is a NaN", "give a finite number"); }

Result<Name> resolve(const content::Game& game, NameRef name, Expect expect) {
    if (is_foreign(game, name)) return foreign_name();
    const Name found = find(game, name);
    if ((found || name.empty()) && content::names_a(game, game[found], expect)) return found;
    return Error{{content::unknown_name(game, text_of(game, name), expect)}};
}

Result<const Symbol*> resolve_value(const content::Game& game, NameRef name, bool or_stat) {
    if (is_foreign(game, name)) return foreign_name();
    const Symbol& symbol = game[find(game, name)];
    if (symbol.var || (or_stat && symbol.stat)) return &symbol;
    const std::string_view text = text_of(game, name);
    if (symbol.stat)
        return base::error("not_assignable", base::quoted(text) + " is a stat", "change it with an effect");
    base::Suggestion suggestion(text);
    for (const Symbol& each : game.symbols.all()) {
        if (each.var || (or_stat && each.stat)) suggestion.consider(each.text);
    }
    return base::error("unknown_name", base::join({"there is no ", or_stat ? "stat or " : "", "var '", text, "'"}),
                       suggestion.hint("declare it in the game"));
}

Result<> append_value(const State& state, const Symbol& var, const Value& value, std::vector<record::Var>& into) {
    if (!var.place) {
        const Result<Word> word = word_of(state, var, value);
        if (!word) return word.error();
        into.push_back({var.var, 0, state.game[var.var].type, *word});
        return {};
    }
    const auto* place = std::get_if<Place>(&value);
    if (place == nullptr) return wrong_type(var, "a place");
    if (is_nan(place->at)) return not_finite();
    const Result<Name> level =
        resolve(state.game, place->level, place->level.empty() ? Expect::anything : Expect::level);
    if (!level) return level.error();
    into.push_back({var.var, 0, Scalar::name, *level});
    for (const Number axis : {place->at.x, place->at.y, place->at.z})
        into.push_back({VarId::at(into.back().name.index + 1U), 0, Scalar::number, axis});
    return {};
}

Result<> append_settings(const State& state, std::span<const Setting> settings, std::vector<record::Var>& into,
                         std::string_view message) {
    for (const Setting& setting : settings) {
        const auto var = resolve_value(
            state.game, message.empty() ? setting.name : base::join({message, "(", setting.name, ")"}), false);
        if (!var) return var.error();
        if (Result<> appended = append_value(state, **var, setting.value, into); !appended) return appended;
    }
    return {};
}

Value value_of(const content::NameLists& names, Scalar type, Word word) {
    switch (type) {
        case Scalar::flag: return word.flag();
        case Scalar::name: return std::string(names(word.name()));
        case Scalar::actor: return word.ref().id();
        default: return word.number();
    }
}

}  // namespace mobwright::world
