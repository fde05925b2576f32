// A page on a server. It plays through a Peer of its own, so it knows and can do just what any other client could.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "mobwright/net.hpp"
#include "play/screen.hpp"

namespace mobwright::play {

/// What the server says of an actor that the peer has in view. Each gives a player's name, or "".
struct Acquaintance {
    std::function<std::string(ActorId)> owner_of{};
    std::function<std::string(ActorId)> player_of{};
};

class Guest {
public:
    Guest(const Content& content, Role role, Outlet outlet, Shelf& shelf, Acquaintance known);

    void take(const Request& request);

    /// Bytes from the server.
    Result<> receive(std::span<const std::byte> bytes) { return peer_.receive(bytes); }
    /// After each of the server's ticks, which took that long. It sends a frame if the page is ready for one.
    Result<> step(double seconds);
    /// Bytes for the server. Ask just before its tick.
    Bytes output();

private:
    Result<> act(const Request& request);
    [[nodiscard]] Perform performer();

    Role role_;
    Peer peer_;
    Screen screen_;
    Pilot pilot_;
    Acquaintance known_;
};

}  // namespace mobwright::play
