// Ctrl-C loses nothing.
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "cli/screen.hpp"
#include "cli/serving.hpp"

namespace mobwright::test {
namespace {

using testing::HasSubstr;

class Interrupt : public Serving {
protected:
    /// A run that would never end. It has begun to step when this returns.
    [[nodiscard]] pid_t start_run(Words more, const std::function<void()>& prepare = {}) const {
        std::filesystem::remove(path("log"));
        more.insert(more.begin(), {"run", marsh, "--bots", "1", "--ticks", "1000000000000", "--events", "log"});
        const pid_t child = start(more, prepare);
        wait_until([&] { return exists("log") && std::filesystem::file_size(path("log")) > 0; });
        return child;
    }
};

TEST_F(Interrupt, ARunWritesAllThatARunOfThatLengthWould) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        const pid_t child =
            start_run({"--save", "a.save", "--record", "a.recording", "--export", "ferryman=a.character", "--json"},
                      [] { static_cast<void>(std::signal(SIGHUP, SIG_DFL)); });
        kill(child, signal);
        const Outcome outcome = finish(child);
        ASSERT_EQ(outcome.status, 1);
        const Json cut = Json::parse(outcome.out);
        const std::string tick = cut["tick"].dump();
        EXPECT_EQ(cut["interrupted"], true);
        EXPECT_THAT(outcome.err, HasSubstr("interrupted at tick " + tick + ","));

        const Json whole = ask({"run", marsh, "--bots", "1", "--ticks", tick, "--events", "b.log", "--save", "b.save",
                                "--export", "ferryman=b.character"});
        EXPECT_EQ(whole["interrupted"], false);
        EXPECT_TRUE(read("a.save") == read("b.save"));
        EXPECT_TRUE(read("a.character") == read("b.character"));
        EXPECT_TRUE(read("log") == read("b.log"));
        EXPECT_EQ(ask({"replay", "a.recording"})["hash"], whole["hash"]);
    }
}

TEST_F(Interrupt, AnExportThatFailsDoesNotCostTheRun) {
    const pid_t child = start_run({"--save", "a.save", "--export", "ferryman=a", "--export", "hero=b", "--leave"});
    kill(child, SIGINT);
    EXPECT_THAT(finish(child).err, testing::AllOf(HasSubstr("'hero'"), HasSubstr("go on with --load a.save --ticks ")));
    EXPECT_FALSE(exists("a"));
    EXPECT_EQ(matching(ask({"inspect", "a.save"})["actors"], {{"kind", "ferryman"}}).size(), 1U);
}

TEST_F(Interrupt, NorDoesTheEndOfTheLogsReader) {
    ASSERT_EQ(mkfifo(path("pipe").c_str(), S_IRWXU), 0);
    const pid_t child =
        start({"run", marsh, "--bots", "1", "--ticks", "1000000000000", "--events", "pipe", "--save", "a.save"}, {});
    const int pipe = open(path("pipe").c_str(), O_RDONLY | O_NONBLOCK);
    wait_until([&] {
        char first = 0;
        return ::read(pipe, &first, 1) == 1;
    });
    kill(child, SIGINT);
    close(pipe);
    const Outcome outcome = finish(child);
    EXPECT_THAT(outcome.out, HasSubstr("Saved to a.save."));
    EXPECT_THAT(outcome.err, HasSubstr("pipe: error: cannot write"));
}

TEST_F(Interrupt, TwoAtOnceCountAsOne) {
    const pid_t child = start_run({"--save", "a.save"});
    kill(child, SIGSTOP);
    ASSERT_EQ(waitpid(child, nullptr, WUNTRACED), child);
    for (const int signal : {SIGINT, SIGTERM, SIGCONT}) kill(child, signal);
    EXPECT_THAT(finish(child).out, HasSubstr("Saved to a.save."));
}

TEST_F(Interrupt, ALaterOneGivesUp) {
    ASSERT_EQ(mkfifo(path("unread").c_str(), S_IRWXU), 0);
    const pid_t child = start_run({"--save", "unread"});
    wait_until([&] { return has_ended(child) || kill(child, SIGINT) != 0; });
    const Outcome outcome = finish(child);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("interrupted again"));
}

TEST_F(Interrupt, ACommandThatOnlyReadsEndsAtOnce) {
    ASSERT_EQ(mkfifo(path("pipe").c_str(), S_IRWXU), 0);
    const pid_t child = start({"replay", "pipe", "--save", "a.save", "--json"}, {});
    int pipe = -1;
    wait_until([&] { return (pipe = open(path("pipe").c_str(), O_WRONLY | O_NONBLOCK)) >= 0; });
    kill(child, SIGINT);
    const Outcome outcome = finish(child);
    close(pipe);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(Json::parse(outcome.out)["findings"][0]["code"], "interrupted");
    EXPECT_FALSE(exists("a.save"));
}

TEST_F(Interrupt, AReplayWritesAllThatOneUntilThatTickWould) {
    ask({"run", marsh, "--bots", "3", "--ticks", "100000", "--record", "a.recording"});
    Screen screen;
    const pid_t child =
        start({"replay", "a.recording", "--invariants", "--save", "a.save", "--events", "a.log", "--json"},
              screen.as(STDERR_FILENO));
    screen.await("Ticks [1-9][0-9]*/100000");
    screen.press_ctrl_c();
    const Outcome outcome = finish(child);
    ASSERT_EQ(outcome.status, 1);
    const Json cut = Json::parse(outcome.out);
    EXPECT_EQ(cut["interrupted"], true);
    EXPECT_LT(cut["tick"], 100000);
    const Json whole =
        ask({"replay", "a.recording", "--until", cut["tick"].dump(), "--save", "b.save", "--events", "b.log"});
    EXPECT_EQ(whole["interrupted"], false);
    EXPECT_TRUE(read("a.save") == read("b.save"));
    EXPECT_TRUE(read("a.log") == read("b.log"));
}

TEST_F(Interrupt, ASoakReportsTheRunsThatItPlayed) {
    write_game("[level.field]");
    Screen screen;
    const pid_t child =
        start({"soak", "game", "--seed", "7", "--runs", "1000000000", "--json"}, screen.as(STDERR_FILENO));
    screen.await("Runs [1-9][0-9]*/1000000000");
    screen.press_ctrl_c();
    const Outcome outcome = finish(child);
    EXPECT_EQ(outcome.status, 1);
    Json cut = Json::parse(outcome.out);
    EXPECT_EQ(cut["interrupted"], true);
    EXPECT_THAT(screen.seen(), HasSubstr("go on with --seed " + std::to_string(7 + cut["runs"].get<int>()) + " "));
    cut["interrupted"] = false;
    EXPECT_EQ(cut, ask({"soak", "game", "--seed", "7", "--runs", cut["runs"].dump()}));
}

TEST_F(Interrupt, ATestReportsWhatItPlayedAndDoesNotPass) {
    write_game("[level.field]");
    const std::string scenario =
        "title = 'A hit'\nmap = 'b'\ncast = ['bot']\nstory = '''\nwhen bot: damage(self, 3)\nthen bot.health == 7\n";
    write("game/scenarios/a.toml", scenario + "'''");
    // This one has 10,000 seeds of 2,000 ticks, and takes minutes.
    write("game/scenarios/b.toml", scenario + "wait 2000s\n'''\nseeds = 10000");
    write("game/scenarios/c.toml", scenario + "'''");
    Screen screen;
    const pid_t child = start({"test", "game", "--junit", "results.xml", "--json"}, screen.as(STDERR_FILENO));
    screen.await("Scenarios 1/3");
    screen.press_ctrl_c();
    const Outcome outcome = finish(child);
    EXPECT_EQ(outcome.status, 1);
    const Json counts{{"passed", 1}, {"failed", 0}, {"not_played", 2}, {"interrupted", true}};
    EXPECT_EQ(matching({Json::parse(outcome.out)}, counts).size(), 1U) << outcome.out;
    EXPECT_THAT(read("results.xml"), HasSubstr("tests=\"2\" failures=\"1\""));
}

TEST_F(Interrupt, NoHailOfThemEndsAServerWithASignal) {
    write_quick_game();
    for (const Words& words :
         {Words{"serve", "game", "--port", "0"}, Words{"play", "game", "--port", "0", "--no-open"}}) {
        std::filesystem::remove(path("../out"));
        const pid_t child = start(words, {});
        wait_until([&] { return read("../out").ends_with('\n'); });
        while (!has_ended(child)) kill(child, SIGINT);
        EXPECT_THAT(finish(child).status, testing::AnyOf(0, 1));
    }
    EXPECT_EQ(call({"serve", "game", "--port", "0", "--ticks", "1"}).status, 0);
}

}  // namespace
}  // namespace mobwright::test
