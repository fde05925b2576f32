// The actors that move, in id order. Their cold parts are packed together, so that a tick does not range over the
// whole table to find them.
#pragma once

#include <span>

#include "sim/roster.hpp"

namespace mobwright::sim {

class Movers : private Roster {
public:
    using Roster::empty;
    using Roster::note;
    using Roster::unchanged;

    /// It moves cold parts, so nobody may hold a reference to one.
    std::span<const SlotOfId> members(ActorTable& actors) {
        return Roster::members([&](const SlotOfId& left) { actors.unpack(left); },
                               [&](SlotOfId& joined) { joined.kept_at = actors.pack(joined.slot); });
    }

    void tidy(ActorTable& actors) {
        if (untidy()) members(actors);
    }
};

}  // namespace mobwright::sim
