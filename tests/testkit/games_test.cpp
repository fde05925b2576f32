// Our own games, and the cookbook's recipes, pass their scenarios.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "load/scratch.hpp"
#include "mobwright/load.hpp"
#include "mobwright/testing.hpp"
#include "mobwright/world.hpp"

namespace mobwright {
namespace {

std::filesystem::path in_project(const char* path) { return std::filesystem::path(MOBWRIGHT_SOURCE_DIR) / path; }

/// Gives how many scenarios the game has.
std::size_t expect_to_pass(const std::filesystem::path& game) {
    const auto results = test_game(game);
    if (!results) {
        ADD_FAILURE() << to_string(results.error());
        return 0;
    }
    for (const ScenarioResult& result : *results) EXPECT_TRUE(result.passed()) << to_string(result);
    EXPECT_EQ(to_string(Error{load_game(game)->warnings()}), "");
    return results->size();
}

std::vector<std::string> toml_blocks(const std::filesystem::path& page) {
    std::vector<std::string> blocks;
    std::ifstream file(page);
    bool inside = false;
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with("```")) {
            inside = line == "```toml";
            if (inside) blocks.emplace_back();
        } else if (inside) {
            blocks.back() += line + "\n";
        }
    }
    return blocks;
}

TEST(Games, PassTheirScenarios) {
    std::map<std::string, std::size_t> scenarios;
    for (const auto& game : std::filesystem::directory_iterator(in_project("games"))) {
        if (game.is_directory()) scenarios[game.path().filename().string()] = expect_to_pass(game.path());
    }
    EXPECT_GE(scenarios["marsh"], 34U);
    EXPECT_GE(scenarios["duel"], 3U);
}

TEST(Games, ANewGamePassesItsOwn) { EXPECT_GE(expect_to_pass(in_project("src/cli/template")), 2U); }

TEST(Cookbook, EveryRecipePasses) {
    const std::vector<std::string> blocks = toml_blocks(in_project("docs/cookbook.md"));
    ASSERT_GE(blocks.size(), 1U + 26U);
    const load::Scratch game;
    game.write("game.toml", blocks.front());
    for (std::size_t recipe = 1; recipe < blocks.size(); ++recipe) {
        const ScenarioResult result = test_scenario(game.path(), blocks[recipe]);
        EXPECT_TRUE(result.passed()) << result.title << "\n" << to_string(result);
    }
}

struct Duel {
    std::string loser;
    Tick ticks = 0;
    int steps = 0;
};

Duel fight(bool guards) {
    const auto content = load_game(in_project("games/duel"));
    if (!content) return {to_string(content.error())};
    World world = *World::create(*content);
    const ActorId knight = *world.spawn("knight");
    const ActorId ogre = world.actors("ogre").at(0);
    constexpr int most_steps = 1000;
    Duel duel;
    bool threatened = false;
    for (auto due = world.next_deadline(); due && duel.steps < most_steps; due = world.next_deadline()) {
        world.step(*due - world.tick());
        ++duel.steps;
        bool my_turn = false;
        for (const Event& event : world.events()) {
            if (event.type == EventType::died) duel.loser = content->text(event.kind);
            if (event.actor == ogre && event.type == EventType::cast_started) threatened = true;
            if (event.actor == ogre && event.type == EventType::used) threatened = false;
            my_turn = my_turn || event.type == EventType::emitted;
        }
        if (!my_turn || !duel.loser.empty()) continue;
        EXPECT_TRUE(world.use(knight, guards && threatened ? "guard" : "slash", ogre)) << world.tick();
    }
    EXPECT_FALSE(world.next_deadline());
    duel.ticks = world.tick();
    return duel;
}

TEST(TurnBased, TheHostStepsFromDeadlineToDeadlineUntilNoneIsLeft) {
    const Duel careful = fight(true);
    EXPECT_EQ(careful.loser, "ogre");
    EXPECT_GT(careful.ticks, 3 * careful.steps);
    EXPECT_EQ(fight(false).loser, "knight");
}

}  // namespace
}  // namespace mobwright
