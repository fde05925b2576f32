// How lives begin: spawning, respawning and raising.
#pragma once

#include <optional>

#include "rules/refusal.hpp"
#include "sim/interpreter.hpp"

namespace mobwright::rules {

struct Birth {
    KindId kind{};
    Point at{};
    Number heading{};
    sim::Values presets{};  ///< Vars, in place of their starts.
    Ref master{};
    Ref blame{};
    Ref credit{};
    Ref corpse_of{};
    KindId was{};
    record::Fixing fixing{};
    std::uint64_t key = 0;
    Ref ref{};  ///< A fresh id when null.
};

/// The reference that the level's next actors will have, from 0.
Ref future_ref(const Scene& scene, std::size_t ahead);

/// Moves a solid body to the nearest free place, and sees that the level can take one more.
Refusal make_room(const Scene& scene, Birth& birth);

/// A missile or a summon answers to whoever spawned it, and a missile hands that on. Only the living things that come
/// from a lifeless spawner answer for themselves. It appends any captured values to Worker::values.
void inherit_origin(const Scene& scene, const sim::Frame& frame, Birth& birth);

/// Makes the record, and runs none of the actor's scripts: they wait for send_begin.
Slot create(const Scene& scene, const Birth& birth);

void send_begin(const Scene& scene, Slot slot);

void apply_innate_effect(const Scene& scene, Slot slot, EffectId effect);

/// The starting effects, on.spawn and the first state.
void begin_life(const Scene& scene, Slot slot);

/// Starts the next life of an actor whose last has ended.
void next_life(const Scene& scene, Slot slot, const std::optional<record::Spot>& where);

/// Its wait between lives is over.
void respawn(const Scene& scene, Slot slot);

/// Whatever revive() means for this actor. The command's spot, if it has a level, is where.
Refusal revive(const Scene& scene, Slot slot, const sim::Command& command);

/// Gives a start to each computed var that the actor has not stored.
void start_vars(const Scene& scene, Slot slot, bool vital_is_set);

/// What its vital var starts a life with.
Number starting_vital(const Scene& scene, Slot slot);

}  // namespace mobwright::rules
