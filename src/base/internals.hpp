#pragma once

#include <utility>

namespace mobwright {

/// The library's own way into the opaque classes of its API.
struct Internals {
    template <class Public>
    using Held = typename Public::Held;

    template <class Public>
    static auto& held(Public& object) {
        return *object.held_;
    }

    template <class Public, class Pointer>
    static Public wrap(Pointer held) {
        return Public(std::move(held));
    }
};

}  // namespace mobwright
