// Playing a game's scenarios. These functions are in the library mobwright::testkit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mobwright/result.hpp"

namespace mobwright {

struct TestOptions {
    std::string filter{};                       ///< Only the scenarios whose file name or title holds this text.
    std::optional<std::uint64_t> seed{};        ///< The first seed, instead of each scenario's own.
    std::optional<std::uint32_t> seeds{};       ///< How many to try, instead of each scenario's own number.
    std::vector<std::filesystem::path> mods{};  ///< As for load_game. Their own scenarios are played too.
};

struct ScenarioResult {
    std::string name{};  ///< Its file's path below scenarios/, without ".toml". A mod's has the mod's name in front.
    std::string title{};
    std::vector<Finding> failures{};     ///< Mistakes in it, or what went wrong when it was played.
    std::string evidence{};              ///< Lines that give the values seen and the last events.
    std::vector<std::byte> recording{};  ///< Up to the failure, if it failed in play.
    std::size_t plays = 0;               ///< With its controls, for every seed and every row of `each`.
    double seconds = 0;

    [[nodiscard]] bool passed() const { return failures.empty(); }
};

/// Its failures as a compiler would print them, and then its evidence.
std::string to_string(const ScenarioResult& result);

/// Plays every scenario in the game's scenarios/ folder. It is an error if the game has mistakes, or no scenario.
Result<std::vector<ScenarioResult>> test_game(const std::filesystem::path& game, const TestOptions& options = {});

/// Plays one scenario that is given as TOML text. With an empty path the text must hold the whole game.
ScenarioResult test_scenario(const std::filesystem::path& game, std::string_view scenario,
                             const TestOptions& options = {});

}  // namespace mobwright
