// Colour, control characters and progress bars.
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "cli/screen.hpp"
#include "cli/serving.hpp"

namespace mobwright::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using Terminal = Serving;

constexpr const char* for_ever = "1000000000000";

std::string without_colour(std::string text) {
    for (std::size_t at = 0; (at = text.find('\x1B', at)) != std::string::npos;)
        text.erase(at, text.find('m', at) - at + 1);
    return text;
}

TEST_F(Terminal, AFindingIsColouredThereAndSaysTheSame) {
    write_game("[kind.rat]\nvital = 'helth'");
    Screen screen;
    const Outcome outcome = call({"check", "game"}, screen.as(STDERR_FILENO, {{"NO_COLOR", ""}}));
    EXPECT_THAT(screen.bytes(), HasSubstr("\x1B[1;31merror:\x1B[0m"));
    EXPECT_THAT(screen.bytes(), testing::ContainsRegex("\x1B\\[1;36m\\^~+\x1B\\[0m did you mean"));
    EXPECT_EQ(without_colour(screen.bytes()), call({"check", "game"}).err);
    EXPECT_EQ(outcome.out, "game: 1 error, 0 warnings.\n");

    write("mod.bex", "Thing 12\nFar attack frame = 444\n");
    Screen other;
    EXPECT_EQ(call({"check", "mod.bex"}, other.as(STDERR_FILENO)).status, 0);
    EXPECT_THAT(other.bytes(), HasSubstr("\x1B[1;33mwarning:\x1B[0m"));
}

TEST_F(Terminal, VerdictsAreColoured) {
    write_game("[level.field]");
    for (const std::string health : {"6", "7"}) {
        write(
            "game/scenarios/" + health + ".toml",
            "title = 'A hit'\nmap = 'b'\ncast = ['bot']\nstory = '''\nwhen bot: damage(self, 3)\nthen bot.health == " +
                health + "\n'''");
    }
    Screen screen;
    EXPECT_EQ(call({"test", "game", "--recordings", "kept"}, screen.as(STDOUT_FILENO)).status, 1);
    EXPECT_THAT(screen.bytes(),
                testing::AllOf(HasSubstr("\x1B[1;31mFAIL\x1B[0m  6"), HasSubstr("\x1B[32mpass\x1B[0m  7")));
}

TEST_F(Terminal, ThereIsNoColourWhereItIsUnwanted) {
    const auto expect_plain = [&](const Words& words, const std::map<std::string, std::string>& settings) {
        for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
            Screen screen;
            EXPECT_EQ(call(words, screen.as(stream, settings)).status, 1);
            EXPECT_THAT(screen.bytes(), testing::AllOf(HasSubstr("error"), Not(HasSubstr("\x1B"))));
        }
    };
    expect_plain({"check", "absent"}, {{"NO_COLOR", "0"}});
    expect_plain({"check", "absent"}, {{"TERM", "dumb"}});
    expect_plain({"check", "absent", "--json"}, {});
}

TEST_F(Terminal, ControlCharactersFromFilesAndNamesStayText) {
    const auto tame = Not(testing::AnyOf(HasSubstr("\x1B"), HasSubstr("\x9B"), HasSubstr("\a"), HasSubstr("\x7F")));
    const std::string folder = "a\x1B]0;title\a\xC2\x9B\x7F";
    EXPECT_THAT(call({"new", folder + "\x9B"}).out, testing::AllOf(tame, HasSubstr("]0;title")));
    const Outcome json = call({"new", folder, "--json"});
    EXPECT_THAT(json.out, tame);
    EXPECT_EQ(Json::parse(json.out)["game"], folder);

    write_game("[kind.rat]\nvital = 1 # \x1B[2J é");
    EXPECT_THAT(call({"check", "game"}).err, testing::AllOf(tame, HasSubstr("# �[2J é\n")));
    EXPECT_THAT(call({"run", marsh, "--level", "x\nerror: forged"}).err, HasSubstr("'x error: forged'"));
}

TEST_F(Terminal, ARunShowsABarThatFitsAndIsWiped) {
    Screen screen(40);
    const pid_t child =
        start({"run", marsh, "--bots", "1", "--ticks", for_ever}, screen.as(STDERR_FILENO, {{"NO_COLOR", "1"}}));
    screen.await("\r\\[ +\\] +0% Ticks [1-9]");
    screen.press_ctrl_c();
    EXPECT_THAT(finish(child).out, Not(HasSubstr("\r")));
    EXPECT_THAT(screen.seen(), testing::MatchesRegex("error: interrupted at tick [0-9]+, with [0-9]+ ticks to go\n"));
    EXPECT_THAT(screen.bytes(), Not(testing::ContainsRegex("\r[^\r]{40,}\r")));
}

TEST_F(Terminal, ThereIsNoBarInAFileOrOnADumbTerminal) {
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
        Screen screen;
        const std::string log = "log" + std::to_string(stream);
        const pid_t child = start(
            {"run", marsh, "--bots", "1", "--ticks", for_ever, "--events", log, "--event-types", "fault", "--json"},
            screen.as(stream, {{"TERM", stream == STDERR_FILENO ? "dumb" : "xterm"}}));
        wait_until([&] { return exists(log); });
        std::this_thread::sleep_for(std::chrono::milliseconds(800));  // A bar would have appeared by now.
        screen.press_ctrl_c();
        const std::string file = finish(child).err;
        EXPECT_THAT(file + screen.bytes(), testing::AllOf(HasSubstr("interrupted at tick"), Not(HasSubstr("\r"))));
    }
}

TEST_F(Terminal, AReplayShowsThatItIsAtWork) {
    ask({"run", marsh, "--ticks", "5", "--record", "a.recording"});
    ASSERT_EQ(mkfifo(path("pipe").c_str(), S_IRWXU), 0);
    Screen screen;
    const pid_t child = start({"replay", "a.recording", "--save", "pipe"}, screen.as(STDERR_FILENO));
    screen.await("### *\\] Writing, 0:");
    EXPECT_NE(read("pipe"), "");
    EXPECT_EQ(finish(child).status, 0);
    EXPECT_EQ(screen.seen(), "");
}

TEST_F(Terminal, BotsShowTheirTimeAndLeaveAtCtrlC) {
    write_quick_game();
    serve();
    write("tokens", token("bot"));
    Screen screen;
    const pid_t child =
        start({"bot", url, "--tokens", "tokens", "--seconds", "1000", "--json"}, screen.as(STDERR_FILENO));
    screen.await("% Playing, [0-9:]+ left");
    wait_until([&] { return metric("mobwright_peers") == 1; });
    screen.press_ctrl_c();
    const Outcome outcome = finish(child);
    // The server may have let it in before it has heard so itself.
    if (outcome.status == 0) {
        EXPECT_EQ(Json::parse(outcome.out)["bots"], 1);
        EXPECT_EQ(screen.seen(), "");
    } else {
        EXPECT_EQ(screen.seen(), "error: interrupted before every bot had joined\n");
    }
}

}  // namespace
}  // namespace mobwright::test
