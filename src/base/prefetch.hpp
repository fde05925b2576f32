#pragma once

namespace mobwright::base {

/// Asks for memory that will be read soon. It is a hint, and does nothing where the compiler offers none.
#if defined(__GNUC__)
// Unless it is inlined early, GCC takes this for a function with no effect, and drops its calls.
[[gnu::always_inline]] inline void prefetch(const void* address) { __builtin_prefetch(address); }
#else
inline void prefetch(const void* /*address*/) {}
#endif

}  // namespace mobwright::base
