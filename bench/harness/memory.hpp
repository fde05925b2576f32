// Measuring memory as the operating system sees it.
#pragma once

#include <cstddef>
#include <functional>

namespace mobwright::bench {

/// Bytes of this process that are in memory. It needs Linux's /proc.
std::size_t resident_bytes();

/// Runs the measurement in a child process, so that the memory it frees cannot be reused by the next one.
double in_own_process(const std::function<double()>& measure);

}  // namespace mobwright::bench
