// A server's calls, and the order of its work.
#include <algorithm>
#include <cmath>
#include <utility>

#include "net/commits.hpp"
#include "net/editions.hpp"
#include "net/journal.hpp"
#include "net/owners.hpp"
#include "net/pace.hpp"
#include "net/players.hpp"
#include "net/publishing.hpp"
#include "net/sharing.hpp"
#include "world/values.hpp"

namespace mobwright {
namespace net {
namespace {

constexpr Tick seconds_to_greet = 10;
constexpr std::size_t longest_player_name = 200;

/// A peer may spend this many seconds' allowance at once, and a request costs as much as this many bare turns.
constexpr std::int64_t seconds_of_burst = 5;
constexpr std::int64_t turns_to_a_request = 4;
constexpr std::size_t bytes_to_a_turn = 4096;

Result<> charge(const Ledger& ledger, Link& link, const Turn& turn, std::size_t bytes) {
    const Terms& terms = ledger.terms;
    std::int64_t requests = 0;
    for (const world::Input& request : turn.requests) requests += weight_of(request, terms.requests_a_second);
    Allowance& allowance = link.allowance;
    // An honest owner sends a turn each tick, however short a tick is.
    const std::int64_t rate = terms.requests_a_second * turns_to_a_request + terms.second;
    const Tick passed =
        std::min(ledger.state().now - std::exchange(allowance.at, ledger.state().now), seconds_of_burst * terms.second);
    allowance.spent =
        std::max<std::int64_t>(0, allowance.spent - passed * rate) +
        (static_cast<std::int64_t>(1 + bytes / bytes_to_a_turn) + requests * turns_to_a_request) * terms.second;
    if (allowance.spent <= rate * seconds_of_burst * terms.second) return {};
    return base::error("flood",
                       base::join({"this peer sends more than the ", std::to_string(terms.requests_a_second),
                                   " requests a second that the server allows"}),
                       "send fewer");
}

Result<> take_turn(Ledger& ledger, Link& link, const Turn& turn, const Frame& frame) {
    if (const Result<> afforded = charge(ledger, link, turn, frame.body.size()); !afforded) return afforded;
    if (turn.heard.tick > link.told_at || turn.epoch > link.lease.epoch || turn.commit.read > link.mail_sent)
        return malformed("it answers what was never sent");
    ++link.turns;
    std::vector<ActorId> owned_before;
    for (const world::Input& request : turn.requests) {
        if (link.lease.actors.contains(request.other)) owned_before.push_back(request.other);
    }
    // Under an epoch that has ended, its actors have gone on without it.
    if (turn.epoch == link.lease.epoch) {
        link.confirmed = true;
        link.heard = std::max(link.heard, turn.heard.tick);
        if (turn.commit != Commit{}) {
            if (link.lease.issuers.empty()) return malformed("it commits, and owns nothing");
            if (const Result<> accepted = accept(ledger, link, turn.commit, frame.tick); !accepted) return accepted;
        }
    }
    return take_requests(ledger, link, turn, owned_before);
}

Result<> take_messages(Ledger& ledger, Link& link) {
    const std::size_t longest_list = ledger.terms.largest_message / 16;
    for (;;) {
        const Result<std::optional<Frame>> frame = link.inlet.next();
        if (!frame) return frame.error();
        if (!*frame) return {};
        Result<> taken;
        if (link.phase == Link::Phase::greeting) {
            const Result<Hello> hello = get<Hello>(**frame, ledger.lexicon, 0);
            taken = hello ? join(ledger, link, *hello) : hello.error();
        } else {
            const Result<Turn> turn = get<Turn>(**frame, ledger.lexicon, longest_list);
            taken = turn ? take_turn(ledger, link, *turn, **frame) : turn.error();
        }
        collect(ledger);
        if (!taken) return taken;
    }
}

/// Level by level, so that a record is fetched from memory once, for its editions and for its page.
void take_changes(Ledger& ledger, std::vector<Page>& pages) {
    std::vector<sim::Touch>& touched = ledger.state().worker.touched;
    // They come in long sorted runs, which suit a merge.
    std::ranges::stable_sort(touched);
    touched.erase(std::unique(touched.begin(), touched.end()), touched.end());
    for (auto first = touched.begin(); first != touched.end();) {
        const auto end = std::ranges::upper_bound(first, touched.end(), first->level, {}, &sim::Touch::level);
        revise_editions(ledger, {first, end});
        write_changes(ledger, {first, end}, pages);
        first = end;
    }
    touched.clear();
}

Result<> check(const ServerOptions& options) {
    if (world::is_nan(options.view_range.value_or(0)) || std::isnan(options.lease_seconds) ||
        std::isnan(options.tenure_seconds) || std::isnan(options.linger_seconds))
        return world::not_finite();
    const auto sane = [](double seconds) { return seconds >= 0 && seconds <= 86'400; };
    if (!sane(options.lease_seconds) || !sane(options.tenure_seconds) || !sane(options.linger_seconds))
        return base::error("out_of_range", "a lease, a tenure and a linger each take from 0 to 86,400 seconds");
    if (options.view_range && *options.view_range <= 0)
        return base::error("out_of_range", "the range of view must be more than 0");
    if (options.requests_a_second == 0 || options.requests_a_second > 1'000'000 || options.largest_message < 1024)
        return base::error("out_of_range", "allow from 1 to 1,000,000 requests a second, and messages of 1,024 bytes");
    return {};
}

Error no_such_peer() { return base::error("no_peer", "that peer is not connected", "call connect() first"); }

}  // namespace

Terms::Terms(const ServerOptions& options, const content::Game& game)
    : coop(options.coop),
      view_range(options.view_range),
      second(std::min<Tick>(ticks_in(game, 1), 100'000)),
      // A grant and the first answer to it take a tick each way.
      lease(std::max<Tick>(ticks_in(game, options.lease_seconds), 3)),
      tenure(ticks_in(game, options.tenure_seconds)),
      linger(ticks_in(game, options.linger_seconds)),
      requests_a_second(options.requests_a_second),
      largest_message(options.largest_message) {
    if (!view_range && game.settings.sleep == content::SleepMode::by_radius)
        view_range = game.settings.sleep_radius * 3 / 2;
    if (view_range) own_range = *view_range * 2 / 3;
}

Ledger::Ledger(World from, const ServerOptions& options)
    : world(std::move(from)), terms(options, state().game), lexicon(state().game) {
    world::open_border(state(), border);
    if (options.pages) journal.emplace();
}

}  // namespace net

Result<Server> Server::create(World&& world, const ServerOptions& options) {
    if (const Result<> sound = net::check(options); !sound) return sound.error();
    return Server(std::make_unique<Held>(std::move(world), options));
}

Result<Server> Server::restore(const Content& content, std::span<const Page> pages, const ServerOptions& options,
                               const LoadOptions& load) {
    Result<net::Restored> restored = net::read_pages(content, pages, load);
    if (!restored) return restored.error();
    Result<Server> server = create(std::move(restored->world), options);
    if (!server) return server;
    Held& ledger = *server->held_;
    ledger.players = std::move(restored->players);
    ledger.sessions = restored->sessions;
    if (ledger.journal) ledger.journal->obsolete = std::move(restored->obsolete);
    for (auto& [name, player] : ledger.players) {
        player.left_at = ledger.state().now;
        if (player.character) ledger.lingering.insert(name);
        ledger.note_change(name);
    }
    return server;
}

Server::Server(std::unique_ptr<Held> held) : held_(std::move(held)) {}
Server::Server(Server&&) noexcept = default;
Server& Server::operator=(Server&&) noexcept = default;
Server::~Server() = default;

World& Server::world() { return held_->world; }
const World& Server::world() const { return held_->world; }

Result<PeerId> Server::connect(const JoinOptions& options) {
    const world::State& state = held_->state();
    if (options.player.size() > net::longest_player_name || !base::is_utf8(options.player))
        return base::error("bad_name", "a player's name is at most 200 bytes of UTF-8", "choose another");
    const Result<LevelId> level = state.level_named(options.level);
    if (!level) return level.error();
    if (!state.levels[level->index]) return world::refused(rules::Refusal::no_level);
    const content::Expect expect = options.kind.empty() ? content::Expect::anything : content::Expect::kind;
    if (const Result<Name> kind = world::resolve(state.game, options.kind, expect); !kind) return kind.error();
    const PeerId id{++held_->connections};
    held_->links.emplace(id, net::Link{.id = id,
                                       .options = options,
                                       .inlet = net::Inlet(held_->terms.largest_message),
                                       .heard = state.now,
                                       .eye = {*level, state.game[*level].start}});
    return id;
}

Result<> Server::receive(PeerId from, std::span<const std::byte> bytes) {
    const auto found = held_->links.find(from);
    if (found == held_->links.end() || found->second.phase == net::Link::Phase::refused) return net::no_such_peer();
    net::Link& link = found->second;
    net::collect(*held_);
    link.inlet.add(bytes);
    Result<> taken = net::take_messages(*held_, link);
    if (!taken) net::refuse(*held_, link, taken.error());
    return taken;
}

void Server::disconnect(PeerId peer) {
    const auto found = held_->links.find(peer);
    if (found == held_->links.end()) return;
    net::part(*held_, found->second);
    held_->links.erase(found);
}

void Server::step() {
    Held& ledger = *held_;
    world::step(ledger.state(), 1);
    net::collect(ledger);
    const Tick now = ledger.state().now;
    for (auto& [id, link] : ledger.links) {
        if (link.phase == net::Link::Phase::greeting && now - link.heard > net::seconds_to_greet * ledger.terms.second)
            net::refuse(ledger, link, base::error("timeout", "the peer never said hello", "send its output at once"));
    }
    net::end_stalled_leases(ledger);
    net::park_characters(ledger);
    net::share(ledger, now % std::max<Tick>(ledger.terms.second / 4, 1) == 0);
    net::collect(ledger);
}

ServerOutput Server::output() {
    Held& ledger = *held_;
    net::collect(ledger);
    net::share(ledger, false);
    net::collect(ledger);
    ServerOutput output;
    net::take_changes(ledger, output.pages);
    net::write_rest(ledger, output.pages);
    net::publish(ledger);
    for (auto& [id, link] : ledger.links) {
        if (link.outgoing.bytes().empty()) continue;
        output.parcels.push_back(
            {id, std::exchange(link.outgoing, {}).take(), link.phase == net::Link::Phase::refused});
    }
    for (const Parcel& parcel : output.parcels) {
        if (parcel.last) disconnect(parcel.to);
    }
    return output;
}

Result<> Server::hand_over(ActorId actor, PeerId to) {
    const world::Found found = held_->state().find(actor);
    if (!found) return world::gone(actor);
    if (to && !held_->links.contains(to)) return net::no_such_peer();
    if (to && found.level->actors.extra(found.slot).detail.fixing) return world::refused(rules::Refusal::fixed);
    held_->pins[actor] = to;
    return {};
}

PeerId Server::owner(ActorId actor) const {
    const auto deed = held_->deeds.find(actor);
    return deed == held_->deeds.end() ? PeerId{} : deed->second.owner;
}

ActorId Server::character(PeerId peer) const {
    const auto link = held_->links.find(peer);
    if (link == held_->links.end() || link->second.phase != net::Link::Phase::joined) return {};
    const auto player = held_->players.find(link->second.options.player);
    return player == held_->players.end() ? ActorId{} : player->second.character;
}

net::ServerCensus net::census_of(const Server& server) {
    const Ledger& ledger = Internals::held(server);
    ServerCensus census = ledger.census;
    census.peers = static_cast<std::size_t>(
        std::ranges::count_if(ledger.links, [](const auto& each) { return each.second.phase == Link::Phase::joined; }));
    census.leased = ledger.deeds.size();
    return census;
}

}  // namespace mobwright
