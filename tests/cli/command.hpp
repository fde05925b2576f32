// Runs the real command, in a folder of the test's own.
#pragma once

#include <gmock/gmock.h>
#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace mobwright::test {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

inline constexpr const char* marsh = MOBWRIGHT_SOURCE_DIR "/games/marsh";

struct Outcome {
    int status = 0;  ///< Minus the signal, if one ended the command.
    std::string out;
    std::string err;
};

class Command : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    /// `prepare` runs in the new process, just before the command.
    [[nodiscard]] Outcome call(Words words, const std::function<void()>& prepare = {}) const;

    /// As call(), but the caller waits for the process.
    [[nodiscard]] pid_t start(Words words, const std::function<void()>& prepare) const;

    /// Waits for the process that start() gave.
    [[nodiscard]] Outcome finish(pid_t child) const;

    /// Adds --json, expects the status, and gives all of standard output as one object.
    Json ask(Words words, int status = 0) const;

    /// Expects the status, nothing on standard output, and a message that holds the text.
    void expect_refusal(const Words& words, int status, const std::string& text) const;

    [[nodiscard]] std::filesystem::path path(const std::string& name) const { return folder_ / "work" / name; }
    [[nodiscard]] bool exists(const std::string& name) const { return std::filesystem::exists(path(name)); }
    [[nodiscard]] std::string read(const std::string& name) const;
    void write(const std::string& name, const std::string& text) const;
    [[nodiscard]] std::vector<Json> read_log(const std::string& name) const;

    /// Writes the folder "game": ticks of a second, a kind `bot` with 10 health, and these further tables.
    void write_game(const std::string& tables) const;

private:
    std::filesystem::path folder_;
};

/// Looks again and again until it holds, and ends the test if that takes a minute.
void wait_until(const std::function<bool()>& holds);

/// Whether a process that start() gave has ended. It can still be finished.
bool has_ended(pid_t child);

/// Those that have every key and value of the pattern.
std::vector<Json> matching(const std::vector<Json>& objects, const Json& pattern);

}  // namespace mobwright::test
