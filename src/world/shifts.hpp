// Follows a map whose origin has moved, as it does when a designer adds tiles to its left or above it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "content/game.hpp"
#include "record/actor.hpp"
#include "record/world.hpp"

namespace mobwright::world {

/// How far the whole of a level has moved, as its objects show. `before` and `terrain` are its map as it was.
Point shift_of(const content::Level& level, std::span<const record::Drawn> before, std::uint64_t terrain);

/// Moves whatever lies in a level that has moved. Records must be in the game's terms.
class Shifts {
public:
    explicit Shifts(const content::Game& game) : game_(game), by_level_(game.levels.size()) {}

    void set(LevelId level, Point shift);
    [[nodiscard]] Point of(LevelId level) const { return level ? by_level_[level.index] : Point{}; }

    /// The actor is in `level`, which is none if that is gone.
    void apply(record::Actor& actor, LevelId level) const;
    void apply(std::vector<record::Var>& vars) const;

private:
    const content::Game& game_;
    std::vector<Point> by_level_;
    bool any_ = false;
};

}  // namespace mobwright::world
