// `run`: bots, saves, outputs, the log and the story.
#include <algorithm>
#include <map>

#include "cli/command.hpp"

namespace mobwright::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using Tally = std::map<std::string, int>;

/// At tick 2 the adder poisons the first bot, which dies of it at tick 4.
constexpr const char* bite = R"toml(
[kind.bot]
corpse = "bones"
items  = { coin = 2 }
[kind.bones]
[item.coin]
[effect.poison]
every   = "1s"
on.tick = "damage(self, 6.5)"
[kind.adder]
states.idle = """
wait 2s
target = near(9, it is 'bot').first; apply(target, 'poison'); say('Sss "é"')
"""
[level.field]
start  = [1, 1]
actors = [{ kind = "adder", at = [2, 1] }]
)toml";

class Running : public Command {
protected:
    /// How many bots each level has.
    [[nodiscard]] Tally bots_by_level(const Words& flags) const {
        Words words{"run", "game", "--ticks", "0", "--events", "log"};
        words.insert(words.end(), flags.begin(), flags.end());
        ask(words);
        Tally tally;
        for (const Json& bot : matching(read_log("log"), {{"type", "spawned"}, {"kind", "bot"}})) ++tally[bot["level"]];
        return tally;
    }
};

TEST_F(Running, BotsGoOneToEachLevelWithSpawnPoints) {
    std::string tables = "[kind.nest]\ntags = ['spawn point']\n[level.empty]\n";
    for (const std::string name : {"a", "b", "c", "d"}) {
        tables += "[level." + name + "]\nactors = [{ kind = 'nest', at = [1, 1] }]\n";
    }
    write_game(tables);
    EXPECT_EQ(bots_by_level({"--bots", "2"}), (Tally{{"a", 1}, {"c", 1}}));
    EXPECT_EQ(bots_by_level({"--bots", "5"}), (Tally{{"a", 2}, {"b", 1}, {"c", 1}, {"d", 1}}));
    EXPECT_EQ(bots_by_level({"--bots", "3", "--level", "empty"}), (Tally{{"empty", 3}}));
}

TEST_F(Running, ThreadsChangeNothing) {
    const auto hash_on = [&](const char* threads) {
        return ask({"run", marsh, "--bots", "6", "--ticks", "400", "--threads", threads})["hash"];
    };
    EXPECT_EQ(hash_on("3"), hash_on("1"));
    expect_refusal({"run", marsh, "--threads", "0"}, 2, "--threads");
}

TEST_F(Running, AProfileCountsEachKindStateEffectAndRule) {
    write_game(R"toml(
[rule]
"outer()"  = "inner(1); emit('between'); inner(2)"
"inner(x)" = "emit('inner', x)"
"idle()"   = "emit('never')"
[effect.hum]
every = 5
[kind.busy]
effects     = ["hum"]
on.spawn    = "goto work"
states.work = "wait 2; outer()\nwait 2"
[level.field]
actors = [{ kind = "busy", at = [1, 1] }, { kind = "busy", at = [2, 1] }]
)toml");
    const Json run = ask({"run", "game", "--ticks", "40", "--profile"});
    const auto counts = [&](const char* table) {
        Tally tally;
        for (const Json& row : run["profile"][table]) {
            tally[row["name"]] = row["count"];
            EXPECT_GE(row["seconds"], 0);
            EXPECT_LE(row["seconds"], run["step_seconds"]);
        }
        return tally;
    };
    EXPECT_EQ(counts("kinds"), (Tally{{"busy", 56}}));
    EXPECT_EQ(counts("states"), (Tally{{"busy.work", 40}}));
    EXPECT_EQ(counts("effects"), (Tally{{"hum", 16}}));
    EXPECT_EQ(counts("rules"), (Tally{{"inner", 40}, {"outer", 20}}));
    EXPECT_EQ(counts("scripts"), (Tally{{"kind.busy.states.work", 40}}));
    EXPECT_EQ(run["hash"], ask({"run", "game", "--ticks", "40"})["hash"]);
    EXPECT_THAT(call({"run", "game", "--ticks", "40", "--profile"}).out, HasSubstr("ns each  rule\n"));
}

TEST_F(Running, BotsGoEverywhereWhenNoLevelHasSpawnPoints) {
    write_game("[level.a]\n[level.b]");
    EXPECT_EQ(bots_by_level({"--bots", "2"}), (Tally{{"a", 1}, {"b", 1}}));
}

TEST_F(Running, RefusesWhatTheGameLacks) {
    write("plain/game.toml", "[game]\nformat = 1\n[level.field]");
    expect_refusal({"run", "plain", "--bots", "1"}, 1, "no kind for bots");
    expect_refusal({"run", marsh, "--level", "vilage"}, 1, "vilage");
    expect_refusal({"run", marsh, "--difficulty", "easy"}, 1, "easy");
}

TEST_F(Running, ASavedRunHasTheSameFuture) {
    const Json whole = ask({"run", marsh, "--bots", "3", "--seed", "5", "--ticks", "500", "--events", "whole"});
    ask({"run", marsh, "--bots", "3", "--seed", "5", "--ticks", "123", "--save", "a.save", "--events", "first"});
    const Json rest = ask({"run", marsh, "--load", "a.save", "--ticks", "377", "--save", "a.save", "--events", "rest"});
    EXPECT_GT(whole["deaths"], 0);
    for (const char* key : {"tick", "hash", "actors", "awake", "deaths"}) EXPECT_EQ(rest[key], whole[key]) << key;
    EXPECT_TRUE(read("first") + read("rest") == read("whole"));
    EXPECT_EQ(ask({"inspect", "a.save"})["hash"], whole["hash"]);
    EXPECT_NE(ask({"run", marsh, "--bots", "3", "--seed", "6", "--ticks", "500"})["hash"], whole["hash"]);
}

TEST_F(Running, WatchingChangesNothing) {
    const std::string hash = ask({"run", marsh, "--bots", "3"})["hash"];
    EXPECT_EQ(ask({"run", marsh, "--bots", "3", "--events", "log", "--event-types", "died"})["hash"], hash);
    EXPECT_THAT(call({"run", marsh, "--bots", "3"}).out, HasSubstr(hash));
}

TEST_F(Running, QuietTicksCostNothing) {
    write_game(bite);
    EXPECT_EQ(ask({"run", "game", "--bots", "1", "--ticks", "1000000000000", "--events", "log"})["tick"],
              1'000'000'000'000);
}

TEST_F(Running, FlagsMayRepeatASaveButNotContradictIt) {
    ask({"run", marsh, "--seed", "5", "--bots", "2", "--level", "marsh", "--ticks", "1", "--save", "a.save"});
    ask({"run", marsh, "--load", "a.save", "--seed", "5", "--bots", "2", "--level", "marsh", "--difficulty", "normal"});
    expect_refusal({"run", marsh, "--load", "a.save", "--seed", "0"}, 2, "--seed contradicts --load");
    expect_refusal({"run", marsh, "--load", "a.save", "--bots", "3"}, 2, "has 2 bots");
    expect_refusal({"run", marsh, "--load", "a.save", "--level", "lair"}, 2, "--level");
    expect_refusal({"run", marsh, "--load", "a.save", "--difficulty", "nightmare"}, 2, "'normal'");
}

TEST_F(Running, ARefusedSaveIsNamedAndNothingIsWritten) {
    ask({"run", marsh, "--ticks", "1", "--save", "good.save"});
    write("cut.save", read("good.save").substr(0, 100));
    write("log", "old");
    expect_refusal({"run", marsh, "--load", "cut.save", "--events", "log", "--save", "new.save"}, 1, "cut.save: error");
    expect_refusal({"run", marsh, "--load", "absent.save"}, 1, "absent.save: error");
    write_game(bite);
    expect_refusal({"run", "game", "--load", "good.save"}, 1, "good.save: error");
    EXPECT_EQ(read("log"), "old");
    EXPECT_FALSE(exists("new.save"));
}

TEST_F(Running, AnUnwritableOutputIsFoundBeforeAnEndlessRun) {
    write("folder/file", "");
    std::filesystem::create_symlink("absent/out", path("dangling"));
    std::filesystem::create_symlink("loop", path("loop"));
    for (const std::string flag : {"--save", "--events"}) {
        for (const std::string file : {"absent/out", "folder", "folder/file/out", "dangling", "loop"}) {
            expect_refusal({"run", marsh, "--bots", "3", "--ticks", "1000000000000", flag, file}, 1, file + ": error");
        }
    }
}

TEST_F(Running, AnOutputNeverReplacesAnInput) {
    ask({"new", "game"});
    ask({"pack", "game", "-o", "game.pack"});
    ask({"run", "game", "--save", "a.save"});
    write("game/maps/old.json", "{}");
    write("log.json", "");
    ask({"run", "game", "--events", "log.json", "--save", "game/first.save"});
    std::filesystem::create_symlink("game/game.toml", path("link"));
    const auto inputs = [&] {
        return read("game/game.toml") + read("game/maps/cellar.tmj") + read("game.pack") + read("a.save");
    };
    const std::string before = inputs();
    for (const std::string flag : {"--save", "--events"}) {
        expect_refusal({"run", "game.pack", flag, "game/../game.pack"}, 2, "would overwrite the game");
        expect_refusal({"run", "game/", flag, "game/maps/old.json"}, 2, "would overwrite the game");
        for (const std::string file : {"game/game.toml", "game/maps/cellar.tmj", "game/new.toml", "link"}) {
            expect_refusal({"run", "game", flag, file}, 2, "source file");
        }
    }
    expect_refusal({"run", "game", "--load", "a.save", "--events", "./a.save"}, 2, "--load");
    expect_refusal({"run", "game", "--save", "both", "--events", "./both"}, 2, "--save");
    EXPECT_TRUE(inputs() == before);
    EXPECT_FALSE(exists("both"));
}

TEST_F(Running, TheLogNamesEachTypesKeys) {
    write_game(bite);
    ask({"run", "game", "--bots", "1", "--ticks", "9", "--events", "log"});
    const std::vector<Json> log = read_log("log");
    const Json bot = matching(log, {{"type", "spawned"}, {"kind", "bot"}}).at(0);
    const Json adder = matching(log, {{"type", "spawned"}, {"kind", "adder"}}).at(0)["actor"];
    EXPECT_EQ(bot, (Json{{"tick", 0},
                         {"type", "spawned"},
                         {"actor", bot["actor"].get<std::string>()},
                         {"life", 1},
                         {"kind", "bot"},
                         {"level", "field"}}));
    const std::vector<Json> expected{
        {{"type", "state_entered"}, {"tick", 0}, {"actor", adder}, {"state", "idle"}, {"ticks", 2}},
        {{"type", "state_entered"}, {"tick", 2}, {"actor", adder}, {"ticks", nullptr}},
        {{"type", "target_changed"}, {"tick", 2}, {"target", bot["actor"]}},
        {{"type", "said"}, {"text", "Sss \"é\""}},
        {{"type", "effect_applied"}, {"effect", "poison"}, {"source", adder}},
        {{"type", "damaged"}, {"tick", 3}, {"amount", 6.5}, {"effect", "poison"}, {"source", adder}},
        {{"type", "died"}, {"tick", 4}, {"killer", adder}},
        {{"type", "effect_ended"}, {"effect", "poison"}},
        {{"type", "spawned"}, {"kind", "bones"}, {"corpse_of", bot["actor"]}},
    };
    for (const Json& pattern : expected) EXPECT_EQ(matching(log, pattern).size(), 1) << pattern << read("log");
}

TEST_F(Running, TheLogHoldsOnlyTheTypesAskedFor) {
    write_game(bite);
    // The story reads other types too.
    EXPECT_EQ(call({"run", "game", "--bots", "1", "--events", "log", "--event-types", "died, effect_ended"}).status, 0);
    Tally types;
    for (const Json& event : read_log("log")) ++types[event["type"]];
    EXPECT_EQ(types, (Tally{{"died", 1}, {"effect_ended", 1}}));
}

TEST_F(Running, TellsWhatHappened) {
    write_game(bite);
    const std::string story = call({"run", "game", "--bots", "1", "--ticks", "90"}).out;
    EXPECT_THAT(story, testing::StartsWith("Trial, ticks 0 to 90 (1:30 of play)\n"));
    EXPECT_THAT(story, HasSubstr("0:02  the adder put poison on bot 1\n"));
    EXPECT_THAT(story, HasSubstr("0:02  the adder said \"Sss \"é\"\"\n"));
    EXPECT_THAT(story, HasSubstr("0:04  bot 1 died of poison from the adder\n"));
    EXPECT_THAT(story, HasSubstr("1 death, 0 faults"));
    EXPECT_THAT(call({"run", marsh, "--ticks", "0"}).out, HasSubstr("Add players with --bots"));
}

TEST_F(Running, TellsWhatTheMarshIsAbout) {
    const std::string story = call({"run", marsh, "--bots", "3", "--ticks", "3000"}).out;
    for (const char* part : {" killed bot ", "the summoned ", " looted ", " came back to life", " arrived in "}) {
        EXPECT_THAT(story, HasSubstr(part));
    }
}

TEST_F(Running, TellsOfFaultsOnceAndGoesOn) {
    write_game("[kind.bot]\nstates.idle = 'health = 1 / (health - 10); wait 1s'\n[level.field]");
    const Outcome outcome = call({"run", "game", "--bots", "1", "--ticks", "9"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, testing::ContainsRegex("Faults:\n +0:00  bot 1: [^\n]*more.toml:2[^\n]*first of 10"));
    EXPECT_THAT(outcome.out, HasSubstr("10 faults"));
}

TEST_F(Running, TheStoryStaysShortAndPrintable) {
    const std::string story = call({"run", marsh, "--bots", "6", "--ticks", "6000"}).out;
    EXPECT_THAT(std::ranges::count(story, '\n'), testing::AllOf(testing::Gt(30), testing::Lt(50)));
    write("odd/game.toml", "[game]\nformat = 1\nname = \"a\\u001B[2Jb\"\n[level.field]");
    EXPECT_THAT(call({"run", "odd"}).out, testing::AllOf(HasSubstr("a [2Jb"), Not(HasSubstr("\x1B"))));
}

}  // namespace
}  // namespace mobwright::test
