#include "testkit/network/agreement.hpp"

#include <algorithm>

#include "net/audience.hpp"
#include "net/ledger.hpp"
#include "net/records.hpp"

namespace mobwright::testkit {

std::string disagreement(const Server& server, PeerId id, Peer& peer) {
    if (peer.world() == nullptr) return "a peer has not joined";
    const net::Ledger& ledger = Internals::held(server);
    const net::Link& link = ledger.links.at(id);
    const std::vector<ActorId> actors = peer.world()->actors();
    if (actors.size() != link.view.size() + link.lease.actors.size())
        return "a peer has " + std::to_string(actors.size()) + " actors, and not those that the server gave it";
    record::Actor theirs;
    record::Actor ours;
    for (const ActorId actor : actors) {
        const world::Found there = world::state_of(*peer.world()).find(actor);
        const world::Found here = ledger.state().find(actor);
        const auto watch = std::ranges::find(link.view, actor, &net::Watch::actor);
        const std::string who = "actor " + to_string(actor);
        if (!here || here.level->record.name != there.level->record.name) return who + " is not where a peer has it";
        if (peer.owns(actor) != (server.owner(actor) == id) || peer.owns(actor) != (watch == link.view.end()))
            return who + " has two owners, or none";
        net::copy_out(there, theirs);
        net::copy_out(here, ours);
        if (!peer.owns(actor)) net::withhold(ours, watch->audience, ledger.state().game);
        if (theirs != ours) return who + (peer.owns(actor) ? " is not as its owner has it" : " is not as its copy is");
    }
    return {};
}

}  // namespace mobwright::testkit
