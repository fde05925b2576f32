// A scripted player for any game. It knows only what any peer knows, and only asks for what a player may.
#pragma once

#include <cstdint>
#include <vector>

#include "mobwright/net.hpp"
#include "testkit/dice.hpp"

namespace mobwright::server {

class Habits {
public:
    explicit Habits(std::uint64_t seed) : dice_(seed) {}

    /// Once a tick. About twice a second it loots what is near, fights what is near, or else wanders. One with no
    /// vital var, such as a builder, tries its abilities on whatever is near instead of fighting.
    void play(Peer& peer);

    std::uint64_t calls = 0;

private:
    void engage(World& world, const ActorView& self, ActorId other);
    /// It mostly keeps to its last choice, so that it gets there.
    const ActorView* choose_work(const std::vector<const ActorView*>& near);

    testkit::Dice dice_;
    Tick pause_ = 0;
    ActorId work_;
    View view_;
};

}  // namespace mobwright::server
