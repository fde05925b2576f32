// The game, without its window: a world, its physics and its hero.
#pragma once

#include <filesystem>
#include <memory>
#include <mobwright/mobwright.hpp>
#include <string>
#include <vector>

#include "physics.hpp"

/// What the player is holding down.
struct Controls {
    int x = 0;  ///< -1 for left, 1 for right.
    int y = 0;  ///< -1 for up, 1 for down.
    bool swing = false;
    bool shoot = false;
};

/// An event that is shown for a moment, where it happened.
struct Flash {
    mobwright::Event event;
    mobwright::Vector at;
};

struct Fight {
    static constexpr mobwright::Tick flash_ticks = 24;

    static mobwright::Result<Fight> start(const std::filesystem::path& game);

    void tick(const Controls& controls);

    [[nodiscard]] mobwright::Result<> save(const std::filesystem::path& file) const;
    /// After an error the fight is as it was.
    [[nodiscard]] mobwright::Result<> load(const std::filesystem::path& file);

    mobwright::World world;
    mobwright::ActorId hero;
    Tiles tiles{};
    std::unique_ptr<Physics> physics{};
    mobwright::View view{};  ///< As of the last tick.
    std::vector<Flash> flashes{};

private:
    void take_up_world();
};
