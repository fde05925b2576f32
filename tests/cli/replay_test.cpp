// The commands that look back: run --record, replay, diff and why.
#include <span>

#include "base/envelope.hpp"
#include "cli/command.hpp"
#include "world/recorder.hpp"

namespace mobwright::test {
namespace {

using testing::HasSubstr;

/// At tick 2 the adder poisons the bot, which is slowed, and dies of it at tick 4.
constexpr const char* bite = R"toml(
[kind.bot]
corpse    = "bones"
stats     = { speed = 4 }
abilities = ["kick"]
[ability.kick]
range = 1
[kind.bones]
[effect.poison]
every   = "1s"
modify  = "speed *= 50%"
on.tick = "damage(self, 6.5)"
[kind.adder]
states.idle = "wait 2s; apply(near(9, it is 'bot').first, 'poison')"
[kind.stone]
[level.field]
start  = [1, 1]
actors = [{ kind = "adder", at = [6, 1] }, { kind = "stone", at = [3, 3] }, { kind = "stone", at = [4, 4] }]
)toml";

class Bitten : public Command {
protected:
    void SetUp() override {
        Command::SetUp();
        write_game(bite);
    }

    Json run_to(const std::string& tick, const Words& flags) const {
        Words words{"run", "game", "--bots", "1", "--ticks", tick};
        words.insert(words.end(), flags.begin(), flags.end());
        return ask(words);
    }

    /// Changes a recording's contents, and gives it the checksum that goes with them.
    void forge(const std::string& name, const std::function<void(std::vector<std::byte>&)>& change) const {
        const std::string file = read(name);
        const auto rest = base::open_file(world::recording_format, std::as_bytes(std::span{file}))->rest();
        std::vector<std::byte> contents{rest.begin(), rest.end()};
        change(contents);
        base::Writer writer = base::begin_file(world::recording_format);
        writer.raw(contents);
        const std::vector<std::byte> forged = base::end_file(std::move(writer));
        write(name, {reinterpret_cast<const char*>(forged.data()), forged.size()});
    }
};
using Replaying = Bitten;
using Diff = Bitten;
using Why = Bitten;

TEST_F(Replaying, EndsWhereTheRunDidWithoutTheGame) {
    const Json live = run_to("6", {"--record", "a.rec", "--invariants", "--events", "live"});
    const Json earlier = run_to("3", {"--save", "live.save"});
    EXPECT_EQ(live["deaths"], 1);
    EXPECT_EQ(live["violations"], 0);
    std::filesystem::remove_all(path("game"));

    const Json again = ask({"replay", "a.rec", "--invariants", "--events", "log", "--event-types", "spawned,died"});
    EXPECT_EQ(again["tick"], 6);
    EXPECT_EQ(again["hash"], live["hash"]);
    EXPECT_EQ(again["diverged_at"], nullptr);
    ASSERT_EQ(read_log("log").size(), 3);
    EXPECT_EQ(read_log("log")[0]["kind"], "bot");
    EXPECT_EQ(matching(read_log("log"), {{"type", "died"}}), matching(read_log("live"), {{"type", "died"}}));

    EXPECT_EQ(ask({"replay", "a.rec", "--until", "3", "--save", "again.save"})["hash"], earlier["hash"]);
    EXPECT_EQ(read("again.save"), read("live.save"));
}

TEST_F(Replaying, ARunFromASaveIsRecordedToo) {
    ask({"run", marsh, "--bots", "3", "--ticks", "100", "--save", "a.save"});
    const Json live = ask({"run", marsh, "--load", "a.save", "--bots", "3", "--ticks", "200", "--record", "a.rec"});
    EXPECT_EQ(ask({"replay", "a.rec"})["hash"], live["hash"]);
    EXPECT_EQ(ask({"run", marsh, "--bots", "3", "--ticks", "300"})["hash"], live["hash"]);
}

TEST_F(Replaying, NamesTheFirstTickThatDiffers) {
    run_to("6", {"--record", "a.rec", "--hash-every", "1"});
    forge("a.rec", [](auto& contents) { contents.back() ^= std::byte{1}; });  // The last hash.
    const Json played = ask({"replay", "a.rec"}, 1);
    EXPECT_EQ(played["diverged_at"], 6);
    EXPECT_GE(played["agreed_at"], 4);
    EXPECT_THAT(call({"replay", "a.rec"}).err,
                HasSubstr("a.rec: error: the replay differs from the recording at tick 6"));

    forge("a.rec", [](auto& contents) { contents.front() ^= std::byte{0x40}; });  // The rules version.
    EXPECT_EQ(ask({"replay", "a.rec"})["same_rules"], false);
    EXPECT_THAT(call({"replay", "a.rec"}).err, HasSubstr("another rules version"));
}

TEST_F(Replaying, OtherCommandsSayWhenTheEndIsInDoubt) {
    run_to("3", {"--record", "a.rec", "--save", "a.save"});
    const auto expect_each = [&](int status, const std::string& text) {
        for (const Words& words :
             {Words{"inspect", "a.rec"}, Words{"diff", "a.save", "a.rec"}, Words{"why", "game", "a.rec", "bot", "move"},
              Words{"run", "game", "--load", "a.rec"}, Words{"check", "game", "--against", "a.rec"}}) {
            const Outcome outcome = call(words);
            EXPECT_EQ(outcome.status, status) << words[0];
            EXPECT_THAT(outcome.err, HasSubstr(text)) << words[0];
        }
    };
    forge("a.rec", [](auto& contents) { contents.back() ^= std::byte{1}; });
    expect_each(1, "a.rec: error: the replay differs");
    forge("a.rec", [](auto& contents) { contents.front() ^= std::byte{0x40}; });
    expect_each(0, "a.rec: warning: this was recorded under another rules version");
}

TEST_F(Replaying, ACutOrAlteredFileIsRefusedByName) {
    run_to("6", {"--record", "whole.rec", "--save", "a.save"});
    ask({"pack", "game", "-o", "whole.pack"});
    for (const auto& [command, name] :
         {std::pair{"replay", "whole.rec"}, {"run", "whole.pack"}, {"soak", "whole.pack"}}) {
        std::string bytes = read(name);
        write("cut", bytes.substr(0, bytes.size() - 9));
        expect_refusal({command, "cut"}, 1, "cut: error: ");
        bytes[bytes.size() / 2] ^= 4;
        write("altered", bytes);
        expect_refusal({command, "altered"}, 1, "altered: error: ");
    }
    expect_refusal({"replay", "a.save"}, 1, "a.save: error: ");
}

TEST_F(Replaying, NoOutputOverwritesAnInput) {
    run_to("1", {"--record", "a.rec", "--save", "a.save"});
    expect_refusal({"replay", "a.rec", "--save", "./a.rec"}, 2, "would overwrite the recording");
    expect_refusal({"replay", "a.rec", "--events", "a.rec"}, 2, "would overwrite the recording");
    expect_refusal({"run", "game", "--load", "a.save", "--record", "a.save"}, 2, "would overwrite");
    expect_refusal({"run", "game", "--hash-every", "5"}, 2, "--record");
}

TEST_F(Diff, ComparesByActorAndField) {
    run_to("2", {"--save", "2.save"});
    run_to("3", {"--save", "3.save"});
    run_to("5", {"--save", "5.save"});
    EXPECT_EQ(ask({"diff", "2.save", "2.save"}), (Json{{"same", true}, {"differences", Json::array()}}));
    const Json hurt = ask({"diff", "2.save", "3.save"}, 1)["differences"];
    EXPECT_EQ(matching(hurt, {{"kind", "bot"}, {"first", "10"}, {"second", "3.5"}}).size(), 1) << hurt;
    const Outcome text = call({"diff", "3.save", "5.save"});
    EXPECT_EQ(text.status, 1);
    EXPECT_THAT(text.out, HasSubstr("the world\n"));
    EXPECT_THAT(text.out, HasSubstr("tick: 3 -> 5\n"));
    EXPECT_THAT(text.out, HasSubstr(" bot\n    only in the first\n"));
    EXPECT_THAT(text.out, HasSubstr(" bones\n    only in the second\n"));

    write("cut.save", read("3.save").substr(0, 40));
    expect_refusal({"diff", "2.save", "cut.save"}, 1, "cut.save: error: ");
}

TEST_F(Why, AnswersEachQuestion) {
    run_to("3", {"--save", "3.save"});
    run_to("5", {"--save", "5.save"});
    const auto why = [&](Words words) {
        words.insert(words.begin(), {"why", "game"});
        return call(words).out;
    };
    const Json speed = ask({"why", "game", "3.save", "bot", "stat", "speed"});
    EXPECT_EQ(speed["answer"], "speed is 2");
    EXPECT_THAT(speed["reasons"].get<Words>(), testing::Contains(HasSubstr("'poison'")));
    EXPECT_THAT(why({"3.save", "bot", "use", "kick", "--other", "adder"}), HasSubstr("the gap is 5"));
    EXPECT_THAT(why({"3.save", "bot", "move"}), testing::StartsWith("bot "));
    EXPECT_THAT(why({"3.save", "bot", "sleep"}), HasSubstr("it is awake"));
    EXPECT_THAT(why({"3.save", speed["actor"], "waiting"}), HasSubstr("'poison' ticks in 1 tick"));
    EXPECT_THAT(why({"5.save", speed["actor"], "death"}), HasSubstr("it died at tick 4"));
}

TEST_F(Why, SaysWhatIsWrongWithTheQuestion) {
    run_to("3", {"--save", "a.save"});
    expect_refusal({"why", "game", "a.save", "stone", "sleep"}, 1, "1:2, 1:3");
    expect_refusal({"why", "game", "a.save", "addre", "sleep"}, 1, "did you mean 'adder'?");
    expect_refusal({"why", "game", "a.save", "9:9", "sleep"}, 1, "9:9");
    expect_refusal({"why", "game", "a.save", "bot", "stat", "sped"}, 1, "did you mean 'speed'?");
    expect_refusal({"why", marsh, "a.save", "bot", "sleep"}, 1, "a.save: error: ");
    expect_refusal({"why", "game", "a.save", "bot", "stat"}, 2, "NAME");
    expect_refusal({"why", "game", "a.save", "bot", "sleep", "speed"}, 2, "NAME");
    expect_refusal({"why", "game", "a.save", "bot", "sleep", "--other", "adder"}, 2, "--other");
    expect_refusal({"why", "game", "a.save", "bot", "hunger"}, 2, "stat, use, move, death, sleep, waiting");
}

}  // namespace
}  // namespace mobwright::test
