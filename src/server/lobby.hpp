// The pages that join a server. A browser cannot set an Authorization header, so its token comes in its first request.
// From then on, each page's peer looks to the server like any other connection.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "mobwright/net.hpp"
#include "server/sockets.hpp"
#include "server/store.hpp"

namespace mobwright::server {

struct LobbyOptions {
    std::filesystem::path game{};  ///< For the images of its maps.
    std::vector<std::filesystem::path> mods{};
    std::function<Result<std::optional<Pass>>(const std::string& token)> pass_of{};
    /// Connects the socket to the server. A viewer may name a level.
    std::function<Result<>(const Pass&, const std::string& level, const std::shared_ptr<Socket>&)> admit{};
};

class Lobby {
public:
    Lobby(const Server& server, LobbyOptions options);
    Lobby(const Lobby&) = delete;
    Lobby& operator=(const Lobby&) = delete;
    ~Lobby();

    /// A page has opened its WebSocket.
    void receive(const std::shared_ptr<Socket>& page);

    /// Pages are told the names of those whose actors they see, however those have connected.
    void introduce(PeerId peer, const std::string& name);
    void forget(PeerId peer);

    void before_tick();
    /// Once the tick's parcels have been sent.
    void after_tick(double seconds);
    void close();

    struct Held;

private:
    std::unique_ptr<Held> held_;
};

}  // namespace mobwright::server
