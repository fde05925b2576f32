// What a server counts, for its metrics and for tests.
#pragma once

#include <cstddef>
#include <cstdint>

#include "mobwright/net.hpp"

namespace mobwright::net {

/// The first two are as of now, and the others are counts since the server began.
struct ServerCensus {
    std::size_t peers = 0;
    std::size_t leased = 0;  ///< Actors that peers own.
    std::uint64_t requests = 0;
    std::uint64_t commits = 0;
    std::uint64_t grants = 0;
    std::uint64_t lapses = 0;    ///< Leases that ended with actors in them.
    std::uint64_t rerouted = 0;  ///< Commands that a former owner left unread.
    std::uint64_t refusals = 0;  ///< Connections that were refused.
    std::uint64_t updates = 0;   ///< Changes to one actor, sent to one peer.
};

ServerCensus census_of(const Server& server);

}  // namespace mobwright::net
