#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace mobwright::base {

inline constexpr std::size_t cache_line = 64;

/// Asks for memory that will be read soon. It is a hint, and does nothing where the compiler offers none.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
    // Or GCC would take a function that only prefetches for one with no effect, and drop its calls.
    __asm__ volatile("");
#endif
}

/// For an array that is gone through in order. It may end sooner: to ask for memory that is not there does no harm.
template <class Item>
void prefetch_beyond(const Item* item) {
    constexpr std::size_t ahead = 12;
    // A pointer may not be moved so far.
    const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(item) + ahead * sizeof(Item);
    prefetch(std::bit_cast<const void*>(address));
    if (sizeof(Item) > cache_line) prefetch(std::bit_cast<const void*>(address + cache_line));
}

template <class Item>
void prefetch_all(std::span<Item> items) {
    const std::span<const std::byte> bytes = std::as_bytes(items);
    for (std::size_t at = 0; at < bytes.size(); at += cache_line) prefetch(&bytes[at]);
    if (!bytes.empty()) prefetch(&bytes.back());
}

}  // namespace mobwright::base
