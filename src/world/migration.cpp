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

Migration::Migration(const SaveFile& file, const content::Game& game, bool drop_unknown)
    : names(game, file.names.names, file.format.noun, drop_unknown, report), file_(file), game_(game) {
    if (const Number now = game.settings.ticks_in(1); now != file.ticks_a_second) {
        report.tell("tick", base::join({"a second had ", to_string(file.ticks_a_second), " ticks and now has ",
                                        to_string(now), ", but what was under way keeps its count of ticks"}));
    }
}

/// A player is never dropped with its kind.
KindId Migration::translate_kind(KindId old) {
    const KindId now = names.need(Sort::kind, text(old)).kind;
    if (now || !content::has(file_.note(old).tags, game_.names(content::words::player))) return now;
    const KindId player = game_.settings.player;
    if (player) {
        report.tell("replaced",
                    base::join({"a player was a '", text(old), "', and is now a '", game_.names(player), "'"}));
    } else if (!report.refused()) {
        report.refuse(base::join({"a player is a '", text(old), "', and that kind is gone"}),
                      "say what it becomes with rename.kind under [saves], or name a 'player' kind under [game]");
    }
    return player;
}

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
            const bool place = game_[game_[var.name].name].place;
            var.value = need_word(place ? Sort::level : Sort::word, var.value.name());
            // The rest of a place follows its level, and goes with it.
            for (unsigned axis = 1; place && !var.value.name() && axis < content::place_width; ++axis)
                kept.emplace(var.owner, VarId::at(var.name.index + axis));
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
        if (const content::AbilityId ability = game_[cooldown.name].ability)
            cooldown.name = game_[ability].cooldown_name();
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
    const StateId now = names.state_of(kind, old);
    const content::Script* script = now ? &game_[kind.states[now.index]] : nullptr;
    const content::Likeness is = script != nullptr ? script->likeness : content::Likeness{};
    const auto found = std::ranges::find(was.states, old, &Note::Script::state);
    const Note::Script noted = found == was.states.end() ? Note::Script{} : *found;
    const bool lost = detail.state && !now;
    const bool fits = script != nullptr ? detail.step < script->steps.size() : !lost && !detail.state_due;
    detail.state = now == content::idle_state ? StateId{} : now;
    if (fits && (is.digest == noted.digest || (is.renamed && is.shape == noted.shape))) return false;
    // One that had run to its end has had its effect, and must not have it again.
    const bool finished = !lost && noted.digest != 0 && !detail.state_due && !is.repeats;
    detail.step = 0;
    detail.state_due = {};
    if (finished || actor.core.status == Status::dead) return false;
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
    actor.core.kind = translate_kind(actor.core.kind);
    if (!actor.core.kind) return std::nullopt;
    const bool freed = translate_effects(actor);
    translate_vars(actor);
    translate_items(actor.detail.items);
    translate_abilities(actor.detail);
    translate_memories(actor.detail);
    const bool changed = translate_state(actor, was);
    const bool needs_vital = translate_vital(actor, was);
    return Mending{actor.core.ref, changed || freed, needs_vital, &was};
}

void Migration::mend_vars(const sim::Scene& scene, sim::Slot slot, bool needs_vital) {
    const auto tell = [&](std::string_view code, VarId var, std::string_view what) {
        // The axes of a place are not vars of their own to a designer.
        if (game_.names(var).find('.') == std::string_view::npos)
            report.tell(code, base::join({"'", game_.names(var), "' ", what, ", on '",
                                          game_.names(scene.core(slot).kind), "'"}));
    };
    constexpr std::string_view bounded = "was brought within its new bounds";
    const Number vital = scene.core(slot).vital;
    const std::vector<record::Var> vars = scene.detail(slot).vars;
    rules::start_vars(scene, slot, !needs_vital);
    const std::vector<record::Var>& now = scene.detail(slot).vars;
    for (std::size_t at = 0; at < now.size(); ++at) {
        if (at >= vars.size()) {
            tell("started", now[at].name, "was given its start");
        } else if (vars[at] != now[at]) {
            tell("bounded", now[at].name, bounded);
        }
    }
    if (!needs_vital && scene.core(slot).vital != vital) tell("bounded", scene.kind(slot).vital, bounded);
}

void Migration::mend_innate_effects(const sim::Scene& scene, sim::Slot slot, const Note& was) {
    const std::vector<EffectId>& now = scene.kind(slot).effects;
    const auto tell = [&](EffectId effect, std::string_view what) {
        report.tell("innate", base::join({"'", game_.names(scene.core(slot).kind), "' has ", what, " the effect '",
                                          game_.names(effect), "'"}));
    };
    std::vector<EffectId> before;
    for (const std::string_view name : was.effects) {
        const EffectId effect = before.emplace_back(names.find(Sort::effect, name).effect);
        if (!effect || content::has(now, effect)) continue;
        rules::cure(scene, slot, game_[effect].name, base::largest, scene.ref(slot));
        tell(effect, "lost");
    }
    for (const EffectId effect : now) {
        if (content::has(before, effect)) continue;
        rules::apply_innate_effect(scene, slot, effect);
        tell(effect, "gained");
    }
}

void Migration::mend(const sim::Scene& scene, sim::Slot slot, const Mending& mending) {
    if (scene.core(slot).status == Status::dead) return;
    if (const unsigned merged = rules::reconcile_effects(scene, slot); merged > 0) {
        report.tell("merged",
                    base::join({"effects were merged by their rule of stacking, on '",
                                game_.names(scene.core(slot).kind), "'"}),
                    merged);
    }
    mend_vars(scene, slot, mending.needs_vital);
    mend_innate_effects(scene, slot, *mending.was);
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
        each.was_flying = each.actor.body.flight > 0;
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
        if (each.was_flying) rules::run_hooks(scene, slot, rules::Hook::land);
        rules::run_hooks(scene, slot, rules::Hook::arrive);
        rules::settle(scene, slot);
    }
    rules::drain(scene);
    state.rest(level);
}

}  // namespace mobwright::world
