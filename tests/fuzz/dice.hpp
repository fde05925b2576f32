#pragma once

#include <cstddef>
#include <cstdint>

#include "base/random.hpp"

namespace mobwright::fuzz {

/// The same seed gives the same choices, so that an input always does the same.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(seed) {}

    std::size_t below(std::size_t count) {
        state_ += base::golden_ratio;
        return static_cast<std::size_t>(base::mix(state_) % count);
    }

    /// The default value if the list is empty.
    template <class List>
    typename List::value_type pick(const List& list) {
        return list.empty() ? typename List::value_type{} : list[below(list.size())];
    }

private:
    std::uint64_t state_;
};

}  // namespace mobwright::fuzz
