// A JSON writer that appends to a string. Event logs reach millions of lines, so it builds no tree.
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "mobwright/values.hpp"

namespace mobwright::load {

/// Commas look after themselves; the caller matches each open with its close.
class JsonWriter {
public:
    JsonWriter& open_object() { return token("{"); }
    JsonWriter& close_object() { return append("}"); }
    JsonWriter& open_list() { return token("["); }
    JsonWriter& close_list() { return append("]"); }
    JsonWriter& end_line() { return append("\n"); }
    /// A value that another writer has written.
    JsonWriter& written(std::string_view json) { return token(json); }
    JsonWriter& key(std::string_view name) { return value(name).append(":"); }

    /// Each byte that is not part of valid UTF-8 becomes U+FFFD.
    JsonWriter& value(std::string_view text);
    JsonWriter& value(const char* text) { return value(std::string_view{text}); }
    JsonWriter& value(std::nullopt_t /*nothing*/) { return token("null"); }
    JsonWriter& value(Number number) { return token(to_string(number)); }
    /// A string, or null for nobody.
    JsonWriter& value(ActorId id) { return id ? value(to_string(id)) : value(std::nullopt); }
    JsonWriter& value(const Point& at) { return open_list().value(at.x).value(at.y).value(at.z).close_list(); }
    /// Null unless it is finite.
    JsonWriter& value(double number);

    template <std::integral Whole>
    JsonWriter& value(Whole whole) {
        if constexpr (std::same_as<Whole, bool>) {
            return token(whole ? "true" : "false");
        } else {
            return token(std::to_string(whole));
        }
    }

    template <class T>
    JsonWriter& value(const std::optional<T>& maybe) {
        return maybe ? value(*maybe) : value(std::nullopt);
    }

    template <class T>
    JsonWriter& field(std::string_view name, const T& held) {
        return key(name).value(held);
    }

    /// A field that holds a list. `write(json, member)` writes each member.
    template <class Range, class Write>
    JsonWriter& list(std::string_view name, const Range& members, Write write) {
        key(name).open_list();
        for (const auto& member : members) write(*this, member);
        return close_list();
    }

    template <class Range>
    JsonWriter& list(std::string_view name, const Range& members) {
        return list(name, members, [](JsonWriter& json, const auto& member) { json.value(member); });
    }

    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] std::string take() { return std::exchange(text_, {}); }
    /// Keeps the memory, for the next lines.
    void clear() { text_.clear(); }

private:
    JsonWriter& token(std::string_view text);
    JsonWriter& append(std::string_view text) {
        text_ += text;
        return *this;
    }

    std::string text_;
};

}  // namespace mobwright::load
