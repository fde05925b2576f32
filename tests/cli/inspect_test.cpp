// `inspect`: a save, read without its game.
#include "cli/command.hpp"

namespace mobwright::test {
namespace {

using testing::HasSubstr;

class Inspect : public Command {
protected:
    void SetUp() override {
        Command::SetUp();
        write_game(R"toml(
[difficulty.hard]
[item.coin]
[effect.glow]
lasts = "9s"
[kind.bot]
items    = { coin = 2 }
effects  = ["glow"]
vars     = { mood = "'calm'", den = "nowhere" }
on.spawn = "target = near(9, it is 'stone').first; mood = 'cross'; den = at; tell(self, 'ring', after: 7s)"
on.told.ring = "mood = 'calm'"
states.idle  = "wait 60s"
[kind.stone]
[level.field]
start  = [1.5, 2.25]
actors = [{ kind = "stone", at = [2, 1], facing = 90 }]
)toml");
        ask({"run", "game", "--bots", "1", "--ticks", "3", "--seed", "18446744073709551615", "--save", "a.save"});
        std::filesystem::remove_all(path("game"));
    }
};

TEST_F(Inspect, GivesEveryActorAsJson) {
    const Json save = ask({"inspect", "a.save"});
    EXPECT_EQ(save["tick"], 3);
    EXPECT_EQ(save["difficulty"], "hard");
    EXPECT_EQ(save["seed"], "18446744073709551615");
    const Json stone = matching(save["actors"], {{"kind", "stone"}, {"facing", 90}, {"target", nullptr}}).at(0);
    const Json bot =
        matching(save["actors"], {{"kind", "bot"}, {"life", 1}, {"level", "field"}, {"awake", true}}).at(0);
    EXPECT_EQ(bot["target"], stone["id"].get<std::string>());
    EXPECT_EQ(bot["position"], Json::array({1.5, 2.25, 0}));
    EXPECT_EQ(bot["state"], "idle");
    EXPECT_EQ(bot["status"], "alive");
    EXPECT_THAT(bot["tags"].get<Words>(), testing::Contains("player"));
    EXPECT_EQ(matching(bot["effects"], {{"name", "glow"}, {"ticks_left", 6}}).size(), 1);
    EXPECT_EQ(matching(bot["timers"], {{"message", "ring"}, {"ticks_left", 4}}).size(), 1);
    EXPECT_EQ(matching(bot["items"], {{"name", "coin"}, {"count", 2}, {"worn", false}}).size(), 1);
    EXPECT_EQ(bot["vars"], Json::parse(R"({"health": 10, "mood": "cross",
                                           "den": {"level": "field", "position": [1.5, 2.25, 0]}})"));
}

TEST_F(Inspect, GivesEveryActorAsText) {
    const std::string text = call({"inspect", "a.save"}).out;
    for (const char* part : {"Trial at tick 3: 2 actors", "\nfield\n", "stone at (2.0, 1.0)", "mood = 'cross'",
                             "effects: glow for 6 ticks", "timers: ring in 4 ticks", "items: 2 coin"}) {
        EXPECT_THAT(text, HasSubstr(part));
    }
}

TEST_F(Inspect, NamesTheFileThatItRefuses) {
    std::string altered = read("a.save");
    altered.at(altered.size() / 2) ^= 1;
    write("altered.save", altered);
    write("empty.save", "");
    for (const std::string file : {"altered.save", "empty.save", "absent.save", "."}) {
        expect_refusal({"inspect", file}, 1, file + ": error");
    }
}

}  // namespace
}  // namespace mobwright::test
