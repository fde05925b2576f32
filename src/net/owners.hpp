// Who owns each actor, and the way of commands to it. Only the server changes an owner, and only through here.
#pragma once

#include "net/ledger.hpp"

namespace mobwright::net {

/// Carries off all that waits at the border. Its first `committed` events are that peer's.
void collect(Ledger& ledger, PeerId from = {}, std::size_t committed = 0);

/// Puts it in its owner's inbox, or carries it out. The items in it are not counted as the world's yet.
void route(Ledger& ledger, Mail mail);

bool can_own(const Ledger& ledger, const Link& link);

/// The actor is the server's, and can be leased.
void grant(Ledger& ledger, Link& link, ActorId actor);

/// Asks its owner to release it. One that does not soon do so loses its lease.
void recall(Ledger& ledger, ActorId actor);

/// Records that the peer has made an actor, or no longer has one. Mail for the latter stays until reroute().
void add_deed(Ledger& ledger, Link& link, ActorId actor);
void end_deed(Ledger& ledger, Link& link, ActorId actor);

/// Takes out of the inbox what is for actors that the peer has lost, and sends it on in order.
void reroute(Ledger& ledger, Link& link);

/// The server takes all its actors as they were last committed.
void end_lease(Ledger& ledger, Link& link);

void end_stalled_leases(Ledger& ledger);

}  // namespace mobwright::net
