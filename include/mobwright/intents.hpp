// What a world asks of a host that moves the bodies itself. docs/host-space.md gives the whole exchange.
#pragma once

#include <cstdint>

#include "mobwright/values.hpp"

namespace mobwright {

enum class IntentType : std::uint8_t {
    walk,    ///< Go at `velocity`, or by a way of your own to within `within` of `goal`.
    step,    ///< Make one move, to `goal`.
    launch,  ///< Go at `velocity` until something is in the way.
    place,   ///< Be at `goal` at once. Until this is answered, the body's moves are stale.
    sight,   ///< Can the actor see `other`, or with nobody there `goal`?
};

/// Never the same for two intents.
struct IntentId {
    ActorId actor{};
    std::uint32_t life = 0;
    std::uint32_t number = 0;

    friend constexpr bool operator==(const IntentId&, const IntentId&) = default;
};

struct Intent {
    IntentId id{};
    IntentType type = IntentType::walk;
    bool diverted = false;  ///< A hook has turned this walk aside, so `velocity` counts and `goal` does not.
    bool through = false;   ///< Only walls stop this launch.
    std::uint64_t key = 0;  ///< The actor's; see World::set_key.
    ActorId other{};        ///< Who is followed, homed on or looked for.
    ActorId spared{};       ///< Whom a missile passes through: the one who fired it.
    Point goal{};           ///< For a launch, where it would end; or where it is, if it has no end.
    Point velocity{};       ///< In units a tick.
    Number within{};

    friend constexpr bool operator==(const Intent&, const Intent&) = default;
};

}  // namespace mobwright
