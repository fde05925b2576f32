// A server and its peers in one process, over links that delay, lose, stall and break. The same seed plays the same.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "mobwright/net.hpp"
#include "testkit/network/pipe.hpp"
#include "testkit/network/puppeteer.hpp"

namespace mobwright::testkit {

/// One player's machine.
struct Seat {
    JoinOptions join;
    Peer peer;
    Puppeteer host{};
    PeerId id{};  ///< None while it is not connected.
    Pipe up{};
    Pipe down{};
    Tick stalled_until = 0;
    Tick away_until = 0;
};

/// Between its calls, all that the server has done is stored.
class Network {
public:
    /// Stands for the server where a seat's position is asked for.
    static constexpr std::size_t no_seat = SIZE_MAX;

    Network(World world, const ServerOptions& options, std::uint64_t seed);

    /// It connects at the next flush or step.
    std::size_t add_seat(const JoinOptions& join);

    /// One tick at every end.
    void step();
    /// Carries all that is due, to and fro, while no time passes.
    void flush();
    /// Mends every link, and goes on until every peer has all that the server has.
    void settle();

    /// The choice outlasts disconnections and crashes.
    Result<> hand_over(ActorId actor, std::size_t seat);
    /// Whether each actor that was handed over, and could be owned, is with its new owner.
    [[nodiscard]] bool handed_over();
    /// The seat that runs the actor just now.
    [[nodiscard]] std::size_t runner_of(ActorId actor) const;

    /// Its game stands still, with its connection open.
    void stall(std::size_t seat, Tick ticks);
    void disconnect(std::size_t seat, Tick ticks);
    /// It loses all that it has, and starts again after the ticks.
    void crash(std::size_t seat, Tick ticks);
    /// It dies after a tick that it has not stored, and starts again from its pages.
    void crash_server();

    [[nodiscard]] Server& server() { return *server_; }
    [[nodiscard]] const Server& server() const { return *server_; }

    LinkQuality quality;
    std::deque<Seat> seats;
    sim::EventLog history;  ///< The events that are stored.
    std::optional<Finding> violation;

    /// Called once an actor has left its owner, for a peer or for the server. `unread` says that mail was sent on too.
    std::function<void(ActorId actor, bool unread)> on_hand_over;

private:
    void connect(Seat& seat);
    bool carry_up();
    bool publish();
    bool carry_down(bool stepping);
    void take_history();
    void store(std::vector<Page> pages);
    void notice_hand_overs();
    void drop_connection(Seat& seat);
    void violated(std::string code, const std::string& what);

    ServerOptions options_;
    bool invariants_;
    std::optional<Server> server_;
    Dice dice_;
    Tick now_ = 0;
    std::map<std::string, std::vector<Page>> shelves_;
    std::map<ActorId, std::size_t> pins_;
    std::map<ActorId, PeerId> owners_;
    std::uint64_t rerouted_ = 0;
    std::set<std::pair<ActorId, std::uint32_t>> deaths_;
};

}  // namespace mobwright::testkit
