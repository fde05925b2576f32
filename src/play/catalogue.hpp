// The messages about what never changes under one content: the game's definitions, and its levels.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "mobwright/content.hpp"
#include "play/art.hpp"
#include "play/message.hpp"

namespace mobwright::play {

Bytes game_message(const Content& content, std::string_view role, std::span<const std::string> scenarios);

/// The game has that level.
Bytes level_message(const Content& content, const std::string& level, const Art& art);

}  // namespace mobwright::play
