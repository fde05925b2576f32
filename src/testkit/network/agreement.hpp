// Whether a peer's world is the ledger's, as far as it may see.
#pragma once

#include <string>

#include "mobwright/net.hpp"

namespace mobwright::testkit {

/// The first thing that differs, or "". Nothing may be under way between the two.
std::string disagreement(const Server& server, PeerId id, Peer& peer);

}  // namespace mobwright::testkit
