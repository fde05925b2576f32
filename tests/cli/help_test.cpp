// Help, and whether its examples are true.
#include <cstdlib>
#include <sstream>

#include "cli/command.hpp"

namespace mobwright::test {
namespace {

using testing::HasSubstr;

class Help : public Command {
protected:
    /// The words after "mobwright" in each example, up to any redirection.
    [[nodiscard]] std::vector<Words> examples_of(Words command) const {
        command.emplace_back("--help");
        const std::string help = call(command).out;
        std::istringstream lines(help.substr(help.find("\nExamples:\n")));
        std::vector<Words> examples;
        for (std::string line; std::getline(lines, line);) {
            std::istringstream words(line);
            std::string word;
            if (!(words >> word) || word != "mobwright") continue;
            for (examples.emplace_back(); words >> word && word != ">";) examples.back().push_back(word);
        }
        return examples;
    }

    /// Those that the help of `outer` lists.
    [[nodiscard]] std::vector<Words> commands_in(Words outer) const {
        Words asking = outer;
        asking.emplace_back("--help");
        const std::string help = call(asking).out;
        if (help.find(" COMMAND [FLAGS]") == std::string::npos) return {outer};
        std::istringstream lines(help.substr(0, help.find("\nFlags:")));
        std::vector<Words> commands;
        outer.emplace_back();
        for (std::string line; std::getline(lines, line);) {
            if (!line.starts_with("  ") || line[2] == ' ') continue;
            outer.back() = line.substr(2, line.find(' ', 2) - 2);
            for (const Words& command : commands_in(outer)) commands.push_back(command);
        }
        return commands;
    }
};

TEST_F(Help, IsThereHoweverItIsAskedFor) {
    const Outcome alone = call({});
    EXPECT_EQ(alone.status, 0);
    EXPECT_THAT(alone.out, HasSubstr("\n  run "));
    for (const std::string word : {"help", "--help", "-h"}) {
        EXPECT_EQ(call({word}).out, alone.out);
        EXPECT_THAT(call({word, "pack"}).out, HasSubstr("Usage: mobwright pack GAME -o FILE "));
        EXPECT_THAT(call({"import", word, "doom"}).out, HasSubstr("Usage: mobwright import doom WAD... "));
    }
    EXPECT_THAT(call({"run", "absent", "--ticks", "many", "--wrong", "-h"}).out, HasSubstr("Usage: mobwright run "));
    EXPECT_EQ(ask({"help"})["help"], alone.out);
}

TEST_F(Help, TellsTheVersion) {
    const Outcome version = call({"--version"});
    EXPECT_EQ(version.status, 0);
    EXPECT_THAT(version.out, testing::MatchesRegex("mobwright [0-9]+[.][0-9]+[.][0-9]+\n"));
    EXPECT_EQ("mobwright " + ask({"--version"})["version"].get<std::string>() + "\n", version.out);
}

TEST_F(Help, EveryCommandHasExamplesThatParse) {
    const std::vector<Words> commands = commands_in({});
    EXPECT_GE(commands.size(), 16U);
    for (const Words& command : commands) {
        const std::vector<Words> examples = examples_of(command);
        EXPECT_FALSE(examples.empty()) << command.back();
        for (const Words& example : examples) {
            EXPECT_TRUE(std::ranges::mismatch(command, example).in1 == command.end()) << command.back();
            // With no game and no token at hand, none gets so far as to listen or dial.
            std::filesystem::remove_all(path("my-game"));
            const Outcome outcome = call(example, [] { unsetenv("MOBWRIGHT_TOKEN"); });
            EXPECT_THAT(outcome.status, testing::AnyOf(0, 1)) << outcome.err;
        }
    }
}

TEST_F(Help, TheExamplesThatNeedOnlyANewGameWork) {
    for (const std::string command : {"new", "check", "run", "pack", "test", "soak", "replay", "inspect", "why"}) {
        for (const Words& example : examples_of({command})) {
            const Outcome outcome = call(example);
            EXPECT_EQ(outcome.status, 0) << testing::PrintToString(example) << outcome.err;
        }
    }
    EXPECT_THAT(call(examples_of({"diff"}).at(0)).out, HasSubstr(" differences."));
}

}  // namespace
}  // namespace mobwright::test
