// A peer on a WebSocket. It dials again whenever the connection is lost.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "mobwright/net.hpp"
#include "server/sockets.hpp"

namespace mobwright::server {

struct Destination {
    Url url{};
    std::filesystem::path authorities{};
};

class Client {
public:
    /// The loop must outlive it.
    Client(Loop& loop, Destination destination, std::string token, const PeerOptions& options = {});
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client();

    /// One tick of the peer. It fails if the server has refused it.
    Result<> step();
    /// Sends what the peer has to say.
    void flush();

    /// Why it is not connected just now, once it has tried.
    [[nodiscard]] const std::optional<Error>& outage() const { return outage_; }

    Peer peer;
    std::uint64_t bytes_in = 0;
    std::uint64_t connections = 0;  ///< On which the server has answered.

private:
    void dial();
    void lose(const Error& why);

    Loop& loop_;
    Destination destination_;
    std::string token_;
    std::shared_ptr<Socket> socket_;
    bool answered_ = false;
    Clock::time_point next_try_;
    std::optional<Error> outage_;
    std::optional<Error> refusal_;
};

}  // namespace mobwright::server
