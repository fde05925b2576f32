// What tools/tidy precompiles. It must hold none of our own headers, as the checks do not look into it.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <chrono>
#include <cmath>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <deque>
#include <filesystem>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <ranges>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

// These come with the flags of the targets that link the libraries.
#ifdef FMT_SHARED
#include <fmt/format.h>
#endif
#ifdef GTEST_HAS_PTHREAD
#include <gmock/gmock.h>
#endif
