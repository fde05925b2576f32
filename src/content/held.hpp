// What is behind a Content.
#pragma once

#include <vector>

#include "base/internals.hpp"
#include "content/game.hpp"
#include "content/source.hpp"
#include "mobwright/content.hpp"

namespace mobwright {

struct Content::Held {
    content::Source source;
    content::Game game;
    GameInfo info;
    std::vector<Finding> warnings;
};

namespace content {

inline const Game& game_of(const Content& content) { return Internals::held(content).game; }

}  // namespace content
}  // namespace mobwright
