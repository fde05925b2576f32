// How a server is doing, as numbers.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "mobwright/net.hpp"

namespace mobwright::server {

/// Durations, in bounded memory. Each is known to within 5%.
class Durations {
public:
    void add(double seconds);

    /// At least this share of them were no longer.
    [[nodiscard]] double quantile(double share) const;
    /// How many were surely no longer.
    [[nodiscard]] std::uint64_t up_to(double seconds) const;

    std::uint64_t count = 0;
    double sum = 0;
    double longest = 0;

private:
    std::array<std::uint64_t, 400> buckets_{};
};

struct Metrics {
    Durations ticks;  ///< With the messages before each, and its storing.
    std::uint64_t bytes_in = 0;
    std::uint64_t bytes_out = 0;
    std::uint64_t barred = 0;   ///< Requests that were refused before they joined.
    std::uint64_t dropped = 0;  ///< Clients that stopped reading.
};

/// In Prometheus's text format, version 0.0.4.
std::string exposition(const Metrics& metrics, const Server& server, std::uintmax_t stored_bytes);

}  // namespace mobwright::server
