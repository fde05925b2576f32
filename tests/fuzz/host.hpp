// A host for any game. It makes every sort of call, with the game's own names, and takes refusals as they come.
#pragma once

#include <string_view>
#include <vector>

#include "fuzz/dice.hpp"
#include "mobwright/world.hpp"

namespace mobwright::fuzz {

/// Two hosts make the same calls on equal worlds.
class Host {
public:
    /// It favours the definition that `focus` names, if any.
    explicit Host(World& world, std::string_view focus = {}, std::uint64_t seed = 0);

    /// Spawns a player and a few others.
    void populate();

    /// A few calls, and a few ticks.
    void play_round();

private:
    void call(ActorId actor, ActorId other);
    void log_out_and_in(ActorId actor);
    void answer_intents(ActorId obstacle);
    void use_focus(ActorId actor, ActorId other);

    World& world_;
    Dice dice_;
    Name focus_;
    std::vector<Name> kinds_;
    std::vector<Name> effects_;
    std::vector<Name> items_;
    std::vector<Name> abilities_;
    std::vector<Name> messages_;
    std::vector<Name> vars_;
};

/// A world with a past, which depends on the seed. One in four has the host's space.
World played_world(const Content& content, std::uint64_t seed);

/// Whether the world has grown or faulted so much that going on would take long, though within its budgets.
bool is_runaway(const World& world);

/// Asks all that can be asked about some of its actors.
void ask_questions(const World& world);

}  // namespace mobwright::fuzz
