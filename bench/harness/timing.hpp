// Timing several contestants fairly on a machine whose speed drifts.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

namespace mobwright::bench {

struct Plan {
    std::size_t warm_up_ticks = 256;
    std::size_t blocks = 5;
    std::size_t ticks_per_block = 256;

    [[nodiscard]] constexpr std::size_t timed_ticks() const { return blocks * ticks_per_block; }
    [[nodiscard]] constexpr std::size_t ticks() const { return warm_up_ticks + timed_ticks(); }
};

struct Timings {
    std::vector<double> tick_us{};
    std::vector<double> block_us{};  ///< The mean tick of each block.

    /// Closes a block of the last so many ticks.
    void end_block(std::size_t ticks);
    /// Adds a block that is one measurement.
    void add_alone(double us);
};

double microseconds_of(const std::function<void()>& work);

/// Adds one block to the timings.
void time_block(const std::function<void()>& run_tick, std::size_t ticks, Timings& timings);

/// Warms up each contestant, and then lets them take turns, a block at a time. Each function runs one tick.
std::vector<Timings> time_interleaved(const Plan& plan, std::span<const std::function<void()>> contestants);

/// The smallest sample that at least this share of them do not exceed.
double percentile(std::vector<double> samples, double share);
double median(std::vector<double> samples);
double mean(std::span<const double> samples);

/// The median, over pairs of neighbouring blocks, of one's time divided by the other's.
double paired_ratio(const Timings& one, const Timings& other);

}  // namespace mobwright::bench
