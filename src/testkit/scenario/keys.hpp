// The keys that a scenario may have, beside those of a game.
#pragma once

#include "content/keys.hpp"

namespace mobwright::testkit {

inline constexpr auto own_keys = content::keys::list("title", "map", "level", "cast", "still", "story", "each",
                                                     "difficulty", "seed", "seeds", "peers", "link");
inline constexpr auto link_keys = content::keys::list("delay", "jitter", "loss");

}  // namespace mobwright::testkit
