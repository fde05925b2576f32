// When each tick is due, by the wall's clock.
#pragma once

#include <algorithm>

#include "server/sockets.hpp"

namespace mobwright::server {

inline Clock::duration duration_of(double seconds) {
    return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

inline double seconds_since(Clock::time_point then) {
    return std::chrono::duration<double>(Clock::now() - then).count();
}

class Metronome {
public:
    /// After a stall it makes up a few ticks, and lets the rest go.
    Clock::time_point next(double tick_seconds) {
        const Clock::duration tick = duration_of(tick_seconds);
        return due_ = std::max(due_ + tick, Clock::now() - 4 * tick);
    }

private:
    Clock::time_point due_ = Clock::now();
};

}  // namespace mobwright::server
