// Puts the actors of a map into its level: all of them at first, and later whatever a designer has edited.
#pragma once

#include <map>
#include <span>

#include "world/state.hpp"

namespace mobwright::world {

/// How many of each kind.
struct Population {
    std::map<KindId, unsigned> added;
    std::map<KindId, unsigned> removed;
    std::map<KindId, unsigned> altered;
};

/// `before` is the map as it was, in the present game's names, and Level::placed has an id for each of its objects.
/// The actors have already been moved by `shift` from where it had them. Its times had so many ticks to a second.
Population populate(State& state, sim::Level& level, std::span<const record::Drawn> before = {}, Point shift = {},
                    Number ticks_a_second = 1);

/// Overwrites `drawn`, reusing its memory.
void draw(const content::Game& game, const content::Placement& placement, record::Drawn& drawn);

}  // namespace mobwright::world
