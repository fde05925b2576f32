// The actors of a level that have names, as its source gives them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "content/source.hpp"

namespace mobwright::content {

struct NamedActor {
    std::string name{};
    std::uint32_t mark = 0;  ///< That of its Placement.
    Span span{};
};

/// The source need not be sound. A name may be there several times.
std::vector<NamedActor> named_actors(const Source& source, std::string_view level);

/// Whether a script would read this bare word as a stat, a var, a field or a word of the language.
bool is_value_word(const Source& source, std::string_view word);

}  // namespace mobwright::content
