// What one end of a world has in a region, as the page draws it: its actors, packed, and the overlays.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "mobwright/world.hpp"
#include "play/message.hpp"

namespace mobwright::play {

struct Overlays {
    bool paths = false;
    bool sight = false;
    bool noise = false;
    ActorId chosen{};  ///< It is given a field of view even if its kind has no senses, as when scripts do the looking.
    ActorId player{};  ///< Its line of sight is shown if nobody else has a field of view.
};

/// The peers that own actors, numbered from 1 as a frame comes upon them.
struct Owners {
    /// Empty for the server. It is null in a world that is not shared.
    std::function<std::string(ActorId)> name_of{};
    std::vector<std::string> names{};

    std::uint16_t number_of(ActorId actor);
};

/// Writes the members of a pane, but for its title. `view` is left with the actors.
void write_pane(Message& message, const World& world, const Region& region, Overlays overlays, Owners& owners,
                View& view);

}  // namespace mobwright::play
