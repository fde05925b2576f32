// The commands that test a game: test, soak, and check's reading of scenarios.
#include <cstdlib>

#include "cli/command.hpp"

namespace mobwright::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Scenarios : public Command {
protected:
    void SetUp() override {
        Command::SetUp();
        write_game("[level.field]");
    }

    /// The bot has 10 health, and loses 3.
    void write_scenario(const std::string& name, const std::string& expectation) const {
        write("game/scenarios/" + name + ".toml",
              "title = 'A hit <hurts>'\nmap = 'b'\ncast = ['bot']\nstory = '''\n"
              "when bot: damage(self, 3)\nthen " +
                  expectation + "\n'''\n");
    }
};
using Soak = Command;

TEST_F(Scenarios, TheNewGamePassesItsOwn) {
    EXPECT_THAT(call({"new", "mine"}).out, HasSubstr("mobwright test mine\n"));
    const Json result = ask({"test", "mine", "--recordings", "kept"});
    EXPECT_GE(result["passed"], 1);
    EXPECT_EQ(result["failed"], 0);
    EXPECT_FALSE(exists("kept"));
}

TEST_F(Scenarios, AGameWithoutAnyFails) {
    expect_refusal({"test", "game"}, 1, "no scenario");
    write_scenario("good", "bot.health == 7");
    expect_refusal({"test", "game", "--filter", "absent"}, 1, "absent");
}

TEST_F(Scenarios, AFailureExplainsItselfAndLeavesARecording) {
    write_scenario("good", "bot.health == 7");
    write_scenario("hits/bad one", "bot.health == 6");
    const Outcome text = call({"test", "game", "--recordings", "kept", "--junit", "results.xml"});
    EXPECT_EQ(text.status, 1);
    EXPECT_THAT(text.out, HasSubstr("bad one.toml:6:"));
    EXPECT_THAT(text.out, HasSubstr("mobwright replay 'kept/hits/bad one.recording'"));
    EXPECT_THAT(text.out, testing::EndsWith("1 passed, 1 failed.\n"));
    EXPECT_THAT(read("results.xml"), HasSubstr("tests=\"2\" failures=\"1\""));

    ask({"replay", "kept/hits/bad one.recording", "--invariants", "--save", "end.save"});
    EXPECT_EQ(matching(ask({"inspect", "end.save"})["actors"], {{"kind", "bot"}}).at(0)["vars"]["health"], 7);
    EXPECT_EQ(ask({"test", "game", "--filter", "good"})["passed"], 1);
}

TEST_F(Scenarios, RecordingsGoToAFreshTemporaryFolderByDefault) {
    write_scenario("bad", "bot.health == 6");
    write("temporary/.keep", "");
    const auto recording = [&] {
        const Outcome outcome =
            call({"test", "game", "--json"}, [&] { setenv("TMPDIR", path("temporary").c_str(), 1); });
        EXPECT_EQ(outcome.status, 1);
        return Json::parse(outcome.out)["scenarios"][0]["recording"].get<std::string>();
    };
    const std::string first = recording();
    EXPECT_THAT(first, testing::StartsWith(path("temporary").string()));
    EXPECT_NE(first, recording());
    ask({"replay", first});
}

TEST_F(Scenarios, SeedsMultiplyThePlays) {
    write_scenario("good", "bot.health == 7");
    const auto plays = [&](const std::string& seeds) {
        return ask({"test", "game", "--seed", "5", "--seeds", seeds})["scenarios"][0]["plays"].get<int>();
    };
    EXPECT_GT(plays("3"), plays("1"));
    expect_refusal({"test", "game", "--seeds", "0"}, 2, "from 1 to");
    expect_refusal({"test", "game", "--junit", "game/game.toml"}, 2, "source file");
    expect_refusal({"test", "game", "--recordings", "game/game.toml"}, 1, "it is a file");
}

TEST_F(Scenarios, CheckFindsTheirMistakesWithoutPlayingThem) {
    write("game/scenarios/notes.txt", "");
    write_scenario("../.hidden/x", "");
    EXPECT_EQ(ask({"check", "game"})["findings"], Json::array());
    write_scenario("wrong", "bot.health == 6");
    EXPECT_EQ(ask({"check", "game"})["findings"], Json::array());
    write_scenario("slip", "bot.helth == 7");
    const Json findings = ask({"check", "game"}, 1)["findings"];
    EXPECT_EQ(matching(findings, {{"file", "game/scenarios/slip.toml"}, {"line", 6}}).size(), 1) << findings;
}

TEST_F(Scenarios, CheckGivesTheStatesAndDifficultiesOfAFinding) {
    write_game("[level.field]\n[kind.top.states]\nidle = 'goto spin'\nspin = 'goto idle'");
    const Json loop = matching(ask({"check", "game"}, 1)["findings"], {{"code", "zero_time_loop"}}).at(0);
    EXPECT_THAT(loop["states"].get<Words>(), testing::UnorderedElementsAre("idle", "spin"));
    write_game(R"(
[level.field]
[difficulty.normal]
[difficulty.fast]
modify.top = "tempo *= 10"
[kind.top]
stats       = { tempo = 1 }
states.idle = "wait 2s / tempo"
)");
    EXPECT_EQ(ask({"check", "game"})["findings"][0]["difficulties"], Json::array({"fast"}));
}

TEST_F(Soak, CountsWhatItReachedAndNamesWhatItDidNot) {
    write_game("[level.field]");
    const Json result = ask({"soak", "game", "--runs", "5", "--seed", "3"});
    EXPECT_EQ(result["runs"], 5);
    EXPECT_EQ(result["violations"], 0);
    EXPECT_GT(result["reached"]["hit_on_sleeper"], 0);
    EXPECT_FALSE(result["reached"].contains("load_in_mid_cast"));
    EXPECT_THAT(result["never_reached"].get<Words>(), testing::Contains("load_in_mid_cast"));
    EXPECT_THAT(call({"soak", "game", "--runs", "1"}).out, testing::ContainsRegex("Never reached: .*load_in_mid_cast"));
    EXPECT_THAT(ask({"soak", "game", "--runs", "5", "--seed", "30"}), Not(result));
    expect_refusal({"soak", "game", "--runs", "0"}, 2, "from 1 to");
}

TEST_F(Soak, PlaysAPackLikeItsFolder) {
    ask({"pack", marsh, "-o", "marsh.pack"});
    EXPECT_EQ(ask({"soak", "marsh.pack", "--runs", "2"}), ask({"soak", marsh, "--runs", "2"}));
}

}  // namespace
}  // namespace mobwright::test
