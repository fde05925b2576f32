// Which actors a peer has in view.
#pragma once

#include <map>
#include <vector>

#include "net/ledger.hpp"

namespace mobwright::net {

/// It lasts while the world does not change, and lists each level once for all peers.
class Interest {
public:
    explicit Interest(const Ledger& ledger) : ledger_(ledger) {}

    /// By id, without those that it owns. Valid until the next call.
    const std::vector<ActorId>& of(const Link& link, ActorId character);

private:
    struct Listing {
        std::vector<ActorId> all;
        std::vector<ActorId> fixings;
    };

    const Listing& listing_of(LevelId level);
    void look_from(const Link& link, const record::Spot& eye, std::optional<Number> range);

    const Ledger& ledger_;
    std::map<LevelId, Listing> listings_;
    std::vector<LevelId> seen_whole_;
    std::vector<ActorId> found_;
};

}  // namespace mobwright::net
