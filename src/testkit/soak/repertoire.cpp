#include "testkit/soak/repertoire.hpp"

#include <algorithm>

#include "base/number.hpp"
#include "content/naming.hpp"

namespace mobwright::testkit::soak {
namespace {

using content::Expect;

constexpr int moment_seconds = 4;
constexpr Tick shortest_moment = 8;
constexpr Tick longest_moment = 150;

bool takes_time(const content::Game& game, Name usable) {
    const content::AbilityId ability = game[usable].ability;
    return ability && game[ability].cast.given;
}

void add_kind(Repertoire& all, const content::Game& game, const content::Kind& kind) {
    all.kinds.push_back(kind.name);
    if (kind.vital) all.mortals.push_back(kind.name);
    if (kind.vital && (kind.down_for.given || kind.respawn_after.given)) all.fallers.push_back(kind.name);
    for (const Name ability : kind.abilities) {
        if (takes_time(game, ability)) all.spells.push_back({kind.name, ability});
    }
}

}  // namespace

Repertoire::Repertoire(const content::Game& game)
    : moment(std::clamp(base::round_whole(game.settings.ticks_in(moment_seconds)), shortest_moment, longest_moment)) {
    for (const KindId kind : {game.settings.bot, game.settings.player}) {
        if (kind) players.push_back(game[kind].name);
    }
    for (Name name{1}; name.index < game.symbols.size(); ++name.index) {
        const content::Symbol& symbol = game[name];
        const auto is = [&](Expect what) { return content::names_a(game, symbol, what); };
        if (is(Expect::kind)) add_kind(*this, game, game[symbol.kind]);
        if (is(Expect::effect)) effects.push_back(name);
        if (is(Expect::effect) && game[symbol.effect].every.given) ticking_effects.push_back(name);
        if (is(Expect::item)) items.push_back(name);
        if (is(Expect::item) && is(Expect::usable)) usable_items.push_back(name);
        if (is(Expect::item) && game[symbol.item].slot) wearable_items.push_back(name);
        if (symbol.message) messages.push_back(name);
        if (symbol.tag) tags.push_back(name);
    }
    if (players.empty()) players = mortals;
    for (const Name item : usable_items) {
        if (takes_time(game, item) && !players.empty()) spells.push_back({players.back(), item});
    }
}

}  // namespace mobwright::testkit::soak
