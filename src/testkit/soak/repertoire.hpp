// What a game offers to play with.
#pragma once

#include <vector>

#include "content/game.hpp"

namespace mobwright::testkit::soak {

/// No list holds an abstract definition, and any may be empty.
struct Repertoire {
    explicit Repertoire(const content::Game& game);

    struct Spell {
        Name caster{};  ///< A kind.
        Name what{};    ///< An ability or item with a cast time.
    };

    std::vector<Name> players;  ///< The kinds of a bot and of a player.
    std::vector<Name> kinds;
    std::vector<Name> mortals;
    std::vector<Name> fallers;  ///< Kinds that go down, or that respawn.
    std::vector<Name> effects;
    std::vector<Name> ticking_effects;
    std::vector<Name> items;
    std::vector<Name> usable_items;
    std::vector<Name> wearable_items;
    std::vector<Name> messages;
    std::vector<Name> tags;
    std::vector<Spell> spells;
    Tick moment = 1;  ///< A longer wait, in which an effect is likely to tick.
};

}  // namespace mobwright::testkit::soak
