#include "content/level_tally.hpp"

#include <algorithm>

#include "content/held.hpp"

namespace mobwright::content {

LevelTally tally_of(const Content& content, const LevelInfo& listed) {
    const Game& game = game_of(content);
    const Level& level = game[game[game.symbols.find(listed.name)].level];
    const auto blocked =
        std::ranges::count_if(level.cells, [](std::uint8_t each) { return (each & cell::stops_feet) != 0; });
    const auto spawns = std::ranges::count_if(level.placements, [&](const Placement& each) {
        return has(game[each.kind].traits.tags, words::spawn_point) || has(each.tags, words::spawn_point);
    });
    return {static_cast<std::size_t>(blocked), static_cast<std::size_t>(spawns)};
}

}  // namespace mobwright::content
