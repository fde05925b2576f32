#include "cli/bots.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "content/level_tally.hpp"

namespace mobwright::cli {

std::vector<std::string_view> levels_for_bots(const Content& content) {
    const std::vector<LevelInfo>& levels = content.info().levels;
    const auto has_spawns = [&](const LevelInfo& level) { return content::tally_of(content, level).spawns > 0; };
    const bool any_spawns = std::ranges::any_of(levels, has_spawns);
    std::vector<std::string_view> names;
    for (const LevelInfo& level : levels) {
        if (!any_spawns || has_spawns(level)) names.emplace_back(level.name);
    }
    if (names.empty()) names.emplace_back();  // The world's own default.
    return names;
}

Result<> spawn_bots(World& world, std::size_t count, std::string_view only_level) {
    const GameInfo& game = world.content().info();
    if (count > 0 && game.bot.empty()) {
        return Error{{{.code = "no_bot",
                       .message = "the game has no kind for bots",
                       .hint = "name one under [game], as in bot = \"hero\""}}};
    }
    const std::vector<std::string_view> levels =
        only_level.empty() ? levels_for_bots(world.content()) : std::vector{only_level};
    const std::size_t in_a_round = std::min(count, levels.size());
    for (std::size_t number = 0; number < count; ++number) {
        // Levels are sorted by name, so a few bots stride through the list rather than crowd one region.
        const std::string_view level = levels[number % in_a_round * levels.size() / in_a_round];
        const Result<ActorId> bot = world.spawn(game.bot, {.level = level});
        if (bot) continue;
        Error error = bot.error();
        error.findings.front().message.insert(
            0, "cannot place bot " + std::to_string(number + 1) + " in '" + std::string{level} + "': ");
        return error;
    }
    return {};
}

}  // namespace mobwright::cli
