#include "core/allocations.hpp"

#include <cstdlib>
#include <new>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define MOBWRIGHT_ADDRESS_SANITIZER
#endif
#endif

namespace {

thread_local std::size_t count = 0;

}  // namespace

std::size_t mobwright::test::allocations() { return count; }

#if defined(__SANITIZE_ADDRESS__) || defined(MOBWRIGHT_ADDRESS_SANITIZER)

// The sanitizer keeps its own operator new, with its checks, and calls this for each allocation.
extern "C" void __sanitizer_malloc_hook(const volatile void* /*memory*/, std::size_t /*size*/) { ++count; }

#else

void* operator new(std::size_t size) {
    ++count;
    if (void* memory = std::malloc(size == 0 ? 1 : size)) return memory;
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

#endif
