// What one actor did in a recording, to be done again by another.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mobwright/world.hpp"

namespace mobwright::server {

struct Gesture {
    enum class Sort : std::uint8_t { walk, fall, say, use };

    Sort sort = Sort::walk;
    Tick tick = 0;       ///< From the part's beginning.
    Tick lasts = 0;      ///< A fall.
    Point offset{};      ///< Where a walk leads, from where the actor began.
    std::string text{};  ///< The words, or the ability.
};

struct Part {
    std::string kind{};
    std::vector<Gesture> gestures{};  ///< In order.
    Tick length = 0;
};

/// `who` is an id, or the kind of just one actor that does anything. One that never falls, speaks or uses an ability is
/// refused, since nothing could show that its part had arrived.
Result<Part> read_part(std::span<const std::byte> recording, std::string_view who);

/// The actor is the world's own, and began the part at `start`.
void perform(World& world, ActorId actor, const Point& start, const Gesture& gesture);

/// Whether a copy's event is one that a gesture causes.
bool shows_a_gesture(const Event& event);

}  // namespace mobwright::server
