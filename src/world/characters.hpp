// Characters that leave a world and return, to it or to another.
#pragma once

#include <vector>

#include "world/input.hpp"

namespace mobwright::world {

/// The actor, the living things and bound ones that it is master of, and theirs in turn. Masters come first.
std::vector<Found> party_of(const State& state, const Found& leader);

Result<std::vector<std::byte>> character_of(const State& state, ActorId actor);

/// Removes the actor and its pets.
Result<ActorId> leave(State& state, ActorId actor);

/// All of the input's character comes in, or nothing changes.
Result<ActorId> enter(State& state, const Input& input);

}  // namespace mobwright::world
