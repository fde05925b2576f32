// A growing array in pages. Unlike a vector it never copies itself once it is large, so it causes no long tick and
// leaves no freed blocks behind for the allocator to hoard.
#pragma once

#include <cstdint>
#include <vector>

namespace mobwright::base {

/// References last until the next add().
template <class Item>
class Paged {
public:
    Item& operator[](std::uint32_t index) { return pages_[index >> page_bits][index & page_mask]; }
    const Item& operator[](std::uint32_t index) const { return pages_[index >> page_bits][index & page_mask]; }

    [[nodiscard]] std::uint32_t size() const { return size_; }

    /// Gives the new item's index. The first page grows by degrees, so a small array stays small.
    std::uint32_t add() {
        if ((size_ & page_mask) == 0) pages_.emplace_back().reserve(size_ == 0 ? 0 : page_mask + 1);
        pages_.back().emplace_back();
        return size_++;
    }

private:
    static constexpr unsigned page_bits = 13;
    static constexpr std::uint32_t page_mask = (1U << page_bits) - 1;

    std::vector<std::vector<Item>> pages_;
    std::uint32_t size_ = 0;
};

}  // namespace mobwright::base
