// A JSON writer that appends to a string. Event logs reach millions of lines, so it builds no tree.
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "mobwright/values.hpp"

namespace mobwright::json {

/// Commas look after themselves; the caller matches each open with its close.
class Writer {
public:
    Writer& open_object() { return token("{"); }
    Writer& close_object() { return append("}"); }
    Writer& open_list() { return token("["); }
    Writer& close_list() { return append("]"); }
    Writer& end_line() { return append("\n"); }
    /// A value that another writer has written.
    Writer& written(std::string_view json) { return token(json); }
    Writer& key(std::string_view name) { return value(name).append(":"); }

    /// Each byte that is not part of valid UTF-8 becomes U+FFFD.
    Writer& value(std::string_view text);
    Writer& value(const char* text) { return value(std::string_view{text}); }
    Writer& value(std::nullopt_t /*nothing*/) { return token("null"); }
    Writer& value(Number number) { return token(to_string(number)); }
    /// A string, or null for nobody.
    Writer& value(ActorId id) { return id ? value(to_string(id)) : value(std::nullopt); }
    Writer& value(const Point& at) { return open_list().value(at.x).value(at.y).value(at.z).close_list(); }
    /// Null unless it is finite.
    Writer& value(double number);

    template <std::integral Whole>
    Writer& value(Whole whole) {
        if constexpr (std::same_as<Whole, bool>) {
            return token(whole ? "true" : "false");
        } else {
            return token(std::to_string(whole));
        }
    }

    template <class T>
    Writer& value(const std::optional<T>& maybe) {
        return maybe ? value(*maybe) : value(std::nullopt);
    }

    template <class T>
    Writer& field(std::string_view name, const T& held) {
        return key(name).value(held);
    }

    /// A field that holds a list. `write(json, member)` writes each member.
    template <class Range, class Write>
    Writer& list(std::string_view name, const Range& members, Write write) {
        key(name).open_list();
        for (const auto& member : members) write(*this, member);
        return close_list();
    }

    template <class Range>
    Writer& list(std::string_view name, const Range& members) {
        return list(name, members, [](Writer& json, const auto& member) { json.value(member); });
    }

    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] std::string take() { return std::exchange(text_, {}); }
    /// Keeps the memory, for the next lines.
    void clear() { text_.clear(); }

private:
    Writer& token(std::string_view text);
    Writer& append(std::string_view text) {
        text_ += text;
        return *this;
    }

    std::string text_;
};

}  // namespace mobwright::json
