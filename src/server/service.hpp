// A world on a port: the protocol's server, with its sockets, its store and its clock.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "net/census.hpp"
#include "server/metrics.hpp"
#include "server/sockets.hpp"

namespace mobwright::server {

struct ServiceOptions {
    std::filesystem::path file{};
    WorldOptions world{};  ///< For a file that has none yet.
    bool drop_unknown = false;
    ServerOptions server{};
    ListenOptions listen{};
    std::vector<std::string> names{};
    std::vector<std::string> origins{};
    std::string kind{};                 ///< Of new characters, if not the game's player.
    std::vector<std::string> levels{};  ///< In which new characters start, by turns.
    std::size_t longest_backlog = std::size_t{1} << 20;
    unsigned threads = 1;
    std::optional<Tick> ticks{};   ///< Until it stops by itself.
    std::filesystem::path game{};  ///< With its mods, for the images that pages are shown.
    std::vector<std::filesystem::path> mods{};
    /// Told who comes and goes, and why.
    std::function<void(const std::string&)> log = [](const std::string& /*line*/) {};
};

struct Opened {
    std::string url{};
    bool restored = false;
    std::vector<Finding> changes{};  ///< That were made to fit the content.
};

struct Served {
    Tick tick = 0;
    Census world{};
    net::ServerCensus census{};
    Metrics metrics{};
};

/// Runs until SIGINT or SIGTERM. If the world cannot be stored it stops at once, having acknowledged nothing more.
Result<Served> serve(const Content& content, const ServiceOptions& options,
                     const std::function<void(const Opened&)>& on_open);

}  // namespace mobwright::server
