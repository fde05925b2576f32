// The project's own games and scenarios, from which seeds are made.
#pragma once

#include <vector>

#include "fuzz/fuzzer.hpp"
#include "load/draft.hpp"

namespace mobwright::fuzz {

struct Game {
    load::Draft draft;
    Content content;
    Texts scenarios;
};

/// The golden game, without its crowd; the cookbook's; the template; those of games/; and last the golden game as a
/// later release of it might be.
const std::vector<Game>& games();

/// The words of the script language, and those of the golden game.
Texts script_words();

/// The keys of a game.
Texts content_keys();

}  // namespace mobwright::fuzz
