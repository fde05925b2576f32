// Memory that a C caller owns. Whatever its type, mw_free finds all of it from the one pointer.
#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <string_view>
#include <utility>
#include <vector>

#include "capi/api.hpp"

namespace mobwright::capi {

/// Keeps what a C struct points to.
class Store {
public:
    /// Room for structs of plain data, aligned for any of them.
    void* room(std::size_t bytes);
    const char* text(std::string_view text);

private:
    std::vector<std::vector<std::byte>> blocks_;
    std::size_t used_ = 0;  ///< Of the last block.
};

/// It lies just before the object that the caller sees.
struct alignas(std::max_align_t) Header {
    Store store{};
    void (*destroy)(void* object) = nullptr;
};

/// Gives away the object that `make(store)` returns, together with the store.
template <class Make>
auto* give(Make make) {
    Store store;
    using Object = decltype(make(store));
    static_assert(alignof(Object) <= alignof(Header));
    Object object = make(store);
    auto* memory = static_cast<std::byte*>(::operator new(sizeof(Header) + sizeof(Object)));
    new (memory) Header{std::move(store), [](void* given) { std::destroy_at(static_cast<Object*>(given)); }};
    return new (memory + sizeof(Header)) Object(std::move(object));
}

}  // namespace mobwright::capi
