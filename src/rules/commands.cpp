#include "rules/commands.hpp"

#include "rules/abilities.hpp"
#include "rules/birth.hpp"
#include "rules/death.hpp"
#include "rules/effects.hpp"
#include "rules/hits.hpp"
#include "rules/items.hpp"
#include "rules/motion.hpp"
#include "rules/senses.hpp"
#include "rules/timers.hpp"
#include "rules/traits.hpp"

namespace mobwright::rules {
namespace {

using sim::Command;
using sim::Order;

void run_hook(const Scene& scene, Slot slot, const Command& command, Hook hook) {
    Frame frame{.slot = slot,
                .other = command.from,
                .amount = command.amount,
                .cause = command.cause,
                .arguments = command.values};
    if (hook == Hook::dealt) frame.reaction = command.reaction ? sim::Reaction::spent : sim::Reaction::reacting;
    run_hooks(scene, frame, hook, command.name);
}

Refusal interact(const Scene& scene, Slot slot, const Command& command) {
    const Slot user = scene.actors.find(command.from);
    if (user == no_slot) return Refusal::gone;
    const Refusal refusal = refuse(scene, user, out_of_reach(scene, user, slot), {}, command.to);
    if (refusal == Refusal::none) run_hook(scene, slot, command, Hook::interact);
    return refusal;
}

bool is_elsewhere(const Scene& scene, ActorId id) {
    const Slot slot = id ? scene.actors.find(id) : no_slot;
    return id && (slot == no_slot || scene.is(slot, sim::mark::copy));
}

MOBWRIGHT_APART void post(const Scene& scene, const Command& command) {
    const std::span<const record::Var> values = scene.worker[command.values];
    scene.worker.letters.push_back({command, {values.begin(), values.end()}});
}

MOBWRIGHT_APART Slot seek_receiver(const Scene& scene, const Command& command) {
    const ActorId id = command.to.id();
    const Slot slot = scene.actors.find(id);
    if (slot == no_slot || !id || scene.is(slot, sim::mark::copy)) return no_slot;
    // Reviving is the one thing that can be done for a life that has ended, until the next begins.
    const bool reaches = command.any_life || (command.order == Order::revive ? scene.ref(slot) == command.to
                                                                             : scene.actors.lives_in(slot, command.to));
    return reaches ? slot : no_slot;
}

MOBWRIGHT_INLINE Slot receiver_of(const Scene& scene, const Command& command) {
    const Slot hint = command.hint;
    const bool is_right = hint < scene.actors.end() && scene.actors.lives_in(hint, command.to) && command.to &&
                          !scene.is(hint, sim::mark::copy);
    return is_right ? hint : seek_receiver(scene, command);
}

}  // namespace

Refusal obey(const Scene& scene, Slot slot, const Command& command) {
    Refusal refusal = Refusal::none;
    switch (command.order) {
        // These may empty the slot, so they settle it themselves.
        case Order::damage: return take_hit(scene, slot, command);
        case Order::take: return yield_items(scene, slot, command);
        case Order::loot: return yield_all(scene, slot, command.from);
        case Order::place: return place(scene, slot, command.spot);
        case Order::revive: return revive(scene, slot, command);
        case Order::remove: remove(scene, slot); return refusal;

        case Order::begin: begin_life(scene, slot); break;
        case Order::give:
            receive_items(scene, slot, scene.game[command.name].item, item_count(command.amount), command.from);
            break;
        case Order::lose:
            forget_minion(scene, slot, command.from);
            run_hook(scene, slot, command, Hook::lose);
            break;
        case Order::hook: run_hook(scene, slot, command, command.hook); break;
        case Order::hear: hear(scene, slot, command.from); break;
        case Order::heal: refusal = take_healing(scene, slot, command); break;
        case Order::apply: refusal = apply_effect(scene, slot, command); break;
        case Order::cure: cure(scene, slot, command.name, command.amount, command.third); break;
        case Order::interact: refusal = interact(scene, slot, command); break;
        case Order::launch: refusal = launch(scene, slot, command); break;
        case Order::knock_down: refusal = knock_down(scene, slot, command.amount, command.from); break;
        case Order::interrupt: stop_cast(scene, slot); break;
        case Order::tell:
            command.amount > 0 ? set_timer(scene, slot, command.name, command.from, command.values,
                                           content::whole_ticks(command.amount))
                               : run_hook(scene, slot, command, Hook::told);
            break;
    }
    settle(scene, slot);
    return refusal;
}

void abandon(const Scene& scene, const Command& command) {
    if (command.order == Order::give)
        drop_on_ground(scene, command.spot.at, scene.game[command.name].item, item_count(command.amount));
}

void obey_all(const Scene& scene) {
    sim::Worker& worker = scene.worker;
    // The queue grows meanwhile.
    for (std::size_t next = 0; next < worker.queue.size(); ++next) {
        const Command& command = worker.queue[next];
        worker.chain.depth = command.depth;
        const Slot slot = receiver_of(scene, command);
        if (slot == no_slot) {
            is_elsewhere(scene, command.to.id()) ? post(scene, command) : abandon(scene, command);
        } else if (worker.over_budget() && command.order > Order::remove) {
            sim::report_overrun(scene, slot);
        } else {
            // Most are hits, and a test for one costs less than the jump to any.
            command.order == Order::damage ? take_hit(scene, slot, command) : obey(scene, slot, command);
        }
    }
    worker.queue.clear();
}

}  // namespace mobwright::rules
