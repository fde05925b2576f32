// One actor in full: as its player needs it, and as an inspector shows it.
#pragma once

#include "mobwright/world.hpp"
#include "play/message.hpp"
#include "play/pilot.hpp"

namespace mobwright::play {

class Shelf;
class Subject;

/// The var's max, or else what a life starts with; never less than it has.
Number full_vital(const Subject& actor);

// Each writes one member of a frame, unless the actor is gone.

void write_player(Writer& json, const World& world, ActorId player, const Order& order);
/// With no shelf, the script's line has no text. A peer's world cannot answer `why`.
void write_details(Writer& json, const World& world, ActorId actor, Shelf* shelf);

}  // namespace mobwright::play
