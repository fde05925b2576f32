// A server's pages, opened with the game that they hold and no server.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "mobwright/net.hpp"

namespace mobwright::server {

struct StoredPlayer {
    std::string name{};
    ActorId character{};  ///< Nobody while it is out of the world.
};

struct StoredWorld {
    std::vector<std::byte> save{};
    std::vector<StoredPlayer> players{};  ///< By name.
};

Result<StoredWorld> open_stored_world(std::span<const Page> pages);

}  // namespace mobwright::server
