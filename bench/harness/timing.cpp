#include "harness/timing.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numeric>
#include <utility>

namespace mobwright::bench {
namespace {

void time_block(const std::function<void()>& run_tick, std::size_t ticks, Timings& timings) {
    using Clock = std::chrono::steady_clock;
    for (std::size_t tick = 0; tick < ticks; ++tick) {
        const Clock::time_point start = Clock::now();
        run_tick();
        timings.tick_us.push_back(std::chrono::duration<double, std::micro>{Clock::now() - start}.count());
    }
    timings.block_us.push_back(mean(std::span{timings.tick_us}.last(ticks)));
}

}  // namespace

std::vector<Timings> time_interleaved(const Plan& plan, std::span<const std::function<void()>> contestants) {
    for (const auto& run_tick : contestants) {
        for (std::size_t tick = 0; tick < plan.warm_up_ticks; ++tick) run_tick();
    }
    std::vector<Timings> timings(contestants.size());
    for (std::size_t block = 0; block < plan.blocks; ++block) {
        for (std::size_t turn = 0; turn < contestants.size(); ++turn) {
            time_block(contestants[turn], plan.ticks_per_block, timings[turn]);
        }
    }
    return timings;
}

double percentile(std::vector<double> samples, double share) {
    std::ranges::sort(samples);
    const auto rank = static_cast<std::size_t>(std::ceil(share * static_cast<double>(samples.size())));
    return samples.at(std::max<std::size_t>(rank, 1) - 1);
}

double median(std::vector<double> samples) { return percentile(std::move(samples), 0.5); }

double mean(std::span<const double> samples) {
    return std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(samples.size());
}

double paired_ratio(const Timings& one, const Timings& other) {
    std::vector<double> ratios(one.block_us.size());
    std::ranges::transform(one.block_us, other.block_us, ratios.begin(), std::divides{});
    return median(std::move(ratios));
}

}  // namespace mobwright::bench
