// WebSockets and a little HTTP, with or without TLS, on one thread. Every callback comes from Loop::run_until.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "mobwright/result.hpp"
#include "server/url.hpp"

namespace mobwright::server {

using Clock = std::chrono::steady_clock;

/// One WebSocket, taken as a stream of bytes. What is sent before it is open waits.
class Socket {
public:
    Socket() = default;
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;
    virtual ~Socket() = default;

    virtual void send(std::vector<std::byte> bytes) = 0;
    /// The bytes that wait behind the message that is being written.
    [[nodiscard]] virtual std::size_t backlog() const = 0;

    /// After either there is no further callback. The first sends what waits, and the second drops it.
    virtual void close() = 0;
    virtual void abort() = 0;

    std::function<void(std::span<const std::byte>)> on_bytes;
    /// The code is "unreachable" or "disconnected" where it is worth trying again.
    std::function<void(const Error&)> on_lost;
};

struct Request {
    bool is_get = false;
    bool upgrades = false;
    std::string target{};
    std::string host{};
    std::string origin{};
    std::string authorization{};
};

struct Response {
    static constexpr unsigned switching = 101;

    unsigned status = 200;  ///< With `switching`, the socket opens.
    std::string body{};
    std::string type = "text/plain; charset=utf-8";
};

struct ListenOptions {
    std::string address = "127.0.0.1";
    std::uint16_t port = 0;
    std::filesystem::path certificate{};  ///< With its chain, as PEM. With none there is no TLS.
    std::filesystem::path key{};
    std::size_t most_connections = 1000;
};

class Loop {
public:
    Loop();
    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;
    ~Loop();

    /// Gives the URL at which it listens.
    Result<Url> listen(const ListenOptions& options,
                       std::function<Response(const Request&, const std::shared_ptr<Socket>&)> answer);

    /// `authorities` is a PEM file of those to trust, in place of the system's.
    Result<std::shared_ptr<Socket>> dial(const Url& url, const std::string& token,
                                         const std::filesystem::path& authorities = {});

    /// From now on SIGINT and SIGTERM end run_until, and not the process.
    void catch_signals();
    [[nodiscard]] bool signalled() const;

    /// It does what is ready even if that time has passed.
    void run_until(Clock::time_point time);

private:
    struct Held;
    std::unique_ptr<Held> held_;
};

}  // namespace mobwright::server
