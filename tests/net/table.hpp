// A server and its players in one process, over the simulated network.
#pragma once

#include <gmock/gmock.h>

#include <optional>
#include <string>
#include <string_view>

#include "support/stage.hpp"
#include "testkit/network/network.hpp"

namespace mobwright::test {

/// Laid over the basic game: `hero` is the player, and there are `rat`, `bandit`, `coin`, `poison` and `frozen`.
Content shared_game(std::string_view more = {});

/// Every test that uses one also proves that no invariant broke, that no honest peer was refused, that no body moved
/// while it lay, and that in the end each peer's world is the ledger's.
class Table {
public:
    explicit Table(std::string_view more = {}, const ServerOptions& options = {.coop = true});
    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;
    ~Table();

    testkit::Network* operator->() { return &network_; }
    Server& server() { return network_.server(); }
    World& ledger() { return server().world(); }
    Peer& peer(std::size_t seat) { return network_.seats.at(seat).peer; }
    World& world(std::size_t seat) { return *peer(seat).world(); }

    /// The next seat joins, and its new character is put there.
    ActorId join(double x, double y = 0);
    ActorId spawn(const char* kind, double x, double y = 0);
    void step(Tick ticks = 1);
    /// Ends the test unless that seat comes to own it.
    void await_owner(ActorId actor, std::size_t seat);

    [[nodiscard]] std::size_t owner(ActorId actor) const { return network_.runner_of(actor); }
    /// As that seat shows it.
    std::optional<ActorView> shown(std::size_t seat, ActorId actor);
    /// Of the stored events, or of those that one seat has had.
    [[nodiscard]] std::size_t count(EventType type, ActorId actor = {}, std::size_t seat = nobody) const;

    static constexpr std::size_t nobody = testkit::Network::no_seat;

private:
    testkit::Network network_;
};

double number_in(const World& world, ActorId actor, const char* name);
std::int64_t carried_in(const World& world, ActorId actor, std::string_view item);

}  // namespace mobwright::test
