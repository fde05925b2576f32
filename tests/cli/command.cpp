#include "cli/command.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <sstream>
#include <stdexcept>
#include <thread>

namespace mobwright::test {
namespace {

namespace fs = std::filesystem;

constexpr unsigned patience_seconds = 120;

std::string contents(const fs::path& file) {
    std::ostringstream text;
    text << std::ifstream{file, std::ios::binary}.rdbuf();
    return text.str();
}

}  // namespace

void Command::SetUp() {
    std::string name = fs::temp_directory_path() / "mobwright-cli-XXXXXX";
    ASSERT_NE(mkdtemp(name.data()), nullptr);
    folder_ = name;
    fs::create_directory(path(""));
}

void Command::TearDown() { fs::remove_all(folder_); }

pid_t Command::start(Words words, const std::function<void()>& prepare) const {
    words.insert(words.begin(), MOBWRIGHT_BINARY);
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    const pid_t child = fork();
    if (child == 0) {
        fs::current_path(path(""));
        dup2(creat("../out", S_IRUSR | S_IWUSR), STDOUT_FILENO);
        dup2(creat("../err", S_IRUSR | S_IWUSR), STDERR_FILENO);
        if (prepare) prepare();
        alarm(patience_seconds);
        execv(pointers.front(), pointers.data());
        _exit(127);
    }
    return child;
}

Outcome Command::call(Words words, const std::function<void()>& prepare) const {
    return finish(start(std::move(words), prepare));
}

Outcome Command::finish(pid_t child) const {
    int status = 0;
    EXPECT_EQ(waitpid(child, &status, 0), child);
    return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
            .out = contents(folder_ / "out"),
            .err = contents(folder_ / "err")};
}

Json Command::ask(Words words, int status) const {
    words.emplace_back("--json");
    const Outcome outcome = call(words);
    EXPECT_EQ(outcome.status, status) << outcome.err;
    Json answer = Json::parse(outcome.out);
    EXPECT_TRUE(answer.is_object());
    return answer;
}

void Command::expect_refusal(const Words& words, int status, const std::string& text) const {
    SCOPED_TRACE(testing::PrintToString(words));
    const Outcome outcome = call(words);
    EXPECT_EQ(outcome.status, status);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, testing::HasSubstr(text));
}

std::string Command::read(const std::string& name) const { return contents(path(name)); }

void Command::write(const std::string& name, const std::string& text) const {
    fs::create_directories(path(name).parent_path());
    std::ofstream{path(name), std::ios::binary} << text;
}

std::vector<Json> Command::read_log(const std::string& name) const {
    std::ifstream lines{path(name)};
    std::vector<Json> events;
    for (std::string line; std::getline(lines, line);) events.push_back(Json::parse(line));
    return events;
}

void Command::write_game(const std::string& tables) const {
    write("game/game.toml", R"(
[game]
format = 1
name   = "Trial"
tick   = "1s"
bot    = "bot"
vars   = { health = 10 }
[kind.bot]
tags  = ["player"]
vital = "health"
)");
    write("game/more.toml", tables);
}

void wait_until(const std::function<bool()>& holds) {
    using namespace std::chrono_literals;
    for (const auto start = std::chrono::steady_clock::now(); !holds(); std::this_thread::sleep_for(1ms)) {
        if (std::chrono::steady_clock::now() > start + 60s) throw std::runtime_error("it never came to hold");
    }
}

bool has_ended(pid_t child) {
    siginfo_t info{};
    return waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

std::vector<Json> matching(const std::vector<Json>& objects, const Json& pattern) {
    std::vector<Json> found;
    std::ranges::copy_if(objects, std::back_inserter(found), [&](const Json& object) {
        Json merged = object;
        merged.update(pattern);
        return merged == object;
    });
    return found;
}

}  // namespace mobwright::test
