#pragma once

#include "content/game.hpp"

namespace mobwright::net {

/// At least one.
inline Tick ticks_in(const content::Game& game, double seconds) {
    return content::whole_ticks(game.settings.ticks_in(seconds));
}

}  // namespace mobwright::net
