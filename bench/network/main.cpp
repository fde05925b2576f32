// The bytes of an actor's update, for 8 peers that each see 250 moving actors. See docs/performance.md.
#include <fmt/core.h>

#include <chrono>
#include <deque>

#include "harness/benchmark.hpp"
#include "harness/timing.hpp"
#include "load/draft.hpp"
#include "mobwright/net.hpp"

namespace mobwright::bench {
namespace {

constexpr std::size_t peer_count = 8;
constexpr std::size_t movers = 250;
constexpr int warm_up_ticks = 20;
constexpr int measured_ticks = 600;

/// A roamer picks a new goal about each second. A swerver turns at every tick, so that no move can be foreseen.
constexpr const char* game = R"toml(
game = { format = 1, tick = "50ms", vars = { health = 10 } }
level.plain = {}
[kind.roamer]
vital       = "health"
body        = { radius = 0.4, speed = 4, solid = false }
states.idle = "walk(offset(self, random(-50, 50) + 0.5, random(-50, 50))); wait random(10, 30)"
[kind.swerver]
extends     = "roamer"
states.idle = "step(facing + 20 * random() - 10, 0.2); wait 1"
)toml";

struct Cost {
    double bytes = 0;
    double tick_us = 0;
};

Cost cost_of(const Content& content, const char* kind) {
    Server server = must(Server::create(must(World::create(content, {.events = {}}))));
    for (std::size_t number = 0; number < movers; ++number)
        must(server.world().spawn(kind, {.at = Point{number % 16 * 5, number / 16 * 5}}));
    std::deque<Peer> peers;
    for (std::size_t number = 0; number < peer_count; ++number)
        must(server.receive(must(server.connect()), peers.emplace_back(PeerOptions{content}).output()));

    std::size_t bytes = 0;
    std::size_t moves = 0;
    std::vector<double> tick_us;
    View view;
    for (int tick = -warm_up_ticks; tick < measured_ticks; ++tick) {
        const auto start = std::chrono::steady_clock::now();
        server.step();
        const ServerOutput output = server.output();
        tick_us.push_back(std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
        for (const Parcel& parcel : output.parcels) {
            Peer& peer = peers[parcel.to.value - 1];
            must(peer.receive(parcel.bytes));
            must(peer.step());
            must(server.receive(parcel.to, peer.output()));
            must(peer.world()->view({}, view));
            require(view.actors.size() == movers, "a peer does not see every mover");
            for (const ActorView& actor : view.actors) {
                require(must(peer.world()->position(actor.id)) == must(server.world().position(actor.id)),
                        "a copy is not exactly where its actor is");
                moves += tick >= 0 && (actor.at.x != actor.previous.x || actor.at.y != actor.previous.y) ? 1U : 0U;
            }
            bytes += tick >= 0 ? parcel.bytes.size() : 0;
        }
    }
    const std::size_t possible = peer_count * movers * measured_ticks;
    require(moves > possible / 100 * 95, fmt::format("only {} of {} moves were seen", moves, possible));
    return {static_cast<double>(bytes) / static_cast<double>(moves), median(tick_us)};
}

}  // namespace

std::vector<Figure> measure(std::span<const std::string> arguments) {
    require(arguments.empty(), "this benchmark takes no argument");
    load::Draft draft;
    draft.add_text("game.toml", game);
    const Content content = must(load::compile(std::move(draft)));
    const Cost roaming = cost_of(content, "roamer");
    const Cost swerving = cost_of(content, "swerver");
    return {{"bytes_per_update", roaming.bytes, "bytes for one actor's update, with all events and framing"},
            {"bytes_per_update_swerving", swerving.bytes, "the same when each runs a script and turns at every tick"},
            {"server_tick_us", roaming.tick_us, "the server's median tick, with its output, in microseconds"}};
}

}  // namespace mobwright::bench
