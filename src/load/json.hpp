// JSON with the place of every value, and with numbers as they were written.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "load/text.hpp"
#include "mobwright/result.hpp"

namespace mobwright::load {

struct Json {
    enum class Type : std::uint8_t {
        null,
        flag,
        number,
        text,
        object,
        array,
        numbers,  ///< An array of nothing but numbers, which a map has by the million. `text` has them, with commas.
    };

    Type type = Type::null;
    std::uint32_t offset = 0;  ///< Of a bracket that opens it, or else of its last byte or the one after.
    std::string key{};         ///< Empty outside an object.
    std::string text{};
    std::vector<Json> children{};  ///< An object's are sorted by key.

    /// An object's member, or a null.
    [[nodiscard]] const Json& operator[](std::string_view member) const;

    /// The members of an array of nothing but numbers.
    [[nodiscard]] std::vector<Json> numbers() const;
};

/// Refuses a repeated key, more than `deepest` levels, and more than `most` values. An array of nothing but numbers is
/// one value.
Result<Json> read_json(const Text& text, std::size_t deepest, std::size_t most);

}  // namespace mobwright::load
