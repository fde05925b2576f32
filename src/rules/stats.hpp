// Stats are computed from their base and modifiers; vars are stored, within their bounds.
#pragma once

#include <span>

#include "rules/refusal.hpp"

namespace mobwright::rules {

/// Lists the actor's modifiers in Worker::modifying: its difficulty's, its worn items' and its effects'.
void list_modifiers(const Scene& scene, Slot slot);

/// Brings the cached stats up to date. It changes no record.
void compute_stats(const Scene& scene, Slot slot);

/// Call it after a change of effects or worn items. It also holds vars within their new bounds.
void refresh(const Scene& scene, Slot slot);

/// With no bounds and no consequences.
void store_var(const Scene& scene, Slot slot, VarId name, Word value, record::Serial owner = 0);

/// Assigns a var, `target` or `heading`. The caller settles the actor, in case that was its last health.
void write_var(const Scene& scene, Slot slot, VarId name, Word value);

void set_vital(const Scene& scene, Slot slot, Number value);

inline void set_heading(const Scene& scene, Slot slot, Number degrees) {
    scene.body(slot).heading = static_cast<std::uint32_t>(base::normal_angle(degrees).millionths());
}

inline Number heading_of(const Scene& scene, Slot slot) { return base::micro(scene.body(slot).heading); }

/// Gives an effect or a timer its vars, in place of any that it had.
void store_values(const Scene& scene, Slot slot, record::Serial owner, std::span<const record::Var> values);

/// Takes an effect's or a timer's vars out of the record, to be a script's arguments.
sim::Values release_values(const Scene& scene, Slot slot, record::Serial owner);

/// Computes every kind's stats. It leaves `open_levels` to the caller.
sim::Tuning tune(const content::Game& game, std::uint64_t seed, DifficultyId difficulty, sim::Worker& worker);

}  // namespace mobwright::rules
