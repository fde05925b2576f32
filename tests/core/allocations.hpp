// Counts the allocations of the test program.
#pragma once

#include <cstddef>

namespace mobwright::test {

/// How many this thread has made. Only the difference between two calls means anything.
std::size_t allocations();

}  // namespace mobwright::test
