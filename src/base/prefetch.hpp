#pragma once

namespace mobwright::base {

/// Asks for memory that will be read soon. It is a hint, and does nothing where the compiler offers none.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

}  // namespace mobwright::base
