// A scripted player for any game. It knows only what any peer knows, and only asks for what a player may.
#pragma once

#include <cstdint>

#include "mobwright/net.hpp"
#include "testkit/dice.hpp"

namespace mobwright::server {

class Habits {
public:
    explicit Habits(std::uint64_t seed) : dice_(seed) {}

    /// Once a tick. About twice a second it loots what is near, fights what is near, or else wanders.
    void play(Peer& peer);

    std::uint64_t calls = 0;

private:
    void fight(World& world, const ActorView& self, const ActorView& foe);

    testkit::Dice dice_;
    Tick pause_ = 0;
    View view_;
};

}  // namespace mobwright::server
