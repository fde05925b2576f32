#include "harness/timing.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numeric>
#include <utility>

namespace mobwright::bench {

void Timings::end_block(std::size_t ticks) { block_us.push_back(mean(std::span{tick_us}.last(ticks))); }

void Timings::add_alone(double us) {
    tick_us.push_back(us);
    end_block(1);
}

double microseconds_of(const std::function<void()>& work) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    work();
    return std::chrono::duration<double, std::micro>{Clock::now() - start}.count();
}

void time_block(const std::function<void()>& run_tick, std::size_t ticks, Timings& timings) {
    for (std::size_t tick = 0; tick < ticks; ++tick) timings.tick_us.push_back(microseconds_of(run_tick));
    timings.end_block(ticks);
}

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
