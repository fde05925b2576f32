// One call from C: its arguments are checked, and only if all are sound does it reach the C++ API.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "capi/results.hpp"

namespace mobwright::capi {

/// Each reader notes what is wrong with its argument, under the name that it has in the header, and gives a harmless
/// value in its place.
class Call {
public:
    [[nodiscard]] bool sound() const { return error_.findings.empty(); }
    void fail(const char* code, const char* name, std::string_view problem, const char* hint);

    bool present(const void* pointer, const char* name);
    World* world(mw_world* handle);
    const World* world(const mw_world* handle);
    Server* server(const mw_server* handle);
    Peer* peer(const mw_peer* handle);
    /// Only for run() and ask(), which do not look at it if it is missing.
    const Content* content(const mw_content* handle);

    std::string_view text(const char* given, const char* name);
    std::string_view optional_text(const char* given, const char* name);
    Number number(double given, const char* name);
    Point point(const mw_point& given, const char* name);
    std::optional<Point> optional_point(const mw_point* given, const char* name);
    std::span<const std::byte> bytes(const void* data, std::size_t size, const char* name);
    Value value(const mw_value* given);
    std::vector<Setting> settings(const mw_list& list, const char* name);
    bool in_range(std::int64_t given, std::int64_t least, std::int64_t most, const char* name);

    template <class Enumeration>
    Enumeration choice(std::int32_t given, Enumeration last, const char* name) {
        return in_range(given, 0, static_cast<std::int64_t>(last), name) ? static_cast<Enumeration>(given) : last;
    }

    template <class Item>
    std::span<const Item> items(const mw_list& list, const char* name) {
        if (list.count == 0 || !present(list.items, name) || !has_size(list.stride, sizeof(Item), "stride", name))
            return {};
        return {static_cast<const Item*>(list.items), list.count};
    }

    /// A copy, or the defaults.
    template <class Options>
    Options options(const Options* given, const char* name = "options") {
        return given != nullptr && has_size(given->size, sizeof(Options), "size", name) ? *given : Options{};
    }

    /// Clears a result, so that it is zero after any error.
    template <class Out>
    void out(Out* result, const char* name) {
        if (!present(static_cast<const void*>(result), name)) return;
        if constexpr (requires { result->size; }) {
            if (!has_size(result->size, sizeof(Out), "size", name)) return;
            *result = {};
            result->size = sizeof(Out);
        } else {
            *result = {};
        }
    }

    /// Calls a function that gives nothing or a Result<>.
    template <class Function, class... Arguments>
    void run(Function function, Arguments&&... arguments) {
        if (!sound()) return;
        if constexpr (std::is_void_v<std::invoke_result_t<Function, Arguments...>>) {
            std::invoke(function, std::forward<Arguments>(arguments)...);
        } else if (const Result<> result = std::invoke(function, std::forward<Arguments>(arguments)...); !result) {
            error_ = result.error();
        }
    }

    /// Calls a function that gives a value or a Result, and passes the value to `take`.
    template <class Take, class Function, class... Arguments>
    void ask(Take take, Function function, Arguments&&... arguments) {
        if (!sound()) return;
        auto result = std::invoke(function, std::forward<Arguments>(arguments)...);
        if constexpr (!requires { result.error(); }) {
            take(std::move(result));
        } else if (result) {
            take(std::move(*result));
        } else {
            error_ = result.error();
        }
    }

    /// A `take` that gives the value to the caller to own.
    template <class Out>
    auto owned(Out** result, const char* name) {
        out(result, name);
        return [result]<class Given>(Given&& given) {
            *result = give([&](Store& store) { return to_c(store, std::forward<Given>(given)); });
        };
    }

    /// What the C function returns.
    [[nodiscard]] const mw_error* finish() const { return sound() ? nullptr : report(); }
    /// The same, inside the handler of an exception.
    [[nodiscard]] const mw_error* abandon() const noexcept;

private:
    Home& enter(Home& home, const char* name, const char* remedy);
    bool has_size(std::size_t given, std::size_t expected, const char* field, const char* name);
    [[nodiscard]] const mw_error* report() const;

    Error error_;
    Home* home_ = nullptr;
};

/// The body of every C function that can fail. Mobwright throws nothing, but the standard library may.
template <class Body>
const mw_error* guarded(Body body) noexcept {
    Call call;
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        body(call);
        return call.finish();
    } catch (...) {
        return call.abandon();
    }
#else
    body(call);
    return call.finish();
#endif
}

template <class T>
std::optional<T> optional_of(const T* given) {
    return given != nullptr ? std::optional<T>{*given} : std::nullopt;
}

EventTypes event_types(std::uint64_t bits);
LoadOptions load_options(const mw_load_options& given);

}  // namespace mobwright::capi
