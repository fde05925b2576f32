// Who joins, what they may ask for, and what becomes of their characters when they go.
#pragma once

#include "net/ledger.hpp"

namespace mobwright::net {

/// Answers a hello with a welcome, or gives the reason to refuse it.
Result<> join(Ledger& ledger, Link& link, const Hello& hello);

/// Carries out those of a turn's requests that are new, and that are the peer's to make. It may act for an actor that
/// it owns, or owned before the turn's commit.
Result<> take_requests(Ledger& ledger, Link& link, const Turn& turn, std::span<const ActorId> owned_before);

/// Ends all that the server does for the stream.
void part(Ledger& ledger, Link& link);

/// Likewise, and tells it why.
void refuse(Ledger& ledger, Link& link, const Error& error);

/// Takes out of the world the characters whose players have been away long enough.
void park_characters(Ledger& ledger);

}  // namespace mobwright::net
