#include "rules/death.hpp"

#include <algorithm>
#include <utility>

#include "rules/abilities.hpp"
#include "rules/birth.hpp"
#include "rules/effects.hpp"
#include "rules/fixings.hpp"
#include "rules/hits.hpp"
#include "rules/indexes.hpp"
#include "rules/items.hpp"
#include "rules/motion.hpp"
#include "rules/stats.hpp"
#include "rules/traits.hpp"

#include "sim/schedule.hpp"

namespace mobwright::rules {
namespace {

Number duration_of(const Scene& scene, Slot slot, const content::Formula& formula) {
    Frame frame{.slot = slot};
    return sim::evaluate(scene, frame, formula).number();
}

void set_life_deadline(const Scene& scene, Slot slot, Number duration) {
    record::Deadline& deadline = scene.edit(slot).life_due;
    deadline = {};
    if (duration != base::largest) sim::set_deadline(scene, slot, deadline, content::whole_ticks(duration));
}

/// What on.kill and on.lose may read of the actor, as it was in life.
sim::Values last_values(const Scene& scene, Slot slot) {
    const std::size_t first = scene.worker.values.size();
    capture(scene, {.slot = slot}, {.slot = slot}, scene.game.end_captures);
    return scene.worker.values_from(first);
}

void tell_of_end(const Scene& scene, Slot slot, sim::Command& command, sim::Values values) {
    command.cause = scene.kind(slot).name;
    command.values = values;
}

void tell_master(const Scene& scene, Slot slot, sim::Values values) {
    if (const Ref master = scene.detail(slot).master)
        tell_of_end(scene, slot, scene.worker.send(sim::Order::lose, master, scene.ref(slot)), values);
}

record::Fate fate_of(const Scene& scene, const Culprits& culprits) {
    const auto kind_of = [&](Ref who) {
        const Slot slot = who ? scene.actors.find(who.id()) : no_slot;
        return slot == no_slot ? KindId{} : scene.core(slot).kind;
    };
    return {{scene.now},     culprits.blame,        culprits.credit, kind_of(culprits.blame), kind_of(culprits.credit),
            culprits.effect, culprits.cause.first()};
}

Slot leave_corpse(const Scene& scene, Slot slot) {
    const KindId kind = scene.kind(slot).corpse;
    if (!kind) return no_slot;
    const Slot corpse = create(scene, {.kind = kind,
                                       .at = scene.body(slot).at,
                                       .heading = heading_of(scene, slot),
                                       .corpse_of = scene.ref(slot),
                                       .was = scene.core(slot).kind});
    send_begin(scene, corpse);
    return corpse;
}

void die(const Scene& scene, Slot slot, const Culprits& culprits) {
    const content::Kind& kind = scene.kind(slot);
    scene.core(slot).status = Status::dead;
    reindex(scene, slot);
    ++scene.level.record.deaths;
    scene.report(EventType::died, slot, {}, culprits.credit);

    const Slot corpse = leave_corpse(scene, slot);
    if (corpse != no_slot) scene.edit(corpse).fate = fate_of(scene, culprits);
    if (kind.respawn_after.given) scene.edit(slot).fate = fate_of(scene, culprits);
    Frame frame{.slot = slot, .other = culprits.credit, .cause = corpse == no_slot ? Ref{} : scene.ref(corpse)};
    run_hooks(scene, frame, Hook::die);
    scene.worker.jump = {};

    const sim::Values values = last_values(scene, slot);
    end_life(scene, slot);
    const bool returns = kind.respawn_after.given;
    if (!returns || !kind.keeps_items) spill_items(scene, slot, corpse);
    if (kind.loot) roll_loot(scene, slot, corpse);
    // One that returns by itself is not lost to its master, or a spawner would make a second.
    if (!returns) tell_master(scene, slot, values);
    if (sim::Command* receipt = send_hook(scene, Hook::kill, culprits.credit, scene.ref(slot))) {
        receipt->any_life = true;
        tell_of_end(scene, slot, *receipt, values);
    }
    returns ? set_life_deadline(scene, slot, duration_of(scene, slot, kind.respawn_after)) : dismiss(scene, slot);
}

void fall(const Scene& scene, Slot slot, Number duration, Ref blame) {
    scene.core(slot).status = Status::down;
    halt(scene, slot);
    set_life_deadline(scene, slot, duration);
    scene.report(EventType::fell, slot, {}, blame);
    run_hooks(scene, slot, Hook::down, blame);
    settle(scene, slot);
}

}  // namespace

void collapse(const Scene& scene, Slot slot, const Culprits& culprits) {
    const content::Kind& kind = scene.kind(slot);
    if (!kind.down_for.given) return die(scene, slot, culprits);
    scene.edit(slot).spent = true;
    scene.edit(slot).fate = fate_of(scene, culprits);
    const Number lying = duration_of(scene, slot, kind.down_for);
    fall(scene, slot, lying + duration_of(scene, slot, kind.rise_for), culprits.blame);
}

Refusal knock_down(const Scene& scene, Slot slot, Number duration, Ref blame) {
    const Status status = scene.core(slot).status;
    if (status != Status::alive)
        return refuse(scene, slot, status == Status::down ? Refusal::down : Refusal::inert, {}, blame);
    fall(scene, slot, duration, blame);
    return Refusal::none;
}

void rise(const Scene& scene, Slot slot) {
    record::Detail& detail = scene.edit(slot);
    detail.life_due = {};
    detail.fate = {};
    scene.core(slot).status = Status::alive;
    if (std::exchange(detail.spent, false)) set_vital(scene, slot, starting_vital(scene, slot));
    scene.report(EventType::rose, slot);
    scene.worker.jump = state_of(detail);
    run_hooks(scene, slot, Hook::rise);
}

void end_life(const Scene& scene, Slot slot) {
    scene.core(slot).status = Status::dead;
    scene.core(slot).sleep = record::Wakefulness::awake;
    scene.body(slot).target = {};
    stop_moving(scene, slot);
    stop_cast(scene, slot);
    drop_effects_and_timers(scene, slot);
    release_minions(scene, slot);
    if (scene.is(slot, sim::mark::detailed)) {
        record::Detail& detail = scene.edit(slot);
        detail.state = {};
        detail.step = 0;
        detail.frame = {};
        detail.spent = detail.falling = false;
        detail.velocity_z = 0;
        detail.wait = 0;
        detail.intents = {.issued = detail.intents.issued};
        detail.state_due = detail.look_due = detail.life_due = {};
        detail.seen = detail.heard = {};
        detail.cooldowns.clear();
        detail.threats.clear();
    }
    compute_stats(scene, slot);
    reindex(scene, slot);
    if (scene.detail(slot).fixing) release_bodies(scene, slot);
}

void remove(const Scene& scene, Slot slot) {
    if (scene.core(slot).status != Status::dead) scene.report(EventType::removed, slot);
    const sim::Values values = last_values(scene, slot);
    end_life(scene, slot);
    for (const record::Stack& stack : scene.detail(slot).items) scene.worker.mint(stack.item, -stack.count);
    tell_master(scene, slot, values);
    dismiss(scene, slot);
}

void release_minions(const Scene& scene, Slot slot) {
    if (scene.detail(slot).minions.empty()) return;
    for (const Ref minion : scene.detail(slot).minions)
        scene.worker.send(sim::Order::remove, minion, scene.ref(slot)).any_life = true;
    scene.edit(slot).minions.clear();
}

void forget_minion(const Scene& scene, Slot slot, Ref lost) {
    if (!scene.detail(slot).minions.empty())
        std::erase_if(scene.edit(slot).minions, [&](Ref each) { return each.id() == lost.id(); });
}

}  // namespace mobwright::rules
