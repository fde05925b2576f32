#include "rules/stats.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "rules/heights.hpp"
#include "rules/indexes.hpp"
#include "sim/interpreter.hpp"

namespace mobwright::rules {
namespace {

using content::Change;
using content::StatId;
using sim::Modifying;

bool differs_from_kind(const Scene& scene, Slot slot) {
    const content::Game& game = scene.game;
    if (const VarId vital = scene.kind(slot).vital; vital && game[vital].feeds_stats) return true;
    for (const record::Effect& effect : scene.actors.effects(slot)) {
        if (!game[effect.name].traits.modifiers.empty()) return true;
    }
    if (!scene.is(slot, sim::mark::detailed)) return false;
    const record::Detail& detail = scene.detail(slot);
    return std::ranges::any_of(
               detail.items,
               [&](const record::Stack& each) { return each.worn && !game[each.item].traits.modifiers.empty(); }) ||
           std::ranges::any_of(detail.vars,
                               [&](const record::Var& each) { return each.owner == 0 && game[each.name].feeds_stats; });
}

Number value_of(const Scene& scene, Slot slot, const Modifying& each) {
    sim::Frame frame{.slot = slot, .effect = each.effect, .serial = each.serial};
    return sim::evaluate(scene, frame, each.modifier->value).number();
}

/// The stacks of one effect add up what each would add alone.
Number factor_of(const Scene& scene, Slot slot, std::span<const Modifying> all, std::size_t first) {
    Number factor = value_of(scene, slot, all[first]);
    for (const Modifying& later : all.subspan(first + 1)) {
        if (later.modifier == all[first].modifier)
            factor = std::max(Number(), factor + value_of(scene, slot, later) - 1);
    }
    return factor;
}

Number modified(const Scene& scene, Slot slot, StatId stat, Number value) {
    const std::span<const Modifying> all = scene.worker.modifying;
    const auto concerns = [&](const Modifying& each) { return each.modifier->stat == stat; };
    if (std::ranges::none_of(all, concerns)) return value;
    for (const Change change : {Change::set, Change::add, Change::multiply}) {
        for (std::size_t at = 0; at < all.size(); ++at) {
            if (!concerns(all[at]) || all[at].modifier->change != change) continue;
            if (change != Change::multiply) {
                value = value_of(scene, slot, all[at]) + (change == Change::add ? value : 0);
            } else if (std::ranges::find(all, all[at].modifier, &Modifying::modifier) - all.begin() ==
                       static_cast<std::ptrdiff_t>(at)) {
                value = value * factor_of(scene, slot, all, at);
            }
        }
    }
    return value;
}

void compute_own_stats(const Scene& scene, Slot slot) {
    list_modifiers(scene, slot);
    const content::Kind& kind = scene.kind(slot);
    std::vector<Word>& stats = scene.edit_extra(slot).stats;
    stats.resize(scene.game.stats.size());
    scene.actors.hot(slot).set(sim::mark::own_stats, true);
    sim::Frame frame{.slot = slot};
    for (const StatId stat : scene.game.stat_order) {
        stats[stat.index] = modified(scene, slot, stat, sim::evaluate(scene, frame, kind.stats[stat.index]).number());
    }
    for (const StatId stat :
         {content::stats::half_x, content::stats::half_y, content::stats::stride, content::stats::height}) {
        stats[stat.index] = std::max(Number(), stats[stat.index].number());
    }
}

MOBWRIGHT_APART void replace_stats(const Scene& scene, Slot slot, bool differs) {
    const space::Box before = scene.box(slot);
    differs ? compute_own_stats(scene, slot) : scene.actors.hot(slot).set(sim::mark::own_stats, false);
    const space::Box after = scene.box(slot);
    scene.worker.alert = true;
    scene.worker.forget_surroundings();
    if (scene.level.districts) scene.level.districts->allow_for(after);
    if (scene.level.bodies && scene.is(slot, sim::mark::present) &&
        (before.half_x != after.half_x || before.half_y != after.half_y)) {
        scene.level.bodies->erase(slot);
        scene.level.bodies->insert(slot, after);
    }
}

/// It says whether that has outdated the stats.
bool hold_within_bounds(const Scene& scene, Slot slot) {
    bool outdated = false;
    for (const VarId name : scene.game.bounded_vars) {
        const Number value = scene.var(slot, name).number();
        const Number bounded = within_bounds(scene, slot, scene.game[name], value);
        if (bounded == value) continue;
        store_var(scene, slot, name, bounded);
        outdated = outdated || scene.game[name].feeds_stats;
    }
    return outdated;
}

void set_target(const Scene& scene, Slot slot, Ref target) {
    if (scene.actors.find(target) == no_slot) target = {};
    if (std::exchange(scene.body(slot).target, target) != target)
        scene.report(EventType::target_changed, slot, {}, target);
}

/// Cells of four to eight bodies' widths suit a game in any unit.
unsigned cell_shift_for(std::vector<Number> halves) {
    constexpr unsigned least = 22;
    if (halves.empty()) return least;
    std::ranges::sort(halves);
    const auto bits =
        static_cast<unsigned>(64 - std::countl_zero(base::magnitude(halves[halves.size() / 2].millionths())));
    return std::clamp(bits + 3, least, 58U);
}

}  // namespace

void list_modifiers(const Scene& scene, Slot slot) {
    const content::Game& game = scene.game;
    std::vector<Modifying>& all = scene.worker.modifying;
    all.clear();
    const content::Difficulty& difficulty = game[scene.tuning.difficulty];
    for (const content::Difficulty::Rule& rule : difficulty.rules) {
        if (!content::has(scene.kind(slot).traits.tags, rule.tag)) continue;
        for (const content::Modifier& modifier : rule.modifiers) all.push_back({&modifier, difficulty.name});
    }
    for (const record::Stack& stack : scene.detail(slot).items) {
        if (!stack.worn) continue;
        for (const content::Modifier& modifier : game[stack.item].traits.modifiers)
            all.push_back({.modifier = &modifier, .from = game[stack.item].name, .worn = true});
    }
    for (const record::Effect& effect : scene.actors.effects(slot)) {
        for (const content::Modifier& modifier : game[effect.name].traits.modifiers)
            all.push_back({&modifier, game[effect.name].name, effect.name, effect.serial});
    }
}

void compute_stats(const Scene& scene, Slot slot) {
    const bool differs = differs_from_kind(scene, slot);
    if (differs || scene.is(slot, sim::mark::own_stats)) replace_stats(scene, slot, differs);
}

void refresh(const Scene& scene, Slot slot) {
    compute_stats(scene, slot);
    // A var that has been held may move another's bounds. Bounds that depend on each other in a ring may never rest.
    for (std::size_t pass = 0; pass < scene.game.bounded_vars.size() && hold_within_bounds(scene, slot); ++pass)
        compute_stats(scene, slot);
    reindex(scene, slot);
    find_footing(scene, slot);
}

void store_var(const Scene& scene, Slot slot, VarId name, Word value, record::Serial owner) {
    if (owner == 0 && scene.kind(slot).vital == name) {
        scene.core(slot).vital = value.number();
        return;
    }
    std::vector<record::Var>& vars = scene.edit(slot).vars;
    const auto found =
        std::ranges::find_if(vars, [&](const record::Var& var) { return var.name == name && var.owner == owner; });
    if (found == vars.end()) return vars.push_back({name, owner, scene.game[name].type, value});
    found->value = value;
}

void write_var(const Scene& scene, Slot slot, VarId name, Word value) {
    if (name == content::vars::target) return set_target(scene, slot, value.ref());
    if (name == content::vars::facing) return set_heading(scene, slot, value.number());
    const content::Var& var = scene.game[name];
    if (var.min || var.max) value = within_bounds(scene, slot, var, value.number());
    if (var.feeds_stats && scene.var(slot, name) == value) return;
    store_var(scene, slot, name, value);
    if (var.feeds_stats) refresh(scene, slot);
}

MOBWRIGHT_APART void replace_values(const Scene& scene, Slot slot, record::Serial owner,
                                    std::span<const record::Var> values) {
    std::erase_if(scene.edit(slot).vars, [&](const record::Var& var) { return var.owner == owner; });
    for (const record::Var& var : values) store_var(scene, slot, var.name, var.value, owner);
}

sim::Values take_out_values(const Scene& scene, Slot slot, record::Serial owner) {
    const std::size_t first = scene.worker.values.size();
    for (const record::Var& var : scene.detail(slot).vars) {
        if (var.owner == owner) scene.worker.values.push_back(var);
    }
    store_values(scene, slot, owner, {});
    return scene.worker.values_from(first);
}

sim::Tuning tune(const content::Game& game, std::uint64_t seed, DifficultyId difficulty, sim::Worker& worker) {
    sim::Tuning tuning{
        .seed = seed, .difficulty = difficulty, .stats{}, .stats_of_a_kind = game.stats.size(), .open_levels{}};
    sim::Level nowhere({}, {});
    const Scene scene{game, tuning, nowhere, nowhere.actors, worker, 0};
    const bool was_quiet = std::exchange(worker.quiet, true);
    std::vector<Number> halves;
    for (std::size_t kind = 0; kind < game.kinds.size(); ++kind) {
        const Slot slot = nowhere.actors.insert({.ref = Ref::to(base::make_id(1, 1), 1), .kind = KindId::at(kind)}, {});
        compute_own_stats(scene, slot);
        tuning.stats.insert(tuning.stats.end(), scene.stats(slot), scene.stats(slot) + game.stats.size());
        if (scene.stat(slot, content::stats::solid).flag()) halves.push_back(scene.box(slot).half_x);
        nowhere.actors.erase(slot);
    }
    worker.quiet = was_quiet;
    tuning.cell_shift = cell_shift_for(std::move(halves));
    return tuning;
}

}  // namespace mobwright::rules
