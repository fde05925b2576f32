// Turns what a player asks for, such as "attack that", into calls on its actor, tick by tick.
#pragma once

#include <functional>
#include <string>

#include "mobwright/world.hpp"
#include "play/message.hpp"

namespace mobwright::world {
struct Input;
}

namespace mobwright::play {

using Perform = std::function<Result<ActorId>(const world::Input&)>;

/// What it is carrying out over several ticks.
struct Order {
    std::string verb{};  ///< Empty if there is none.
    ActorId other{};
    Name what{};
    Number heading{};
};

class Pilot {
public:
    static bool is_an_act(const Request& request);

    /// What a rule refuses is no error here, since it is an event.
    Result<> take(const Request& act, const World& world, ActorId player, const Perform& perform);

    /// Before each tick.
    void steer(const World& world, ActorId player, const Perform& perform);

    void forget() { order_ = {}; }
    [[nodiscard]] const Order& order() const { return order_; }

private:
    void pursue(const World& world, ActorId player, const Perform& perform);

    Order order_;
    unsigned walks_ = 0;  ///< That it has begun since it was last near enough.
    Tick next_walk_ = 0;
};

}  // namespace mobwright::play
