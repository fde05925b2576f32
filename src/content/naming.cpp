#include "content/naming.hpp"

#include <array>

#include "base/text.hpp"

namespace mobwright::content {
namespace {

struct Wording {
    std::string_view noun;
    std::string_view remedy;
};

constexpr std::array<Wording, 17> wordings{{
    {"word", "use it somewhere in the game first"},
    {"kind", "define it under [kind]"},
    {"kind or pool", "define it under [kind] or [pool]"},
    {"effect", "define it under [effect]"},
    {"effect or tag", "define it under [effect], or add it to an effect's tags"},
    {"item", "define it under [item]"},
    {"item or tag", "define it under [item], or add it to an item's tags"},
    {"ability", "define it under [ability]"},
    {"ability or item", "define it under [ability] or [item]"},
    {"message", "give its receiver a hook of that name under on.told"},
    {"pool", "define it under [pool]"},
    {"level", "define it under [level]"},
    {"difficulty", "define it under [difficulty]"},
    {"state", "add it to a kind's states"},
    {"kind or tag", "add it to the tags of a kind, an effect or an item"},
    {"area", "add it to a level's areas"},
    {"slot", "give it to an item as its slot"},
}};

}  // namespace

bool names_a(const Game& game, const Symbol& symbol, Expect expect) {
    switch (expect) {
        case Expect::anything: return true;
        case Expect::kind: return symbol.kind && !game[symbol.kind].abstract;
        case Expect::kind_or_pool: return symbol.pool || names_a(game, symbol, Expect::kind);
        case Expect::effect: return symbol.effect && !game[symbol.effect].abstract;
        case Expect::effect_or_tag: return symbol.effect || symbol.tag;
        case Expect::item: return symbol.item && !game[symbol.item].abstract;
        case Expect::item_or_tag: return symbol.item || symbol.tag;
        case Expect::ability: return symbol.ability && !symbol.item && !game[symbol.ability].abstract;
        case Expect::usable: return symbol.ability && !game[symbol.ability].abstract;
        case Expect::message: return symbol.message;
        case Expect::pool: return bool(symbol.pool);
        case Expect::level: return bool(symbol.level);
        case Expect::difficulty: return bool(symbol.difficulty);
        case Expect::state: return bool(symbol.state);
        case Expect::tag: return symbol.tag || symbol.kind;
        case Expect::area: return symbol.area;
        case Expect::slot: return symbol.slot;
    }
    return false;
}

Finding unknown_name(const Game& game, std::string_view text, Expect expect) {
    const Symbol& same = game[game.symbols.find(text)];
    const bool abstract = (same.kind && (expect == Expect::kind || expect == Expect::kind_or_pool)) ||
                          (same.effect && expect == Expect::effect) || (same.item && expect == Expect::item) ||
                          (same.ability && expect == Expect::usable);
    if (abstract) {
        return {.code = "abstract", .message = base::quoted(text) + " is abstract", .hint = "name one that extends it"};
    }
    const Wording& wording = wordings[static_cast<unsigned>(expect)];
    base::Suggestion suggestion(text);
    for (const Symbol& symbol : game.symbols.all()) {
        if (names_a(game, symbol, expect)) suggestion.consider(symbol.text);
    }
    return {.code = "unknown_name",
            .message = base::join({"there is no ", wording.noun, " '", text, "'"}),
            .hint = expect == Expect::tag && same.effect ? "that is an effect: ask stacks(), or give it a tag"
                                                         : suggestion.hint(wording.remedy)};
}

std::vector<Name> Game::phrases_in(std::string_view speech) const {
    std::vector<Name> found;
    if (phrases.empty()) return found;
    const std::string words = base::spoken_words(speech);
    for (const Name phrase : phrases) {
        if (words.find(symbols[phrase].text) != std::string::npos) found.push_back(phrase);
    }
    return found;
}

}  // namespace mobwright::content
