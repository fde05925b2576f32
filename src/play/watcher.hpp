// Notices when a game's files change, and reads the game again, on a thread of its own.
#pragma once

#include <cstdint>
#include <filesystem>
#include <future>
#include <optional>
#include <vector>

#include "mobwright/load.hpp"
#include "play/stopwatch.hpp"

namespace mobwright::play {

/// It compares sizes and times, which works on every file system and however an editor saves.
class Watcher {
public:
    /// Make it before the game is first read, so that no change is missed.
    Watcher(std::filesystem::path game, GameOptions options);

    /// Call it often; it never waits. Once after each change, it gives the game as it now is.
    std::optional<Result<Content>> poll();

private:
    struct Reading {
        std::uint64_t stamp = 0;
        std::optional<Result<Content>> content{};
    };

    static Reading read_if_changed(const std::filesystem::path& game, const GameOptions& options, std::uint64_t known);

    std::filesystem::path game_;
    GameOptions options_;
    std::uint64_t stamp_;
    Stopwatch idle_;
    std::future<Reading> reading_;
};

}  // namespace mobwright::play
