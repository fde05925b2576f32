// Playing a recording again. World::record makes one.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "mobwright/result.hpp"
#include "mobwright/world.hpp"

namespace mobwright {

struct ReplayOptions {
    std::optional<Tick> until{};  ///< Stop once this tick, and the calls made in it, have been played.
    EventTypes events = {};       ///< Those to keep for World::events, from the last load on.
    bool invariants = false;
};

struct Divergence {
    Tick tick = 0;       ///< The first at which a recorded hash differed.
    Tick agreed_at = 0;  ///< The last at which one was the same.
};

struct Replay {
    World world;  ///< As it was left: at the end, at `until`, or where it diverged.
    std::optional<Divergence> divergence{};
    /// False if a release with other rules made it. It is then played to its end, and no hash is compared.
    bool same_rules = true;
};

/// A recording holds its own game.
Result<Replay> replay(std::span<const std::byte> recording, const ReplayOptions& options = {});

}  // namespace mobwright
