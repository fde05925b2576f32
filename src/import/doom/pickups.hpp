// What each pickup gives, in the terms of rules/player.toml.
#pragma once

#include <optional>
#include <string_view>

#include "import/toml_writer.hpp"

namespace mobwright::import::doom {

/// Doom goes by the sprite that a thing shows, such as "STIM". It knows of no pickup with any other.
std::optional<Pairs> pickup_stats(std::string_view sprite);

}  // namespace mobwright::import::doom
