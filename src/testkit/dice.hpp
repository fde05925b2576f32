// The test kit's own random numbers, which are the same on every machine.
#pragma once

#include <cstdint>
#include <iterator>
#include <ranges>

#include "base/random.hpp"

namespace mobwright::testkit {

/// Draw at most once among a call's arguments, as C++ leaves their order open. Braces have an order.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : seed_(seed) {}

    /// From 0 up to, but not including, `count`.
    std::uint64_t below(std::uint64_t count) { return base::below(base::random_bits(seed_, 0, draws_++), count); }

    /// Both ends included.
    std::int64_t between(std::int64_t low, std::int64_t high) {
        return low + static_cast<std::int64_t>(below(static_cast<std::uint64_t>(high - low + 1)));
    }

    bool one_in(std::uint64_t count) { return below(count) == 0; }

    /// A member, or the default value if there is none.
    template <class Range>
    std::ranges::range_value_t<Range> pick(const Range& range) {
        if (std::empty(range)) return {};
        return range[below(std::size(range))];
    }

private:
    std::uint64_t seed_;
    std::uint32_t draws_ = 0;
};

}  // namespace mobwright::testkit
