// An array that only grows, indexed by 32 bits.
#pragma once

#include <cstdint>
#include <vector>

#include "base/hints.hpp"

namespace mobwright::base {

/// References last until the next add().
template <class Item>
class Table {
public:
    Item& operator[](std::uint32_t index) { return items_[index]; }
    const Item& operator[](std::uint32_t index) const { return items_[index]; }

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(items_.size()); }

    /// With some to spare, so that the next few need not move it.
    void reserve(std::size_t count) { items_.reserve(count + count / 4); }

    /// Gives the new item's index.
    MOBWRIGHT_INLINE std::uint32_t add() {
        if (items_.size() == items_.capacity()) [[unlikely]]
            grow();
        items_.emplace_back();
        return size() - 1;
    }

private:
    /// A large one grows fourfold. Its spare part is never touched, and it copies itself half as often and leaves no
    /// run of outgrown blocks behind for the allocator to hoard.
    MOBWRIGHT_APART void grow() {
        constexpr std::size_t large = 4096;
        items_.reserve(items_.size() * (items_.size() >= large ? 4 : 2) + 1);
    }

    std::vector<Item> items_;
};

}  // namespace mobwright::base
