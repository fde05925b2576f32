// Mobwright on a variant of sleepy, beside Mobwright on sleepy itself.
#pragma once

#include <filesystem>

#include "harness/timing.hpp"
#include "sleepy/workload.hpp"

namespace mobwright::bench::sleepy {

struct Run {
    Timings timings{};
    double firings_per_tick = 0;  ///< Of poison and regeneration, in the ticks that were timed.
};

struct Comparison {
    Run variant{};
    Run plain{};
};

/// `mod` is laid over sleepy's game for the variant. It throws unless each did the work that is expected of it.
Comparison compare_with_plain(const Extras& extras, const std::filesystem::path& mod);

}  // namespace mobwright::bench::sleepy
