#include "testkit/scenario/peers.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "rules/stats.hpp"
#include "world/border.hpp"

namespace mobwright::testkit {

std::string befall(Network& network, Mishap mishap, std::span<const Word> values, std::span<const Name> peers) {
    const bool of_an_actor = mishap == Mishap::hand_over || mishap == Mishap::trip;
    const ActorId actor = of_an_actor ? values[0].ref().id() : ActorId{};
    const Name name = values[of_an_actor ? 1 : 0].name();
    const std::string_view text = network.server().world().content().text(name);
    const auto found = std::ranges::find(peers, name);
    const auto seat = found == peers.end() ? Network::no_seat : static_cast<std::size_t>(found - peers.begin());
    if (seat == Network::no_seat && (text != the_server || (mishap != Mishap::hand_over && mishap != Mishap::crash)))
        return base::quoted(text) + " is not one of the peers";
    switch (mishap) {
        case Mishap::hand_over:
            return network.hand_over(actor, seat) ? "" : "that actor is gone, or is part of the map";
        case Mishap::trip: {
            Seat& at = network.seats[seat];
            const std::int64_t ignores = values.size() > 2 ? base::round_whole(values[2].number()) : 0;
            return at.host.trip(at.peer, actor, ignores) ? "" : base::quoted(text) + " has no body for that actor";
        }
        case Mishap::stall: network.stall(seat, content::whole_ticks(values[1].number())); break;
        case Mishap::disconnect: network.disconnect(seat, content::whole_ticks(values[1].number())); break;
        case Mishap::crash: seat == Network::no_seat ? network.crash_server() : network.crash(seat, 1); break;
        case Mishap::none: break;
    }
    return {};
}

Phantoms::Phantoms(Network& network, const sim::Scene& scene) : actors_(scene.actors) {
    record::Actor actor;
    View view;
    for (std::size_t seat = 0; seat < network.seats.size(); ++seat) {
        const World* world = network.seats[seat].peer.world();
        if (world == nullptr || !world->view({scene.game[scene.level.record.name].name}, view)) continue;
        for (const ActorView& shown : view.actors) {
            const world::Found found = world::state_of(*world).find(shown.id);
            found.level->actors.copy_out(found.slot, actor);
            actor.core.ref = Ref::to(sim::id_in_view(shown.id, seat), actor.core.ref.life());
            actor.core.status = shown.status;
            actor.body.at = {shown.at.x, shown.at.y, shown.at.z};
            rules::compute_stats(scene, slots_.emplace_back(actors_.insert(actor)));
        }
    }
}

Phantoms::~Phantoms() {
    for (; !slots_.empty(); slots_.pop_back()) actors_.erase(slots_.back());
}

}  // namespace mobwright::testkit
