// Makes up a run as it goes.
#pragma once

#include "testkit/dice.hpp"
#include "testkit/soak/repertoire.hpp"
#include "testkit/soak/stage.hpp"
#include "testkit/soak/witness.hpp"

namespace mobwright::testkit::soak {

/// Chooses a difficulty and a few levels, so that a run of a large game costs no more than one of a small game.
Opening choose_opening(const Content& content, const SoakOptions& options, std::uint64_t seed, Dice& dice);

/// Plays one run on the stage, which the witness watches.
void direct(Stage& stage, const Opening& opening, const Witness& witness, const Repertoire& repertoire, Dice& dice);

}  // namespace mobwright::testkit::soak
