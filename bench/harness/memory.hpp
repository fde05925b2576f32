// Measuring memory as the operating system sees it.
#pragma once

#include <cstddef>
#include <functional>

namespace mobwright::bench {

/// Bytes of this process that are in memory. It needs Linux's /proc.
std::size_t resident_bytes();

/// The most that resident_bytes() is during the work. Memory that was freed before it is given back first.
std::size_t peak_resident_bytes(const std::function<void()>& work);

/// Runs the measurement in a child process, so that the memory it frees cannot be reused by the next one.
double in_own_process(const std::function<double()>& measure);

}  // namespace mobwright::bench
