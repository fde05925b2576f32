// Whether a word names the right sort of thing, and what to say when it does not.
#pragma once

#include <string_view>

#include "content/builtins.hpp"
#include "content/game.hpp"
#include "mobwright/result.hpp"

namespace mobwright::content {

/// An abstract definition is only a tag.
bool names_a(const Game& game, const Symbol& symbol, Expect expect);

/// "there is no effect 'posion'", with the nearest match as its hint. It has no place yet.
Finding unknown_name(const Game& game, std::string_view text, Expect expect);

}  // namespace mobwright::content
