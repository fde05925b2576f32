// Bodies that move: what stops them, launches, and placing.
#pragma once

#include <cstdint>
#include <optional>

#include "rules/refusal.hpp"

namespace mobwright::rules {

enum class Gait : std::uint8_t {
    step,  ///< All the way or not at all.
    walk,  ///< As far as it can.
    flight,
    carried,  ///< The host has made the move, so nothing stops it.
};

struct Stop {
    space::Contact contact{};
    Slot body = no_slot;  ///< A wall when none.
};

inline space::Passage passage_of(const Word* stats) {
    return {.by_air = stats[content::stats::flies.index].flag(),
            .solid = stats[content::stats::solid.index].flag(),
            .fenced = stats[content::stats::fenced.index].flag(),
            .height = stats[content::stats::height.index].number(),
            .climb = stats[content::stats::climb.index].number(),
            .drop = stats[content::stats::drop.index].number()};
}

/// What would stop a move. It lists in Worker::nearby those that the move might touch.
std::optional<Stop> survey(const Scene& scene, Slot slot, const Point& move, Gait gait);

/// Moves the actor, tells what it touches, and gives what stopped it.
std::optional<Stop> travel(const Scene& scene, Slot slot, const Point& move, Gait gait);

/// Whether a body with these stats could stand there, leaving `self` out of account.
bool has_room(const Scene& scene, const Word* stats, const Point& at, Slot self);

/// The place itself for a body that is not solid or that fits there; otherwise the nearest where it does, if any is
/// near.
std::optional<Point> room_near(const Scene& scene, const Word* stats, const Point& at, Slot self);

/// The command's spot holds the velocity, its amount the ticks, and its cause whether it passes through bodies.
Refusal launch(const Scene& scene, Slot slot, const sim::Command& command);

/// One tick of a launch.
void fly(const Scene& scene, Slot slot);

/// Ends a launch, with on.land.
void land(const Scene& scene, Slot slot, Ref hit);

/// Ends a walk and a launch, with no landing.
void stop_moving(const Scene& scene, Slot slot);

/// Puts it somewhere in its own level, by no path.
void set_down(const Scene& scene, Slot slot, const Point& at);

void send_place(const Scene& scene, Ref who, const record::Spot& where);

/// An actor that is placed in another level leaves its slot.
Refusal place(const Scene& scene, Slot slot, const record::Spot& where);

Slot arrive(const Scene& scene, const sim::Traveller& traveller);

}  // namespace mobwright::rules
