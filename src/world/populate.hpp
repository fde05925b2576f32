// Puts the actors of a map into its level: all of them at first, and later whatever a designer has edited.
#pragma once

#include <span>

#include "world/state.hpp"

namespace mobwright::world {

struct Population {
    unsigned added = 0;
    unsigned removed = 0;
    unsigned altered = 0;
};

/// `before` is the map as it was, in the present game's names, and Level::placed has an id for each of its objects.
Population populate(State& state, sim::Level& level, std::span<const record::Drawn> before = {});

/// Overwrites `drawn`, reusing its memory.
void draw(const content::Game& game, const content::Placement& placement, record::Drawn& drawn);

}  // namespace mobwright::world
