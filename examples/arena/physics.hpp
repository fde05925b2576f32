// The host's space: Box2D moves the bodies, and says who can see whom.
#pragma once

#include <box2d/box2d.h>

#include <cstdint>
#include <map>
#include <mobwright/world.hpp>
#include <string>
#include <vector>

/// The level as World::tiles gives it: rows in which '#' is a wall.
using Tiles = std::vector<std::string>;

/// It holds nothing that needs saving. Given a loaded world, a new one finds the actors and their open intents.
class Physics {
public:
    explicit Physics(const Tiles& tiles);

    /// Does one tick's worth of what the world asks for, and tells it what came of that.
    void advance(mobwright::World& world);

private:
    struct Body {
        mobwright::ActorId actor;
        b2Body* body = nullptr;
        float radius = 0;
        bool slides = false;
        bool present = false;
    };

    void match_bodies(mobwright::World& world);
    Body make_body(const mobwright::World& world, const mobwright::ActorView& actor);
    void take_up(mobwright::World& world, const mobwright::Intent& intent);

    b2World space_{{0, 0}};
    std::map<std::uint64_t, Body> bodies_;  ///< By the key that we gave the actor.
    std::uint64_t last_key_ = 0;
    mobwright::View view_;
};
