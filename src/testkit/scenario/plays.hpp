// The ways in which a story is played: plainly, through saves, from its recording, and as controls.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "testkit/scenario/stage.hpp"

namespace mobwright::testkit {

struct Performance {
    std::optional<Trouble> trouble;      ///< With its line and evidence.
    std::vector<Tick> ends;              ///< When each line was done.
    std::vector<std::uint64_t> hashes;   ///< After each tick, from the first.
    std::vector<std::string> reactions;  ///< For each `when`, the events that it caused at once.
    std::vector<std::byte> recording;
    std::vector<std::byte> kept_save;
};

/// Checks the invariants, and records. It keeps a save of the given tick.
Performance play_plainly(const Production& production, std::uint64_t seed, Tick keep = -1);

/// Goes on from the start of the story, and stops as that tick begins, if the story gets so far.
void play_until(Stage& stage, Tick tick);

/// Each gives what went otherwise than in the plain play.
std::optional<Trouble> play_through_saves(const Production& production, std::uint64_t seed, const Performance& plain);
std::optional<Trouble> play_recording(const Performance& plain);

struct Control {
    std::vector<std::size_t> broken;        ///< The lines whose `then` failed.
    std::optional<std::size_t> stopped_at;  ///< The line past which it could not run.
};

/// Plays on the plain play's timeline, without one `when`.
Control play_control(const Production& production, std::uint64_t seed, const Performance& plain, std::size_t withheld);

}  // namespace mobwright::testkit
