// What makes a record one that the rules could never have produced. A load refuses these, and invariants look for them.
#pragma once

#include <string_view>

#include "content/game.hpp"
#include "record/actor.hpp"

namespace mobwright::world {

/// Each is empty if there is none. The first needs no game, and the second assumes the first. A plain
/// record is known to have no detail.
std::string_view flaw_in(const record::Actor& actor, bool plain = false);
std::string_view misfit_of(const record::Actor& actor, const content::Game& game);

}  // namespace mobwright::world
