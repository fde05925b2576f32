// Advice to the compiler, for the few functions on which a tick's time hangs. Where it takes none, it gets none.
#pragma once

#if defined(__GNUC__)
#define MOBWRIGHT_INLINE [[gnu::always_inline]] inline
#define MOBWRIGHT_APART [[gnu::noinline]]
#define MOBWRIGHT_FLAT [[gnu::flatten]]
#define MOBWRIGHT_UNROLL _Pragma("GCC unroll 4")
#define MOBWRIGHT_INLINE_LAMBDA __attribute__((always_inline))
#elif defined(_MSC_VER)
#define MOBWRIGHT_INLINE __forceinline
#define MOBWRIGHT_APART __declspec(noinline)
#define MOBWRIGHT_FLAT
#define MOBWRIGHT_UNROLL
#define MOBWRIGHT_INLINE_LAMBDA
#else
#define MOBWRIGHT_INLINE inline
#define MOBWRIGHT_APART
#define MOBWRIGHT_FLAT
#define MOBWRIGHT_UNROLL
#define MOBWRIGHT_INLINE_LAMBDA
#endif
