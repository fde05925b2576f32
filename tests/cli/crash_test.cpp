// A process that is killed while saving, or a full disk, leaves the old save or the new one, whole.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <map>
#include <set>
#include <utility>

#include "cli/command.hpp"

#ifdef __linux__
#include <sys/ptrace.h>
#endif

namespace mobwright::test {
namespace {

using testing::HasSubstr;

class Crash : public Command {
protected:
    void SetUp() override {
        Command::SetUp();
        write_game("[kind.rat]\nstates.idle = 'wait random(1, 9)'");
        ask({"run", "game", "--bots", "2000", "--ticks", "1", "--save", "old"});
        ask({"run", "game", "--load", "old", "--ticks", "1", "--save", "new"});
        ASSERT_NE(read("old"), read("new"));
        std::filesystem::create_directory(path("saves"));
    }

    [[nodiscard]] std::size_t litter() const {
        const std::filesystem::directory_iterator entries{path("saves")};
        return static_cast<std::size_t>(std::distance(begin(entries), end(entries))) - (exists("saves/slot") ? 1 : 0);
    }

    static Words saving_from(const std::string& save) {
        return {"run", "game", "--load", save, "--ticks", "1", "--save", "saves/slot", "--json"};
    }

#ifdef __linux__
    [[nodiscard]] std::map<std::string, std::string> saves() const {
        std::map<std::string, std::string> files;
        for (const auto& entry : std::filesystem::directory_iterator(path("saves")))
            files[entry.path().filename()] = read("saves/" + entry.path().filename().string());
        return files;
    }

    /// Kills the command as soon as it has made that many changes to the folder of saves. Only a system call can make
    /// one, and any moment between two is like the first. It gives false if the command ends before that.
    [[nodiscard]] bool kill_after_changes(Words words, int changes) const {
        std::map<std::string, std::string> last = saves();
        const pid_t child = start(std::move(words), [] {
            setenv("ASAN_OPTIONS", "detect_leaks=0", 1);  // The search for leaks would trace the process itself.
            ptrace(PTRACE_TRACEME, 0, nullptr, nullptr);
        });
        int status = 0;
        // It stops once as it starts, and then both before and after each call.
        for (int stops = 0; waitpid(child, &status, 0) == child && WIFSTOPPED(status); ++stops) {
            if (stops % 2 == 0) {
                const std::map<std::string, std::string> before = std::exchange(last, saves());
                changes -= before != last ? 1 : 0;
            }
            if (changes == 0) {
                kill(child, SIGKILL);
            } else {
                ptrace(PTRACE_SYSCALL, child, nullptr, nullptr);
            }
        }
        return WIFSIGNALED(status);
    }
#endif
};

#ifdef __linux__
TEST_F(Crash, AKillAtAnyMomentLeavesTheOldSaveOrTheNew) {
    std::set<std::string> found;
    int unfinished = 0;
    for (int changes = 0;; ++changes) {
        write("saves/slot", read("old"));
        if (!kill_after_changes(saving_from("saves/slot"), changes)) break;
        found.insert(read("saves/slot"));
        ASSERT_LE(litter(), 1U) << "after change " << changes;
        unfinished += exists("saves/.mobwright-0.tmp") && read("saves/.mobwright-0.tmp") == read("new") ? 1 : 0;
    }
    if (found.empty()) GTEST_SKIP() << "processes cannot be traced here";
    EXPECT_TRUE(found == (std::set{read("old"), read("new")})) << found.size() << " different files were left";
    EXPECT_GT(unfinished, 0);
    EXPECT_EQ(litter(), 0U);
}

TEST_F(Crash, AKillDuringTheFirstSaveLeavesNoneOrAWholeOne) {
    int kills = 0;
    for (; kill_after_changes(saving_from("old"), kills); ++kills) {
        ASSERT_TRUE(!exists("saves/slot") || read("saves/slot") == read("new")) << "after change " << kills;
        std::filesystem::remove(path("saves/slot"));
    }
    if (kills == 0) GTEST_SKIP() << "processes cannot be traced here";
    EXPECT_TRUE(read("saves/slot") == read("new"));
}
#endif

TEST_F(Crash, AFullDiskLeavesTheOldSaveAndNothingElse) {
    write("saves/slot", read("old"));
    const auto with_room = [&](rlim_t bytes) {
        return call(saving_from("saves/slot"), [&] {
            const rlimit limit{bytes, bytes};
            setrlimit(RLIMIT_FSIZE, &limit);
        });
    };
    const rlim_t size = read("new").size();
    for (const rlim_t room : {rlim_t{1000}, rlim_t{4096}, size / 2, size - 1}) {
        const Outcome outcome = with_room(room);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("saves/slot"), HasSubstr("any older file is unchanged")));
        EXPECT_TRUE(read("saves/slot") == read("old"));
        EXPECT_EQ(litter(), 0U);
    }
    EXPECT_EQ(with_room(size).status, 0);
    EXPECT_TRUE(read("saves/slot") == read("new"));
}

}  // namespace
}  // namespace mobwright::test
