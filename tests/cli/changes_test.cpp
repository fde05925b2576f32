// Mods, saves under changed content, and characters.
#include "cli/command.hpp"

namespace mobwright::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Changes : public Command {
protected:
    /// A game with a bot, and a mod that adds a poisoned wolf.
    void SetUp() override {
        Command::SetUp();
        write_game("[effect.poison]\nlasts = 10\n[level.world]");
        write("wolves/wolves.toml", R"(
kind.wolf = { vital = "health", effects = ["poison"] }
level.world.actors = [{ kind = "wolf", at = [5, 5] }]
)");
        ask({"run", "game", "--mod", "wolves", "--bots", "1", "--ticks", "3", "--save", "save"});
    }

    [[nodiscard]] std::vector<Json> actors_in(const std::string& file, const std::string& kind) const {
        return matching(ask({"inspect", file}).at("actors"), {{"kind", kind}});
    }
};

TEST_F(Changes, EveryCommandThatReadsAGameTakesMods) {
    const Json plain = ask({"check", "game"});
    const Json modded = ask({"check", "--mod", "wolves", "game"});
    EXPECT_NE(plain.at("fingerprint"), modded.at("fingerprint"));
    EXPECT_EQ(ask({"inspect", "save"}).at("fingerprint"), modded.at("fingerprint"));
    ask({"pack", "game", "--mod", "wolves", "-o", "pack"});
    EXPECT_EQ(ask({"check", "pack"}).at("fingerprint"), modded.at("fingerprint"));
    EXPECT_EQ(ask({"why", "game", "save", "wolf", "waiting", "--mod", "wolves"}).at("kind"), "wolf");
    expect_refusal({"soak", "game", "--mod", "foxes"}, 1, "no such mod");
    expect_refusal({"test", "game", "--mod", "foxes"}, 1, "no such mod");
    expect_refusal({"check", "map.tmx", "--mod", "wolves"}, 2, "need a game");
}

TEST_F(Changes, AConflictIsAWarning) {
    write("slow/a.toml", "effect.poison.lasts = 20");
    write("fast/a.toml", "effect.poison.lasts = 5");
    const Json findings = ask({"check", "game", "--mod", "slow", "--mod", "fast"}).at("findings");
    EXPECT_EQ(matching(findings, {{"code", "mod_conflict"}, {"file", "fast/a.toml"}, {"line", 1}}).size(), 1U);
}

TEST_F(Changes, CheckTellsBeforehandWhatALoadWouldDo) {
    const Json same = ask({"check", "game", "--mod", "wolves", "--against", "save"});
    EXPECT_EQ(same.at("against"), Json::parse(R"([{"file": "save", "loads": true, "findings": []}])"));

    const Outcome refused = call({"check", "game", "--against", "save", "--against", "gone"});
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, AllOf(HasSubstr("'wolf'"), HasSubstr("saves")));
    EXPECT_THAT(refused.out, HasSubstr("save would be refused.\ngone would be refused.\n"));

    const Json trial = ask({"check", "game", "--against", "save", "--drop-unknown"}).at("against").at(0);
    EXPECT_EQ(trial.at("loads"), true);
    EXPECT_THAT(trial.at("findings").dump(), HasSubstr("'wolf'"));
    EXPECT_EQ(ask({"run", "game", "--load", "save", "--drop-unknown"}).at("changes"), trial.at("findings"));
}

TEST_F(Changes, ALoadTellsWhatItChanged) {
    expect_refusal({"run", "game", "--load", "save"}, 1, "'wolf'");
    EXPECT_EQ(ask({"run", "game", "--mod", "wolves", "--load", "save"}).at("changes"), Json::array());
    const Outcome outcome = call({"run", "game", "--load", "save", "--drop-unknown", "--save", "save"});
    EXPECT_THAT(outcome.err, HasSubstr("'wolf'"));
    EXPECT_THAT(outcome.out, HasSubstr("Loading made"));
    EXPECT_EQ(actors_in("save", "wolf").size(), 0U);
    EXPECT_EQ(actors_in("save", "bot").size(), 1U);
    expect_refusal({"run", "game", "--drop-unknown"}, 2, "needs --load or --import");
}

TEST_F(Changes, ACharacterLeavesAndReturnsWithItsPoison) {
    const Json left = ask({"run", "game", "--mod", "wolves", "--load", "save", "--ticks", "0", "--export", "wolf=wolf",
                           "--leave", "--save", "without"});
    EXPECT_EQ(ask({"inspect", "wolf"}).at("character"), left.at("exported").at(0).at("actor"));
    EXPECT_THAT(call({"inspect", "wolf"}).out, HasSubstr("the character"));
    EXPECT_EQ(ask({"inspect", "save"}).at("character"), nullptr);
    EXPECT_EQ(actors_in("without", "wolf").size(), 0U);

    ask({"run", "game", "--mod", "wolves", "--load", "without", "--ticks", "50", "--save", "without"});
    const Json back = ask({"run", "game", "--mod", "wolves", "--load", "without", "--import", "wolf", "--ticks", "2",
                           "--save", "with", "--record", "recording"});
    const Json wolf = actors_in("with", "wolf").at(0);
    EXPECT_EQ(wolf.at("id"), back.at("imported").at(0).at("actor"));
    EXPECT_EQ(wolf.at("effects").at(0).at("ticks_left"), 5);
    EXPECT_EQ(ask({"replay", "recording"}).at("hash"), back.at("hash"));

    ask({"check", "game", "--mod", "wolves", "--against", "wolf"});
    EXPECT_THAT(ask({"check", "game", "--against", "wolf"}, 1).at("against").dump(), HasSubstr("'wolf'"));
}

TEST_F(Changes, AnExportThatCannotBeMadeWritesNothing) {
    expect_refusal({"run", "game", "--bots", "1", "--export", "bot=a", "--export", "wolf=b", "--save", "c"}, 1,
                   "'wolf'");
    EXPECT_FALSE(exists("a") || exists("b") || exists("c"));
    expect_refusal({"run", "game", "--export", "bot"}, 2, "ACTOR=FILE");
    expect_refusal({"run", "game", "--export", "bot=a", "--export", "bot=a"}, 2, "would overwrite");
    expect_refusal({"run", "game", "--load", "save", "--export", "bot=save"}, 2, "would overwrite");
    expect_refusal({"run", "game", "--import", "save", "--save", "save"}, 2, "would overwrite");
    expect_refusal({"run", "game", "--import", "save"}, 1, "not a character");
}

}  // namespace
}  // namespace mobwright::test
