// Four poisons on each poisoned actor, beside sleepy's one. See docs/performance.md.
#include "harness/benchmark.hpp"
#include "harness/figures.hpp"
#include "sleepy/variant.hpp"

namespace mobwright::bench {

std::vector<Figure> measure(std::span<const std::string> arguments) {
    require(arguments.empty(), "stacked takes no argument but --json");
    const auto [stacked, plain] = sleepy::compare_with_plain({.poisons = 4}, MOBWRIGHT_SOURCE_DIR "/bench/stacked/mod");
    const double more_firings = stacked.firings_per_tick / plain.firings_per_tick;
    std::vector<Figure> figures = tick_figures("four poisons", stacked.timings, "sleepy", plain.timings);
    figures.push_back({"firings_per_tick", stacked.firings_per_tick, "firings a tick, four poisons"});
    figures.push_back({"peer_firings_per_tick", plain.firings_per_tick, "firings a tick, sleepy"});
    figures.push_back({"cost_ratio", paired_ratio(stacked.timings, plain.timings) / more_firings,
                       "times sleepy's time for each firing (at most 1.5)"});
    return figures;
}

}  // namespace mobwright::bench
