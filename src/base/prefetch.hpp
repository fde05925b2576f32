#pragma once

#include <cstddef>
#include <span>

namespace mobwright::base {

/// Asks for memory that will be read soon. It is a hint, and does nothing where the compiler offers none.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
    // Or GCC would take a function that only prefetches for one with no effect, and drop its calls.
    __asm__ volatile("");
#endif
}

template <class Item>
void prefetch_all(std::span<Item> items) {
    constexpr std::size_t cache_line = 64;
    const std::span<const std::byte> bytes = std::as_bytes(items);
    for (std::size_t at = 0; at < bytes.size(); at += cache_line) prefetch(&bytes[at]);
    if (!bytes.empty()) prefetch(&bytes.back());
}

}  // namespace mobwright::base
