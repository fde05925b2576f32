#pragma once

#include <string_view>
#include <vector>

#include "harness/benchmark.hpp"
#include "harness/timing.hpp"

namespace mobwright::bench {

/// The median of the blocks and the 99th percentile of the ticks, for a contestant and its peer.
std::vector<Figure> tick_figures(std::string_view name, const Timings& timings, std::string_view peer_name,
                                 const Timings& peer);

}  // namespace mobwright::bench
