// Which owner each actor should have.
#pragma once

#include "net/ledger.hpp"

namespace mobwright::net {

/// Floors, ceilings and lines, the dead and their corpses are always the server's.
bool can_be_leased(const world::Found& actor);

/// Grants and recalls as the host has chosen. With `by_distance`, in co-op, it does so for all the rest too.
void share(Ledger& ledger, bool by_distance);

}  // namespace mobwright::net
