#include "rules/birth.hpp"

#include <algorithm>

#include "rules/death.hpp"
#include "rules/effects.hpp"
#include "rules/hits.hpp"
#include "rules/indexes.hpp"
#include "rules/items.hpp"
#include "rules/motion.hpp"
#include "rules/senses.hpp"
#include "rules/stats.hpp"
#include "rules/traits.hpp"

namespace mobwright::rules {
namespace {

Status status_at_birth(const content::Kind& kind) { return kind.vital ? Status::alive : Status::inert; }

Refusal raise(const Scene& scene, Slot corpse, const sim::Command& command) {
    const Ref dead = scene.detail(corpse).corpse_of;
    const record::Spot where = command.spot.level ? command.spot : scene.spot(corpse);
    Birth birth{.kind = scene.detail(corpse).was,
                .at = scene.body(corpse).at,
                .heading = heading_of(scene, corpse),
                .master = command.from,
                .credit = origin_of(scene, command.from).culprits.credit,
                .ref = dead.next_life()};
    const Slot waiting = scene.actors.find(dead.id());
    // One that respawns by itself can be raised only while it waits, or it might have two bodies.
    const bool raisable = waiting == no_slot ? !scene.game[birth.kind].respawn_after.given
                                             : scene.ref(waiting) == dead && scene.core(waiting).status == Status::dead;
    if (!raisable) return refuse(scene, corpse, Refusal::gone, {}, command.from);
    if (waiting != no_slot && scene.is(waiting, sim::mark::copy))
        return refuse(scene, corpse, Refusal::not_owner, {}, command.from);
    if (const Refusal why = make_room(scene, birth); why != Refusal::none)
        return refuse(scene, corpse, why, {}, command.from);

    spill_items(scene, corpse, waiting);
    remove(scene, corpse);
    if (waiting != no_slot) {
        next_life(scene, waiting, where);
        return Refusal::none;
    }
    const Slot raised = create(scene, birth);
    if (command.spot.level) send_place(scene, scene.ref(raised), where);
    send_begin(scene, raised);
    return Refusal::none;
}

}  // namespace

void start_vars(const Scene& scene, Slot slot, bool vital_is_set) {
    const content::Kind& kind = scene.kind(slot);
    if (kind.vital && !vital_is_set) scene.core(slot).vital = kind.starts[kind.vital.index].number();
    compute_stats(scene, slot);
    for (const content::Start& start : kind.computed_starts) {
        if (start.var == kind.vital ? vital_is_set : scene.stored(slot, start.var) != nullptr) continue;
        Frame frame{.slot = slot};
        const Word* value = sim::run(scene, frame, start.script).value;
        for (unsigned part = 0; part < start.width; ++part)
            store_var(scene, slot, VarId::at(start.var.index + part), value[part]);
        if (scene.game[start.var].feeds_stats) compute_stats(scene, slot);
    }
    refresh(scene, slot);
}

Ref future_ref(const Scene& scene, std::size_t ahead) {
    const record::Level& level = scene.level.record;
    return Ref::to(base::make_id(level.issuer, level.serial + 1 + static_cast<std::uint32_t>(ahead)), 1);
}

Refusal make_room(const Scene& scene, Birth& birth) {
    // Corpses and piles are never refused, so the last serials are kept for them.
    constexpr std::uint32_t last_for_spawns = base::last_serial / 4 * 3;
    // No crowd keeps out a player whom the host brings.
    const bool is_guest = !birth.master && content::has(scene.game[birth.kind].traits.tags, content::words::player);
    const bool full = scene.actors.size() >= scene.game.settings.most_actors && !is_guest;
    if (full || scene.level.record.serial >= last_for_spawns) return Refusal::limit;
    const std::optional<Point> room = room_near(scene, scene.kind_stats(birth.kind), birth.at, no_slot);
    birth.at = room.value_or(birth.at);
    return room ? Refusal::none : Refusal::no_room;
}

void inherit_origin(const Scene& scene, const Frame& frame, Birth& birth) {
    const Ref launcher = scene.detail(frame.slot).blame;
    if (scene.game[birth.kind].vital && !scene.kind(frame.slot).vital && !launcher) return;
    const Ref own = launcher ? launcher : scene.ref(frame.slot);
    const Origin origin = origin_of(scene, frame, frame.source ? answerable_for(scene, frame) : own);
    birth.credit = origin.culprits.credit;
    if (scene.game[birth.kind].vital) return;
    birth.blame = origin.culprits.blame;
    capture(scene, frame, origin, scene.game.all_captures);
}

Slot create(const Scene& scene, const Birth& birth) {
    const content::Kind& kind = scene.game[birth.kind];
    const Ref ref = birth.ref ? birth.ref : future_ref(scene, 0);
    if (!birth.ref) ++scene.level.record.serial;
    const Slot slot =
        scene.actors.insert({.ref = ref, .kind = birth.kind, .status = status_at_birth(kind)}, {.at = birth.at});
    note_passage(scene, slot);
    set_heading(scene, slot, birth.heading);
    if (kind.remembers_home || birth.master || birth.corpse_of) {
        record::Detail& detail = scene.edit(slot);
        detail.home = scene.spot(slot);
        detail.master = birth.master;
        detail.blame = birth.blame;
        detail.credit = birth.credit;
        detail.corpse_of = birth.corpse_of;
        detail.was = birth.was;
    }
    if (birth.key != 0) scene.edit(slot).key = birth.key;
    if (birth.fixing) scene.edit(slot).fixing = birth.fixing;
    scene.report(EventType::spawned, slot, scene.game[scene.level.record.name].name, birth.corpse_of);
    bool vital_is_set = false;
    for (const record::Var& preset : scene.worker[birth.presets]) {
        vital_is_set = vital_is_set || preset.name == kind.vital;
        if (preset.name == content::vars::target || preset.name == content::vars::facing) {
            write_var(scene, slot, preset.name, preset.value);
        } else {
            store_var(scene, slot, preset.name, preset.value);
        }
    }
    if (!birth.ref) {
        for (const content::ItemCount& each : kind.items) {
            scene.worker.mint(each.item, each.count);
            scene.edit(slot).items.push_back({.item = each.item, .count = each.count});
        }
    }
    start_vars(scene, slot, vital_is_set);
    return slot;
}

void send_begin(const Scene& scene, Slot slot) {
    scene.worker.send(sim::Order::begin, scene.ref(slot), {}).hint = slot;
}

void apply_innate_effect(const Scene& scene, Slot slot, EffectId effect) {
    sim::Command command{.order = sim::Order::apply, .effect = effect};
    prepare_effect(scene, {.slot = slot}, origin_of(scene, scene.ref(slot)), command, scene.worker.values.size());
    apply_effect(scene, slot, command);
}

void begin_life(const Scene& scene, Slot slot) {
    for (const EffectId effect : scene.kind(slot).effects) apply_innate_effect(scene, slot, effect);
    start_looking(scene, slot);
    run_hooks(scene, slot, Hook::spawn, scene.detail(slot).master);
    if (!scene.worker.jump) start_state(scene, slot, state_of(scene.detail(slot)));
}

void next_life(const Scene& scene, Slot slot, const std::optional<record::Spot>& where) {
    const content::Kind& kind = scene.kind(slot);
    release_minions(scene, slot);
    record::Core& core = scene.core(slot);
    core.ref = core.ref.next_life();
    core.status = status_at_birth(kind);
    core.sleep = record::Wakefulness::awake;
    scene.body(slot).target = {};
    record::Detail& detail = scene.edit(slot);
    std::erase_if(detail.vars, [&](const record::Var& var) { return !content::has(kind.kept, var.name); });
    detail.life_due = {};
    detail.fate = {};
    detail.threats.clear();
    const record::Spot spot = where.value_or(scene.spot(slot));
    const bool here = spot.level == scene.level.record.name || !scene.tuning.open_levels[spot.level.index];
    scene.report(EventType::spawned, slot, scene.game[here ? scene.level.record.name : spot.level].name);
    start_vars(scene, slot, content::has(kind.kept, kind.vital) && scene.core(slot).vital > 0);
    if (here) {
        const Point at = spot.level == scene.level.record.name ? spot.at : scene.body(slot).at;
        if (!detail.fixing) set_down(scene, slot, room_near(scene, scene.stats(slot), at, slot).value_or(at));
    } else {
        send_place(scene, scene.ref(slot), spot);
    }
    send_begin(scene, slot);
}

void respawn(const Scene& scene, Slot slot) {
    record::Spot where = scene.detail(slot).home;
    if (const content::ScriptId script = scene.kind(slot).respawn_at) {
        Frame frame{.slot = slot};
        const Word* place = sim::run(scene, frame, script).value;
        if (const LevelId level = scene.game[place[0].name()].level)
            where = {level, {place[1].number(), place[2].number(), place[3].number()}};
    }
    next_life(scene, slot, where.level ? std::optional(where) : std::nullopt);
}

Refusal revive(const Scene& scene, Slot slot, const sim::Command& command) {
    const std::optional<record::Spot> where = command.spot.level ? std::optional(command.spot) : std::nullopt;
    const Status status = scene.core(slot).status;
    if (scene.detail(slot).corpse_of && status == Status::inert) return raise(scene, slot, command);
    if (status == Status::down) {
        if (where) send_place(scene, scene.ref(slot), *where);
        rise(scene, slot);
        settle(scene, slot);
    } else if (status == Status::dead && !where) {
        respawn(scene, slot);
    } else {
        if (status != Status::dead) {
            scene.report(EventType::removed, slot);
            end_life(scene, slot);
        }
        next_life(scene, slot, where);
    }
    return Refusal::none;
}

Number starting_vital(const Scene& scene, Slot slot) {
    const content::Kind& kind = scene.kind(slot);
    const auto start = std::ranges::find(kind.computed_starts, kind.vital, &content::Start::var);
    Frame frame{.slot = slot};
    return (start == kind.computed_starts.end() ? kind.starts[kind.vital.index]
                                                : *sim::run(scene, frame, start->script).value)
        .number();
}

}  // namespace mobwright::rules
