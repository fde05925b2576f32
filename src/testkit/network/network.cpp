#include "testkit/network/network.hpp"

#include <algorithm>
#include <utility>

#include "net/ledger.hpp"
#include "net/outpost.hpp"
#include "net/sharing.hpp"
#include "testkit/network/agreement.hpp"

namespace mobwright::testkit {
namespace {

/// Commands can answer one another for this long with no time passing.
constexpr int most_rounds = 300;

}  // namespace

Network::Network(World world, const ServerOptions& options, std::uint64_t seed)
    : options_(options), invariants_(world::state_of(world).invariants != nullptr), dice_(seed) {
    options_.pages = true;
    server_.emplace(*Server::create(std::move(world), options_));
    publish();
}

std::size_t Network::add_seat(const JoinOptions& join) {
    seats.push_back({join, Peer({server_->world().content()})});
    return seats.size() - 1;
}

void Network::violated(std::string code, const std::string& what) {
    if (violation) return;
    violation = Finding{.code = std::move(code),
                        .message = "at tick " + std::to_string(server_->world().tick()) + ", " + what,
                        .hint = "this is a fault in Mobwright; please report it, with the seed"};
}

void Network::connect(Seat& seat) {
    const Result<PeerId> id = server_->connect(seat.join);
    if (!id) return violated("refused", id.error().findings.front().message);
    seat.id = *id;
    seat.peer.reconnect();
    for (const auto& [actor, chosen] : pins_) {
        if (chosen != no_seat && &seats[chosen] == &seat) static_cast<void>(server_->hand_over(actor, seat.id));
    }
}

bool Network::carry_up() {
    bool carried = false;
    for (Seat& seat : seats) {
        const std::vector<std::byte> bytes = seat.up.receive(now_);
        if (bytes.empty()) continue;
        carried = true;
        const Result<> taken = server_->receive(seat.id, bytes);
        notice_hand_overs();
        if (taken) continue;
        // A crowd at the start is no fault, and it tries again.
        if (taken.error().code() != "no_room")
            violated("refused", "the server refused an honest peer: " + taken.error().findings.front().message);
        server_->disconnect(seat.id);
        drop_connection(seat);
        seat.away_until = now_ + 1;
    }
    return carried;
}

bool Network::publish() {
    ServerOutput output = server_->output();
    notice_hand_overs();
    store(std::move(output.pages));
    take_history();
    for (const Parcel& parcel : output.parcels) {
        const auto seat = std::ranges::find(seats, parcel.to, &Seat::id);
        if (seat == seats.end()) continue;
        parcel.last ? drop_connection(*seat) : seat->down.send(parcel.bytes, now_, quality, dice_);
    }
    return !output.parcels.empty();
}

bool Network::carry_down(bool stepping) {
    bool carried = false;
    for (Seat& seat : seats) {
        if (now_ < seat.stalled_until) continue;
        if (!seat.id && now_ >= seat.away_until) connect(seat);
        Result<> done = seat.peer.receive(seat.down.receive(now_));
        if (done && stepping) done = seat.peer.step();
        if (!done) violated("refused", "a peer refused the server: " + done.error().findings.front().message);
        const std::vector<std::byte> bytes = seat.peer.output();
        if (seat.id) seat.up.send(bytes, now_, quality, dice_);
        carried = carried || (seat.id && !bytes.empty());
        if (const std::string wrong = seat.host.attend(seat.peer); !wrong.empty()) violated("shown_wrongly", wrong);
    }
    return carried;
}

void Network::store(std::vector<Page> pages) {
    for (Page& page : pages) {
        std::vector<Page>& shelf = shelves_[page.shelf];
        if (page.whole) shelf.clear();
        shelf.push_back(std::move(page));
    }
}

void Network::take_history() {
    for (Event event : server_->world().events()) {
        if (!event.text.empty()) event.text = history.keep(std::string(event.text));
        history.events.push_back(event);
        if (event.type == EventType::died && !deaths_.emplace(event.actor, event.life).second)
            violated("ended_twice", "actor " + to_string(event.actor) + " died twice in one life");
    }
    if (!violation && !server_->world().violations().empty()) violation = server_->world().violations().front();
}

void Network::notice_hand_overs() {
    if (!on_hand_over) return;
    const net::Ledger& ledger = Internals::held(*server_);
    const bool unread = std::exchange(rerouted_, ledger.census.rerouted) < ledger.census.rerouted;
    std::erase_if(owners_, [&](const auto& each) {
        if (server_->owner(each.first) == each.second) return false;
        if (ledger.state().find(each.first)) on_hand_over(each.first, unread);
        return true;
    });
    for (const auto& [actor, deed] : ledger.deeds) {
        const bool fresh = owners_.emplace(actor, deed.owner).second;
        // One that its owner made has not changed hands.
        if (fresh && content::has(ledger.links.at(deed.owner).to_grant, actor)) on_hand_over(actor, false);
    }
}

void Network::step() {
    ++now_;
    carry_up();
    server_->step();
    notice_hand_overs();
    publish();
    carry_down(true);
    if (quality.delay == 0) flush();
}

void Network::flush() {
    publish();
    for (int round = 0; round < most_rounds; ++round) {
        carry_down(false);
        if (!carry_up()) break;
        publish();
    }
}

void Network::settle() {
    quality = {};
    for (Seat& seat : seats) {
        seat.stalled_until = seat.away_until = 0;
        seat.up.hurry();
        seat.down.hurry();
    }
    step();
    const auto behind = [](const Seat& seat) { return !Internals::held(seat.peer).stream.waiting.empty(); };
    for (int round = 0; round < most_rounds && std::ranges::any_of(seats, behind); ++round) {
        carry_down(true);
        flush();
    }
    for (Seat& seat : seats) {
        if (const std::string differs = seat.id ? disagreement(*server_, seat.id, seat.peer) : ""; !differs.empty())
            violated("copy_differs", "with all messages delivered, " + differs);
    }
}

Result<> Network::hand_over(ActorId actor, std::size_t seat) {
    const Result<> chosen = server_->hand_over(actor, seat == no_seat ? PeerId{} : seats[seat].id);
    if (chosen) pins_[actor] = seat;
    return chosen;
}

bool Network::handed_over() {
    return std::ranges::all_of(pins_, [&](const auto& pin) {
        const world::Found actor = world::state_of(server_->world()).find(pin.first);
        if (!actor || !net::can_be_leased(actor)) return true;
        if (pin.second == no_seat) return !server_->owner(pin.first);
        const Seat& seat = seats[pin.second];
        return now_ < std::max(seat.stalled_until, seat.away_until) || runner_of(pin.first) == pin.second;
    });
}

std::size_t Network::runner_of(ActorId actor) const {
    const PeerId owner = server_->owner(actor);
    for (std::size_t at = 0; owner && at < seats.size(); ++at) {
        if (seats[at].id == owner && now_ >= seats[at].stalled_until && seats[at].peer.owns(actor)) return at;
    }
    return no_seat;
}

void Network::stall(std::size_t seat, Tick ticks) { seats[seat].stalled_until = now_ + ticks + 1; }

void Network::drop_connection(Seat& seat) {
    seat.id = {};
    seat.up = {};
    seat.down = {};
}

void Network::disconnect(std::size_t seat, Tick ticks) {
    server_->disconnect(seats[seat].id);
    notice_hand_overs();
    drop_connection(seats[seat]);
    seats[seat].away_until = now_ + ticks;
    publish();
}

void Network::crash(std::size_t seat, Tick ticks) {
    disconnect(seat, ticks);
    sim::EventLog log = std::move(seats[seat].host.log);
    seats[seat].peer = Peer({server_->world().content()});
    seats[seat].host = {};
    seats[seat].host.log = std::move(log);
    seats[seat].stalled_until = 0;
}

void Network::crash_server() {
    publish();
    const Content content = server_->world().content();
    const Tick tick = server_->world().tick();
    const std::uint64_t hash = server_->world().hash();
    const bool mail_waits = std::ranges::any_of(Internals::held(*server_).links,
                                                [](const auto& link) { return !link.second.lease.inbox.empty(); });
    for (Seat& seat : seats) {
        seat.up.hurry();
        if (seat.id) static_cast<void>(server_->receive(seat.id, seat.up.receive(now_)));
        drop_connection(seat);
    }
    server_->step();

    std::vector<Page> pages;
    for (const auto& [name, shelf] : shelves_) pages.insert(pages.end(), shelf.begin(), shelf.end());
    Result<Server> restored = Server::restore(content, pages, options_, {.invariants = invariants_});
    if (!restored)
        return violated("load_refused",
                        "the server's own pages were refused: " + restored.error().findings.front().message);
    server_.emplace(std::move(*restored));
    if (!mail_waits && server_->world().tick() == tick && server_->world().hash() != hash)
        violated("load_changed_future", "the server's pages do not hold the world as it was");
    for (const auto& [actor, seat] : pins_) static_cast<void>(server_->hand_over(actor, {}));
    owners_.clear();
    rerouted_ = 0;
    publish();
}

}  // namespace mobwright::testkit
