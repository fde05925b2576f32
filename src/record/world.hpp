// The records of a world and of its levels.
#pragma once

#include <cstdint>
#include <vector>

#include "base/ids.hpp"
#include "record/actor.hpp"

namespace mobwright::record {

struct World {
    std::uint64_t seed = 0;
    DifficultyId difficulty{};
    std::uint32_t issuers = 0;  ///< How many have been handed out.
    bool partial = false;       ///< It has only some of the game's levels, and gains none with new content.
    bool hosted = false;        ///< The host moves its bodies.

    static constexpr auto fields() {
        return std::tuple{field(1, "seed", &World::seed), field(2, "difficulty", &World::difficulty, Seen::everyone),
                          field(3, "issuers", &World::issuers), field(4, "partial", &World::partial),
                          field(5, "hosted", &World::hosted)};
    }
    friend bool operator==(const World&, const World&) = default;
};

struct Level {
    LevelId name{};
    std::uint32_t issuer = 0;
    std::uint32_t serial = 0;  ///< The last that it gave.
    std::uint64_t deaths = 0;
    std::uint64_t faults = 0;
    std::vector<Ref> echoes{};  ///< By sector: who made the last noise there. It is empty until there has been one.

    static constexpr auto fields() {
        return std::tuple{field(1, "name", &Level::name, Seen::everyone),
                          field(2, "issuer", &Level::issuer),
                          field(3, "serial", &Level::serial),
                          field(4, "deaths", &Level::deaths),
                          field(5, "faults", &Level::faults),
                          field(6, "echoes", &Level::echoes)};
    }
    friend bool operator==(const Level&, const Level&) = default;
};

/// An object of a level's map, as a save remembers it. A load under changed content compares these with the new map's.
struct Drawn {
    std::uint32_t mark = 0;
    KindId kind{};
    Fixing fixing{};
    Point at{};
    Number facing{};
    std::vector<Var> presets{};  ///< In one that links to another object, the id's serial is that object's position.

    static constexpr auto fields() {
        return std::tuple{field(1, "mark", &Drawn::mark),     field(2, "kind", &Drawn::kind),
                          field(3, "fixing", &Drawn::fixing), field(4, "at", &Drawn::at),
                          field(5, "facing", &Drawn::facing), field(6, "presets", &Drawn::presets)};
    }
    friend bool operator==(const Drawn&, const Drawn&) = default;
};

}  // namespace mobwright::record
