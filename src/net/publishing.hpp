// What each peer is sent: the actors in its view, as they change.
#pragma once

#include <span>

#include "net/ledger.hpp"

namespace mobwright::net {

/// Adds an update to the outgoing bytes of each peer that has joined. `touched` is sorted, and has no repeats.
void publish(Ledger& ledger, std::span<const sim::Touch> touched);

/// For a link that will get no further update.
void close_view(Ledger& ledger, Link& link);

}  // namespace mobwright::net
