// The commands that make and check games: new, check, pack and import.
#include "cli/command.hpp"

namespace mobwright::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using New = Command;
using Check = Command;
using Pack = Command;
using Import = Command;

TEST_F(New, WritesAGameInWhichABotFights) {
    EXPECT_THAT(call({"new", "games/it's mine/"}).out, HasSubstr("mobwright run 'games/it'\\''s mine/' --bots 1"));
    EXPECT_TRUE(exists("games/it's mine/scenarios/poison.toml"));
    EXPECT_EQ(ask({"check", "games/it's mine"})["findings"], Json::array());
    EXPECT_EQ(ask({"run", "games/it's mine", "--bots", "1", "--events", "log"})["faults"], 0);
    const std::vector<Json> log = read_log("log");
    EXPECT_THAT(matching(log, {{"type", "died"}, {"kind", "rat"}}), Not(IsEmpty()));
    EXPECT_THAT(matching(log, {{"type", "damaged"}, {"kind", "bot"}, {"effect", "poison"}}), Not(IsEmpty()));
}

TEST_F(New, NeverOverwrites) {
    write("game/game.toml", "mine");
    expect_refusal({"new", "game"}, 1, "not empty");
    expect_refusal({"new", "game/game.toml"}, 1, "game.toml");
    expect_refusal({"new", "game/game.toml/inner"}, 1, "game.toml");
    EXPECT_EQ(read("game/game.toml"), "mine");
    EXPECT_FALSE(exists("game/maps"));
}

TEST_F(New, TakesAFolderThatHoldsOnlyHiddenFiles) {
    write(".git/HEAD", "kept");
    EXPECT_THAT(ask({"new", "."})["files"].get<Words>(), testing::Contains("maps/cellar.tmj"));
    EXPECT_TRUE(exists("maps/cellar.tmj"));
    EXPECT_EQ(read(".git/HEAD"), "kept");
}

TEST_F(Check, ListsWhatAGameHolds) {
    write_game(R"(
[item.coin]
[kind.nest]
tags = ["spawn point"]
[level.pit]
rows   = "#..\n#.."
actors = [{ kind = "nest", at = [1.5, 0.5] }]
)");
    const Json game = ask({"check", "game"});
    EXPECT_THAT(game["kinds"].get<Words>(), testing::IsSupersetOf({"bot", "nest"}));
    EXPECT_EQ(game["items"], Json::array({"coin"}));
    EXPECT_EQ(game["levels"], Json::parse(R"([{"name": "pit", "width": 3, "height": 2, "blocked": 2, "spawns": 1}])"));
    EXPECT_THAT(call({"check", "game"}).out, testing::MatchesRegex("game: 0 errors, .* 1 item and 1 level[.]\n"));
}

TEST_F(Check, ReportsEveryMistakeAtOnce) {
    write_game(R"toml([effect.poison]
[kind.snake]
on.dealt = "apply(other, 'posion')"
extends = "bto"
[level.pit]
)toml");
    const Outcome text = call({"check", "game"});
    EXPECT_EQ(text.status, 1);
    EXPECT_THAT(text.out, testing::StartsWith("game: 2 errors"));
    EXPECT_THAT(text.err, HasSubstr("more.toml:3:26: error: "));
    EXPECT_THAT(text.err, HasSubstr("did you mean 'poison'?"));
    const Json json = ask({"check", "game"}, 1);
    for (const int line : {3, 4}) {
        EXPECT_EQ(
            matching(json["findings"], {{"severity", "error"}, {"file", "game/more.toml"}, {"line", line}}).size(), 1);
    }
    EXPECT_EQ(json["levels"], Json::array());
}

TEST_F(Pack, PlaysLikeItsFolder) {
    const Json packed = ask({"pack", marsh, "-o", "marsh.pack"});
    EXPECT_EQ(packed["bytes"], read("marsh.pack").size());
    EXPECT_EQ(ask({"check", "marsh.pack"}), ask({"check", marsh}));
    EXPECT_EQ(ask({"run", "marsh.pack", "--bots", "3"})["hash"], ask({"run", marsh, "--bots", "3"})["hash"]);
}

TEST_F(Pack, LeavesTheOldOneWhenTheGameIsRefused) {
    write_game("[kind");
    write("game.pack", "old");
    expect_refusal({"pack", "game", "-o", "game.pack"}, 1, "more.toml:1");
    expect_refusal({"pack", "game", "-o", "game/game.toml"}, 2, "source file");
    EXPECT_EQ(read("game.pack"), "old");
}

TEST_F(Import, ARefusalLeavesNoFolder) {
    write("data/readme.txt", "not Stendhal");
    expect_refusal({"import", "stendhal", "data", "-o", "game"}, 1, "data");
    EXPECT_FALSE(exists("game"));
}

}  // namespace
}  // namespace mobwright::test
