// Scripted players on one server, each with its own connection.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/client.hpp"
#include "server/part.hpp"

namespace mobwright::server {

struct TroupeOptions {
    Destination destination{};
    std::vector<std::string> tokens{};
    std::optional<double> seconds{};  ///< With none, until SIGINT or SIGTERM, or until the part is over.
    std::uint64_t seed = 0;
    /// The first plays it on an actor that it owns, while the others watch their copies.
    std::optional<Part> part{};
    std::string player_tag{};  ///< Of that actor; when empty, the recorded kind.
};

struct Performance {
    std::size_t joined = 0;
    Tick ticks = 0;
    std::uint64_t calls = 0;
    std::uint64_t events = 0;
    std::uint64_t bytes = 0;
    std::uint64_t reconnections = 0;
    ActorId actor{};  ///< That played the part.
    std::string kind{};
    std::uint64_t gestures = 0;
    std::uint64_t arrived = 0;  ///< At the watcher that had the fewest.
};

/// It fails if any is refused, if any never joins, or if nothing of a part arrives.
Result<Performance> perform(const TroupeOptions& options);

}  // namespace mobwright::server
