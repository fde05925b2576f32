// A game's definitions, checked and compiled.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mobwright/result.hpp"
#include "mobwright/values.hpp"

namespace mobwright {

struct LevelInfo {
    std::string name{};
    std::uint32_t width = 0;  ///< In tiles, or among sectors in units; 0 for a level with no map.
    std::uint32_t height = 0;
};

/// What a game holds. The lists are sorted by name, and leave out abstract definitions.
struct GameInfo {
    std::string name{};
    double tick_seconds = 0;
    std::string player{};  ///< The kinds named in [game]; empty where it names none.
    std::string bot{};
    std::vector<std::string> kinds{};
    std::vector<std::string> items{};
    std::vector<std::string> difficulties{};
    std::vector<LevelInfo> levels{};
};

/// Immutable, cheap to copy, and safe to share between worlds and threads. load_game and read_pack make one.
class Content {
public:
    [[nodiscard]] const GameInfo& info() const;

    /// What is legal but probably a mistake.
    [[nodiscard]] std::vector<Finding> warnings() const;

    /// The handle of a word that the game uses anywhere; for any other, the unknown Name.
    [[nodiscard]] Name name(std::string_view text) const;

    /// Valid for as long as any copy of this content. A world keeps one until it is reloaded.
    [[nodiscard]] std::string_view text(Name name) const;

    /// The same for two games that mean the same, however their files were named, laid out or saved.
    [[nodiscard]] std::uint64_t fingerprint() const;

    /// The whole game as one file, which read_pack opens with the core library alone.
    [[nodiscard]] std::vector<std::byte> pack() const;

private:
    friend struct Internals;
    struct Held;
    explicit Content(std::shared_ptr<const Held> held) : held_(std::move(held)) {}

    std::shared_ptr<const Held> held_;
};

Result<Content> read_pack(std::span<const std::byte> bytes);

}  // namespace mobwright
