// Where a world that runs only some of its actors meets those who run the rest. What it holds waits to be carried off.
#pragma once

#include <unordered_map>
#include <vector>

#include "world/input.hpp"

namespace mobwright::world {

/// How a peer shows an actor, which may not be as its record has it.
struct Pose {
    Point at{};
    Point previous{};
    bool down = false;
};

struct Border {
    static constexpr std::size_t most_waiting = 1000;

    /// The world has only the actors near its player, so one that it cannot find may be anywhere.
    bool partial = false;
    ActorId character{};  ///< A partial world's player.

    std::vector<sim::Letter> letters;        ///< For copies, and in a partial world for strangers too.
    std::vector<sim::Traveller> travellers;  ///< Only a partial world gives them up.
    std::vector<Input> inputs;               ///< The host's calls on copies.
    sim::EventLog log;                       ///< Every event, whichever types the host wants.

    std::unordered_map<std::uint64_t, Pose> poses;  ///< By id, in a partial world.
};

/// From now on the world notes what changes, and leaves at the border what is not its own to do.
void open_border(State& state, Border& border);

inline bool is_a_peers(const State& state) { return state.border != nullptr && state.border->partial; }

/// What a peer's world gives in place of a save.
std::span<const std::byte> note_for_a_save();

inline bool is_copy(const Found& actor) { return actor.level->actors.hot(actor.slot).is(sim::mark::copy); }

/// A player may steer its own character, and may act on others in the name of an actor that its game owns.
bool is_a_players_to_ask(const Input& input, ActorId character, bool owns_other);

}  // namespace mobwright::world
