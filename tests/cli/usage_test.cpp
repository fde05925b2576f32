// What holds for every command: wrong usage, and ending without a signal.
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

TEST_F(Usage, WrongUsageExitsWithTwo) {
    expect_refusal({"rnu", marsh}, 2, "rnu");
    expect_refusal({"import"}, 2, "stendhal");
    expect_refusal({"run"}, 2, "mobwright run --help");
    expect_refusal({"run", marsh, "--tick", "5"}, 2, "--tick");
    expect_refusal({"run", marsh, "--ticks", "1", "--ticks", "2"}, 2, "--ticks");
    expect_refusal({"run", marsh, "--save", ""}, 2, "--save");
    expect_refusal({"run", marsh, "--event-types", "died"}, 2, "--events");
    expect_refusal({"run", marsh, "--events", "log", "--event-types", "died,dyed"}, 2, "'dyed'");
    expect_refusal({"pack", marsh}, 2, "--output");
    expect_refusal({"run", marsh, "--save", "--invariants"}, 2, "--save needs a value: FILE");
    expect_refusal({"run", marsh, "--invariants=no"}, 2, "--invariants takes no value");
    expect_refusal({"run", marsh, "--profile", "--threads", "2"}, 2, "--profile cannot be used with --threads");
    expect_refusal({"run", marsh, "other"}, 2, "'other' is one argument too many");
    expect_refusal({"run", "--", "--ticks"}, 1, "--ticks: error: there is no such folder");
}

TEST_F(Usage, AMistypedWordGetsASuggestion) {
    const auto expect_meant = [&](const Words& words, int status, const std::string& meant) {
        expect_refusal(words, status, "did you mean '" + meant + "'?");
    };
    expect_meant({"rnu", marsh}, 2, "run");
    expect_meant({"help", "sevre"}, 2, "serve");
    expect_meant({"version"}, 2, "--version");
    expect_meant({"import", "stendal"}, 2, "stendhal");
    expect_meant({"run", "--tick", "5", marsh}, 2, "--ticks");
    expect_meant({"run", marsh, "-seed=5"}, 2, "--seed");
    expect_meant({"run", marsh, "--diff", "normal"}, 2, "--difficulty");
    expect_meant({"run", marsh, "--events", "log", "--event-types", "said,dyed"}, 2, "died");
    expect_meant({"why", marsh, "a.save", "bot", "wating"}, 2, "waiting");
    expect_meant({"run", marsh, "--difficulty", "nitemare"}, 1, "nightmare");
    expect_meant({"run", marsh, "--level", "vilage"}, 1, "village");
    expect_meant({"serve", marsh, "--port", "0", "--ticks", "0", "--kind", "heor"}, 1, "hero");
    expect_meant({"test", marsh, "--filter", "antidoet"}, 1, "antidote");
    // It is refused before the first of these ticks.
    expect_meant({"run", marsh, "--bots", "1", "--ticks", "1000000000000", "--export", "ferrymn=a"}, 1, "ferryman");
}

TEST_F(Usage, WithNothingNearTheChoicesAreListed) {
    expect_refusal({"xyzzy"}, 2, "choose from: new, check, ");
    expect_refusal({"run", marsh, "--difficulty", "xyzzy"}, 1, "choose from: nightmare, normal\n");
    expect_refusal({"run", marsh, "--xyzzy"}, 2, "see 'mobwright run --help'");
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
