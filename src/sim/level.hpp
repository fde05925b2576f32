// One level of a running world: its records, and the indexes over them. It shares nothing with any other.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "record/world.hpp"
#include "sim/actor_table.hpp"
#include "sim/districts.hpp"
#include "sim/movers.hpp"
#include "sim/portraits.hpp"
#include "sim/trail.hpp"
#include "sim/wheel.hpp"
#include "space/body_index.hpp"
#include "space/space.hpp"

namespace mobwright::sim {

/// How many actors have each of these marks.
struct Counts {
    std::size_t solid = 0;
    std::size_t fixture = 0;
    std::size_t opaque = 0;
    std::size_t touchable = 0;
    std::size_t dozing = 0;
    std::size_t asleep = 0;

    friend bool operator==(const Counts&, const Counts&) = default;
};

struct Level {
    Level(const record::Level& own, const content::Level& definition)
        : record(own), space(space::make_space(definition)), sectors(space->sectors()) {
        wheel.reset(Wheel::fewest_buckets);
    }

    record::Level record;
    std::vector<ActorId> placed;  ///< What each object of its map became; nobody, if the difficulty left it out.
    ActorTable actors;
    std::unique_ptr<space::Space> space;
    space::Sectors* sectors;  ///< The same space, if it has floors and ceilings.

    Wheel wheel;
    Movers movers;
    Roster keepers;
    Roster drowsy;
    Roster asking;
    Counts counts;
    std::optional<space::BodyIndex> bodies;  ///< Built when something first asks what is near.
    std::optional<Trail> trail;              ///< Kept once the level has been viewed.
    std::optional<Districts> districts;      ///< Built when a part of a large level is first viewed.
    std::optional<Portraits> portraits;      ///< Likewise.

    Number longest_hearing{};  ///< No listener here has ever had a greater range.
    bool keeper_came = false;  ///< Sleep is to be reviewed before the host has control again.

    /// Actors with another issuer's id that came or went, for the world's directory.
    std::vector<ActorId> foreigners;
};

}  // namespace mobwright::sim
