// One tick of one level.
#pragma once

#include <optional>

#include "rules/refusal.hpp"

namespace mobwright::rules {

/// Movers advance in id order; then due actors run in id order, each one's deadlines in the order set.
/// The queue drains after each.
void step_level(const Scene& scene);

/// Call it whenever the level is left alone: after its tick, a call of the host, or a delivery.
void rest_level(const Scene& scene);

/// The next tick at which the level must be stepped. With `exact`, nothing is due any sooner either; that costs more.
std::optional<Tick> next_turn(const content::Game& game, const sim::Level& level, Tick now, bool exact);

}  // namespace mobwright::rules
