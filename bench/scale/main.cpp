// Sleepy's actors among nine million that have no timer, beside sleepy. See docs/performance.md.
#include "harness/benchmark.hpp"
#include "harness/figures.hpp"
#include "sleepy/variant.hpp"

namespace mobwright::bench {

std::vector<Figure> measure(std::span<const std::string> arguments) {
    require(arguments.empty(), "scale takes no argument but --json");
    const auto [large, plain] = sleepy::compare_with_plain({.bystanders = 9}, MOBWRIGHT_SOURCE_DIR "/bench/scale/mod");
    std::vector<Figure> figures = tick_figures("ten million", large.timings, "sleepy", plain.timings);
    figures.push_back({"firings_per_tick", large.firings_per_tick, "firings a tick, ten million"});
    figures.push_back({"peer_firings_per_tick", plain.firings_per_tick, "firings a tick, sleepy"});
    figures.push_back({"cost_ratio", paired_ratio(large.timings, plain.timings), "times sleepy's time (at most 2)"});
    return figures;
}

}  // namespace mobwright::bench
