#include "world/migration.hpp"

#include <algorithm>
#include <bitset>
#include <set>

#include "base/text.hpp"
#include "rules/birth.hpp"
#include "rules/commands.hpp"
#include "rules/effects.hpp"
#include "rules/items.hpp"
#include "rules/motion.hpp"
#include "rules/senses.hpp"
#include "rules/sleep.hpp"
#include "rules/states.hpp"
#include "rules/stats.hpp"
#include "rules/traits.hpp"

namespace mobwright::world {
namespace {

/// As std::erase_if, but `keeps` may change each item.
template <class Item, class Keeps>
void keep_if(std::vector<Item>& items, Keeps keeps) {
    std::size_t count = 0;
    for (Item& item : items) {
        if (keeps(item)) items[count++] = item;
    }
    items.resize(count);
}

}  // namespace

/// It says whether one that had control of the actor is gone, or has lost it.
bool Migration::translate_effects(record::Actor& actor) {
    bool freed = false;
    const auto translate = [&](record::Effect& effect) {
        const bool controlled = file_.note(effect.name).controls;
        effect.name = names.need(Sort::effect, text(effect.name)).effect;
        freed = freed || (controlled && !(effect.name && game_[effect.name].controls));
        return bool(effect.name);
    };
    keep_if(actor.effects, translate);
    keep_if(actor.detail.queued, [&](record::Queued& each) { return translate(each.effect); });
    keep_if(actor.timers, [&](record::Timer& timer) {
        timer.message = need_word(Sort::message, timer.message);
        return bool(timer.message);
    });
    return freed;
}

void Migration::translate_vars(record::Actor& actor) {
    if (actor.detail.vars.empty()) return;
    std::bitset<record::most_pending + 1> owners{1};
    for (const record::Effect& effect : actor.effects) owners[effect.serial] = true;
    for (const record::Queued& each : actor.detail.queued) owners[each.effect.serial] = true;
    for (const record::Timer& timer : actor.timers) owners[timer.serial] = true;
    std::set<std::pair<record::Serial, VarId>> kept;
    keep_if(actor.detail.vars, [&](record::Var& var) {
        if (!owners[var.owner]) return false;
        var.name = names.need_var(text(var.name), var.type);
        if (!var.name) return false;
        if (var.type == Scalar::name && var.value.name()) {
            var.value = need_word(Sort::word, var.value.name());
            if (!var.value.name()) return false;
        }
        return kept.emplace(var.owner, var.name).second;
    });
}

void Migration::translate_items(std::vector<record::Stack>& items) {
    std::vector<record::Stack> old;
    old.swap(items);
    std::map<ItemId, std::size_t> places;
    std::set<Name> slots;
    for (const record::Stack& stack : old) {
        const content::Symbol& now = names.need(Sort::item, text(stack.item));
        if (!now.item) continue;
        const auto [place, fresh] = places.emplace(now.item, items.size());
        if (fresh) items.push_back({now.item});
        record::Stack& merged = items[place->second];
        merged.count = std::min(merged.count + stack.count, 2000 * rules::most_items);
        if (!stack.worn || merged.worn) continue;
        merged.worn = game_[now.item].slot && slots.insert(game_[now.item].slot).second;
        if (!merged.worn) report.tell("taken_off", base::quoted(now.text) + " has no free slot, and was taken off");
    }
}

void Migration::translate_abilities(record::Detail& detail) {
    detail.cast.what = need_word(Sort::ability, detail.cast.what);
    if (!detail.cast.what) detail.cast = {};
    keep_if(detail.cooldowns, [&](record::Cooldown& cooldown) {
        // It has an ability's name, or the word that several share.
        const Name word = find_word(cooldown.name);
        cooldown.name = word ? word : need_word(Sort::ability, cooldown.name);
        return bool(cooldown.name);
    });
}

void Migration::translate_memories(record::Detail& detail) {
    const auto kind_of = [&](KindId kind) { return kind ? names.find(Sort::kind, text(kind)).kind : kind; };
    detail.frame = find_word(detail.frame);
    detail.fate.cause = find_word(detail.fate.cause);
    detail.fate.blame_kind = kind_of(detail.fate.blame_kind);
    detail.fate.credit_kind = kind_of(detail.fate.credit_kind);
    if (detail.fate.effect) detail.fate.effect = names.find(Sort::effect, text(detail.fate.effect)).effect;
    if (detail.was) detail.was = names.need(Sort::kind, text(detail.was)).kind;
    if (!detail.was) detail.corpse_of = {};
    if (detail.home.level) detail.home.level = names.find(Sort::level, text(detail.home.level)).level;
    detail.fixing.name = game_.symbols.find(text(detail.fixing.name));
}

/// It says whether the state has to start again.
bool Migration::translate_state(record::Actor& actor, const Note& was) {
    record::Detail& detail = actor.detail;
    const content::Kind& kind = game_[actor.core.kind];
    const std::string_view old = detail.state ? text(detail.state) : "idle";
    const StateId now = names.find(Sort::state, old).state;
    const content::ScriptId script = now ? kind.states[now.index] : content::ScriptId{};
    const auto noted = std::ranges::find(was.states, old, &Note::Script::state);
    const bool lost = detail.state && !script;
    const bool same = !lost && (script ? game_[script].digest : 0) == (noted == was.states.end() ? 0 : noted->digest) &&
                      (script ? detail.step < game_[script].steps.size() : !detail.state_due);
    if (script) names.need(Sort::state, old);
    detail.state = lost || now == content::idle_state ? StateId{} : now;
    if (same) return false;
    detail.step = 0;
    detail.state_due = {};
    if (actor.core.status == Status::dead) return false;
    const std::string what = base::join({"the state '", old, "' of '", game_[kind.name].text, "'"});
    report.tell("restarted", what + (lost ? " is gone, so it went idle" : " has changed, and was started again"));
    return true;
}

/// It says whether the vital var has to be given its start.
bool Migration::translate_vital(record::Actor& actor, const Note& was) {
    const content::Kind& kind = game_[actor.core.kind];
    const VarId old = was.vital.empty() ? VarId{} : names.find(Sort::var, was.vital).var;
    const bool had_one = actor.core.status == Status::dead ? !was.vital.empty() : actor.core.status != Status::inert;
    std::vector<record::Var>& vars = actor.detail.vars;
    const auto own = [&](VarId name) {
        return [=](const record::Var& var) { return var.owner == 0 && var.name == name; };
    };
    // A vital var that has only a new name needs no declaring, since its value is stored under none.
    if (had_one == bool(kind.vital) && (old == kind.vital || !old)) {
        std::erase_if(vars, own(kind.vital));
        return false;
    }
    report.tell("vital", base::quoted(game_[kind.name].text) +
                             (kind.vital ? " has a new vital var" : " has lost its vital var"));
    std::erase_if(vars, own(old));
    if (had_one && old && game_[old].type == Scalar::number) vars.push_back({old, 0, Scalar::number, actor.core.vital});
    const auto stored = std::ranges::find_if(vars, own(kind.vital));
    actor.core.vital = stored == vars.end() ? Number() : stored->value.number();
    std::erase_if(vars, own(kind.vital));
    if (actor.core.status == Status::dead) return false;
    if (!kind.vital || !had_one) {
        actor.core.status = kind.vital ? Status::alive : Status::inert;
        actor.detail.life_due = {};
        actor.detail.spent = false;
    }
    return kind.vital && actor.core.vital <= 0;
}

std::optional<Mending> Migration::translate(record::Actor& actor) {
    const Note& was = file_.note(actor.core.kind);
    actor.core.kind = names.need(Sort::kind, text(actor.core.kind)).kind;
    if (!actor.core.kind) return std::nullopt;
    const bool freed = translate_effects(actor) || actor.core.status == Status::down;
    translate_vars(actor);
    translate_items(actor.detail.items);
    translate_abilities(actor.detail);
    translate_memories(actor.detail);
    const bool changed = translate_state(actor, was);
    const bool needs_vital = translate_vital(actor, was);
    return Mending{actor.core.ref, changed || (freed && actor.core.status != Status::down), needs_vital};
}

void Migration::mend(const sim::Scene& scene, sim::Slot slot, const Mending& mending) {
    if (scene.core(slot).status == Status::dead) return;
    const auto about = [&](std::string_view what) {
        return base::join({what, " '", game_.names(scene.core(slot).kind), "'"});
    };
    if (const unsigned merged = rules::reconcile_effects(scene, slot); merged > 0)
        report.tell("merged", about("effects were merged by their rule of stacking, on"), merged);

    const Number vital = scene.core(slot).vital;
    const std::vector<record::Var> vars = scene.detail(slot).vars;
    rules::start_vars(scene, slot, !mending.needs_vital);
    const std::vector<record::Var>& now = scene.detail(slot).vars;
    for (std::size_t at = 0; at < now.size(); ++at) {
        const std::string_view name = game_.names(now[at].name);
        if (name.find('.') != std::string_view::npos || (at < vars.size() && vars[at] == now[at])) continue;
        at < vars.size() ? report.tell("bounded", about(base::quoted(name) + " was brought within its new bounds, on"))
                         : report.tell("started", about(base::quoted(name) + " was given its start, on"));
    }
    if (!mending.needs_vital && scene.core(slot).vital != vital) {
        report.tell("bounded", about(base::quoted(game_.names(scene.kind(slot).vital)) +
                                     " was brought within its new bounds, on"));
    }

    if (mending.restarts) rules::restart_state(scene, slot, rules::state_of(scene.detail(slot)));
    if (rules::controller_of(scene, slot) != 0 && scene.detail(slot).state_due) rules::halt(scene, slot);
    if (!scene.detail(slot).look_due) rules::start_looking(scene, slot);
    const bool may_sleep = game_.settings.sleep != content::SleepMode::by_host &&
                           scene.kind(slot).hibernation != content::Hibernation::never;
    if (!may_sleep && scene.core(slot).sleep == record::Wakefulness::asleep) rules::wake(scene, slot);
}

void Migration::bring_in(State& state, sim::Level& level, std::span<Newcomer> newcomers, EventType event) {
    const sim::Scene scene = state.scene(level);
    // All are there before any of their hooks runs.
    for (Newcomer& each : newcomers) {
        each.actor.body = {
            .at = each.actor.body.at, .target = each.actor.body.target, .heading = each.actor.body.heading};
        record::Detail& detail = each.actor.detail;
        detail.walk = {};
        detail.homing = {};
        detail.thrown = detail.piercing = detail.falling = false;
        detail.velocity_z = 0;
        detail.intents = {.issued = detail.intents.issued};
        const sim::Slot slot = state.admit(level, each.actor);
        const Point at = scene.body(slot).at;
        std::optional<Point> room = rules::room_near(scene, scene.stats(slot), at, slot);
        const Point start = game_[level.record.name].start;
        if (!room && !level.space->fits({at}, space::any_opening))
            room = rules::room_near(scene, scene.stats(slot), start, slot).value_or(start);
        rules::set_down(scene, slot, room.value_or(at));
        if (each.actor.core.status != Status::dead) scene.report(event, slot, game_[level.record.name].name);
    }
    for (const Newcomer& each : newcomers) {
        const sim::Slot slot = level.actors.find(each.mending.who);
        if (slot == sim::no_slot) continue;
        mend(scene, slot, each.mending);
        rules::run_hooks(scene, slot, rules::Hook::arrive);
        rules::settle(scene, slot);
    }
    rules::drain(scene);
    state.rest(level);
}

}  // namespace mobwright::world
