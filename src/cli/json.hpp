// A JSON writer that appends to a string. Event logs reach millions of lines, so it builds no tree.
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "mobwright/values.hpp"

namespace mobwright::cli {

/// Commas look after themselves; the caller matches each open with its close.
class Json {
public:
    Json& open_object() { return token("{"); }
    Json& close_object() { return append("}"); }
    Json& open_list() { return token("["); }
    Json& close_list() { return append("]"); }
    Json& end_line() { return append("\n"); }
    Json& key(std::string_view name) { return value(name).append(":"); }

    /// Each byte that is not part of valid UTF-8 becomes U+FFFD.
    Json& value(std::string_view text);
    Json& value(const char* text) { return value(std::string_view{text}); }
    Json& value(std::nullopt_t /*nothing*/) { return token("null"); }
    Json& value(Number number) { return token(to_string(number)); }
    /// A string, or null for nobody.
    Json& value(ActorId id) { return id ? value(to_string(id)) : value(std::nullopt); }
    Json& value(const Point& at) { return open_list().value(at.x).value(at.y).value(at.z).close_list(); }
    /// Null unless it is finite.
    Json& value(double number);

    template <std::integral Whole>
    Json& value(Whole whole) {
        if constexpr (std::same_as<Whole, bool>) {
            return token(whole ? "true" : "false");
        } else {
            return token(std::to_string(whole));
        }
    }

    template <class T>
    Json& value(const std::optional<T>& maybe) {
        return maybe ? value(*maybe) : value(std::nullopt);
    }

    template <class T>
    Json& field(std::string_view name, const T& held) {
        return key(name).value(held);
    }

    /// A field that holds a list. `write(json, member)` writes each member.
    template <class Range, class Write>
    Json& list(std::string_view name, const Range& members, Write write) {
        key(name).open_list();
        for (const auto& member : members) write(*this, member);
        return close_list();
    }

    template <class Range>
    Json& list(std::string_view name, const Range& members) {
        return list(name, members, [](Json& json, const auto& member) { json.value(member); });
    }

    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] std::string take() { return std::exchange(text_, {}); }
    /// Keeps the memory, for the next lines.
    void clear() { text_.clear(); }

private:
    Json& token(std::string_view text);
    Json& append(std::string_view text) {
        text_ += text;
        return *this;
    }

    std::string text_;
};

}  // namespace mobwright::cli
