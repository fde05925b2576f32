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

MOBWRIGHT_INLINE Number within_bounds(const Scene& scene, Slot slot, const content::Var& var, Number value) {
    if (var.max) value = std::min(value, scene.stat(slot, var.max).number());
    return var.min ? std::max(value, scene.stat(slot, var.min).number()) : value;
}

MOBWRIGHT_INLINE void set_vital(const Scene& scene, Slot slot, Number value) {
    const content::Var& var = scene.game[scene.kind(slot).vital];
    scene.core(slot).vital = within_bounds(scene, slot, var, value);
    if (var.feeds_stats) refresh(scene, slot);
}

inline void set_heading(const Scene& scene, Slot slot, Number degrees) {
    scene.body(slot).heading = static_cast<std::uint32_t>(base::normal_angle(degrees).millionths());
}

inline Number heading_of(const Scene& scene, Slot slot) { return base::micro(scene.body(slot).heading); }

void replace_values(const Scene& scene, Slot slot, record::Serial owner, std::span<const record::Var> values);
sim::Values take_out_values(const Scene& scene, Slot slot, record::Serial owner);

/// Gives an effect or a timer its vars, in place of any that it had.
inline void store_values(const Scene& scene, Slot slot, record::Serial owner, std::span<const record::Var> values) {
    if (!values.empty() || !scene.detail(slot).vars.empty()) replace_values(scene, slot, owner, values);
}

/// Takes an effect's or a timer's vars out of the record, to be a script's arguments.
inline sim::Values release_values(const Scene& scene, Slot slot, record::Serial owner) {
    const bool has_any = scene.is(slot, sim::mark::detailed) && !scene.detail(slot).vars.empty();
    return has_any ? take_out_values(scene, slot, owner) : sim::Values{};
}

/// Computes every kind's stats. It leaves `open_levels` to the caller.
sim::Tuning tune(const content::Game& game, std::uint64_t seed, DifficultyId difficulty, sim::Worker& worker);

}  // namespace mobwright::rules
