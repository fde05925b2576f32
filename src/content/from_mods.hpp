// How a source tells what a mod has written from what the game has.
#pragma once

#include <string_view>

#include "content/source.hpp"

namespace mobwright::content {

/// The name of each file of a mod begins so.
inline constexpr std::string_view mod_prefix = "mod:";

inline bool is_from_a_mod(const Source& source, const Node& node) {
    return node.span.file < source.files.size() && source.files[node.span.file].starts_with(mod_prefix);
}

}  // namespace mobwright::content
