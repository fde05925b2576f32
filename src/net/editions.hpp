// Each actor as its watchers last had it. A change to one is worked out once, for all of them.
#pragma once

#include <span>

#include "net/ledger.hpp"

namespace mobwright::net {

/// Brings the editions of these actors up to date, and adds to the ledger's changes. All are of one level.
void revise_editions(Ledger& ledger, std::span<const sim::Touch> touched);

const Edition& begin_watching(Ledger& ledger, const Watch& watch);
void stop_watching(Ledger& ledger, const Watch& watch);

}  // namespace mobwright::net
