#include "harness/figures.hpp"

#include <fmt/core.h>

namespace mobwright::bench {

std::vector<Figure> tick_figures(std::string_view name, const Timings& timings, std::string_view peer_name,
                                 const Timings& peer) {
    return {
        {"us_per_tick", median(timings.block_us), fmt::format("µs a tick, {}", name)},
        {"peer_us_per_tick", median(peer.block_us), fmt::format("µs a tick, {}", peer_name)},
        {"p99_us", percentile(timings.tick_us, 0.99), fmt::format("µs at the 99th percentile, {}", name)},
        {"peer_p99_us", percentile(peer.tick_us, 0.99), fmt::format("µs at the 99th percentile, {}", peer_name)},
    };
}

}  // namespace mobwright::bench
