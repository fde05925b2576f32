// The compiler writes each construct by itself, in one pass. This takes out the slack between them.
#pragma once

#include <optional>

#include "content/game.hpp"

namespace mobwright::content {

/// `random(low, high)` of two whole constants, which needs no call.
struct Die {
    Number low{};
    std::uint32_t faces = 0;
};

/// The one that an instruction throws, in a script that is not yet tightened.
std::optional<Die> die_of(const Script& script, const Instruction& in);

/// Makes a finished game's scripts ready to run. It fuses instructions, shortens jumps and drops what cannot be
/// reached.
void tighten(Game& game);

}  // namespace mobwright::content
