// What holds for every command: help, wrong usage, and ending without a signal.
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "cli/command.hpp"

namespace mobwright::test {
namespace {

using testing::HasSubstr;
using Usage = Command;

void limit_file_size() {
    const rlimit limit{.rlim_cur = 300, .rlim_max = 300};
    setrlimit(RLIMIT_FSIZE, &limit);
}

TEST_F(Usage, EveryCommandHasHelpWithAnExample) {
    const std::string overview = call({"--help"}).out;
    for (const std::string command : {"new", "check", "run", "test", "soak", "replay", "inspect", "diff", "why", "pack",
                                      "serve", "token", "bot", "import"}) {
        EXPECT_THAT(overview, HasSubstr("\n  " + command + " "));
        const Outcome help = call({command, "--help"});
        EXPECT_EQ(help.status, 0);
        EXPECT_THAT(help.out, HasSubstr("Example:\n  mobwright " + command + " "));
    }
    EXPECT_THAT(call({"import", "stendhal", "-h"}).out, HasSubstr("Usage: mobwright import stendhal "));
}

TEST_F(Usage, PrintsItsVersion) {
    const Outcome version = call({"--version"});
    EXPECT_EQ(version.status, 0);
    EXPECT_THAT(version.out, testing::MatchesRegex("mobwright [0-9]+[.][0-9]+[.][0-9]+\n"));
}

TEST_F(Usage, WrongUsageExitsWithTwo) {
    expect_refusal({}, 2, "new, check, run");
    expect_refusal({"rnu", marsh}, 2, "rnu");
    expect_refusal({"import"}, 2, "stendhal");
    expect_refusal({"run"}, 2, "mobwright run --help");
    expect_refusal({"run", marsh, "--tick", "5"}, 2, "--tick");
    expect_refusal({"run", marsh, "--ticks", "1", "--ticks", "2"}, 2, "--ticks");
    expect_refusal({"run", marsh, "--save", ""}, 2, "--save");
    expect_refusal({"run", marsh, "--event-types", "died"}, 2, "--events");
    expect_refusal({"run", marsh, "--events", "log", "--event-types", "died,dyed"}, 2, "'dyed'");
    expect_refusal({"pack", marsh}, 2, "--output");
}

TEST_F(Usage, NumbersAreWholeAndDecimal) {
    for (const std::string flag : {"--ticks", "--seed", "--bots"}) {
        for (const std::string number : {"-1", "1.5", "1e3", "0x10", "ten", "18446744073709551616"}) {
            expect_refusal({"run", marsh, flag, number}, 2, "not a whole number");
        }
    }
    EXPECT_EQ(ask({"run", marsh, "--ticks", "010", "--seed", "18446744073709551615"})["tick"], 10);
}

TEST_F(Usage, ARefusalIsOneJsonObjectToo) {
    EXPECT_EQ(ask({"run", "--bots", "many"}, 2)["findings"][0]["code"], "usage");
    EXPECT_EQ(ask({"run", "absent"}, 1)["findings"][0]["severity"], "error");
    EXPECT_EQ(ask({"inspect", "absent.save"}, 1)["findings"][0]["file"], "absent.save");
}

TEST_F(Usage, AnyBytesInANameMakeValidJson) {
    const std::string whole = "\"\\\n\x01\té世😀";
    EXPECT_EQ(ask({"new", whole})["game"], whole);
    // A stray byte, an overlong form, a surrogate, a code point past the last, and a character that is cut short.
    const Json broken = ask({"run", "--ticks", "\xFF|\xC0\x80|\xE0\x80\x80|\xED\xA0\x80|\xF4\x90\x80\x80|\xE4\xB8"}, 2);
    EXPECT_THAT(broken["findings"][0]["message"].get<std::string>(), HasSubstr("'�|��|���|���|����|��'"));
}

TEST_F(Usage, AClosedPipeIsNoSignal) {
    const Outcome outcome = call({"--help"}, [] {
        std::array<int, 2> ends{};
        if (pipe(ends.data()) != 0 || std::signal(SIGPIPE, SIG_DFL) == SIG_ERR) _exit(126);
        close(ends[0]);
        dup2(ends[1], STDOUT_FILENO);
    });
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.err, "");
}

TEST_F(Usage, NoRoomForStandardOutputIsReported) {
    const Outcome outcome = call({"--help"}, limit_file_size);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("cannot write to standard output"));
}

TEST_F(Usage, NoRoomForTheLogIsReported) {
    for (const std::string ticks : {"0", "3000"}) {  // It shows on closing, or on the way.
        const Outcome outcome =
            call({"run", marsh, "--bots", "3", "--ticks", ticks, "--events", "log"}, limit_file_size);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("log: error: cannot write"));
    }
}

TEST_F(Usage, NoRoomForASaveKeepsTheOldOne) {
    ask({"run", marsh, "--ticks", "1", "--save", "a.save"});
    const std::string old = read("a.save");
    const Outcome outcome = call({"run", marsh, "--load", "a.save", "--save", "a.save"}, limit_file_size);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("a.save"));
    EXPECT_EQ(read("a.save"), old);
}

TEST_F(Usage, NoRoomForANewGameLeavesNothing) {
    EXPECT_EQ(call({"new", "deep/game"}, limit_file_size).status, 1);
    EXPECT_FALSE(exists("deep"));
}

TEST_F(Usage, RunningOutOfMemoryIsNoSignal) {
#if defined(__SANITIZE_ADDRESS__) || !defined(__linux__)
    GTEST_SKIP() << "the address space cannot be limited here";
#endif
    write_game("[level.field]");
    const Outcome outcome = call({"run", "game", "--bots", "1000000", "--json"}, [] {
        const rlimit limit{.rlim_cur = 40U << 20U, .rlim_max = 40U << 20U};
        setrlimit(RLIMIT_AS, &limit);
    });
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(Json::parse(outcome.out)["findings"][0]["code"], "out_of_memory");
}

}  // namespace
}  // namespace mobwright::test
