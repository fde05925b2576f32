// What each peer is sent: the actors in its view, as they change.
#pragma once

#include "net/ledger.hpp"

namespace mobwright::net {

/// Adds an update to the outgoing bytes of each peer that has joined. The editions have been revised.
void publish(Ledger& ledger);

/// For a link that will get no further update.
void close_view(Ledger& ledger, Link& link);

}  // namespace mobwright::net
