// The compiler writes each construct by itself, in one pass. This takes out the slack between them.
#pragma once

#include "content/game.hpp"

namespace mobwright::content {

/// Makes a finished game's scripts ready to run. It fuses instructions, shortens jumps and drops what cannot be
/// reached.
void tighten(Game& game);

}  // namespace mobwright::content
