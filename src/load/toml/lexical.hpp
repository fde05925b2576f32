// What the TOML parser does not tell: where each part of a string was written, how long a key is, and how much
// a text holds.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "content/source.hpp"
#include "load/text.hpp"

namespace mobwright::load {

/// The anchors of the well-formed string whose first quote is at `offset`, and which the parser read as `value`.
std::vector<content::Anchor> anchors_of(const Text& text, std::size_t offset, std::string_view value);

/// The offset just past the string whose first quote is at `offset`. One that is never closed ends with its line, or
/// with the text if it may have several lines.
std::size_t end_of_string(std::string_view text, std::size_t offset);

/// The offset of the first dot that gives a key more than `most` parts, or npos.
std::size_t find_long_key(std::string_view text, std::size_t most);

struct Tally {
    std::size_t values = 0;  ///< No fewer than its keys, tables and list items: the signs = , . and [ outside strings.
    std::size_t tables = 0;  ///< Its headings, and the dots in those and in its keys.
};

Tally tally_of(std::string_view text);

}  // namespace mobwright::load
