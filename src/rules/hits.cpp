#include "rules/hits.hpp"

#include <algorithm>

#include "rules/sleep.hpp"
#include "rules/stats.hpp"
#include "rules/traits.hpp"

namespace mobwright::rules {
namespace {

Name name_of(const Scene& scene, EffectId effect) { return effect ? scene.game[effect].name : Name{}; }

}  // namespace

Origin origin_of(const Scene& scene, Ref blamed) { return origin_in(scene, blamed, scene.actors.find(blamed)); }

void capture(const Scene& scene, const Frame& frame, const Origin& origin, std::span<const content::Capture> captures) {
    for (const content::Capture& each : captures) {
        Word value;
        if (origin.values == Origin::Values::of_effect) {
            value = sim::effect_var(scene, frame, each.into);
        } else if (origin.values == Origin::Values::of_missile) {
            value = scene.var(frame.slot, each.into);
        } else if (origin.slot != no_slot) {
            value = each.stat ? scene.stat(origin.slot, each.stat) : scene.var(origin.slot, each.var);
        }
        if (value != Word{}) scene.worker.values.push_back({each.into, 0, scene.game[each.into].type, value});
    }
}

void prepare_effect(const Scene& scene, const Frame& frame, const Origin& origin, sim::Command& command,
                    std::size_t first_value) {
    capture(scene, frame, origin, scene.game[command.effect].captures);
    const Culprits& culprits = origin.culprits;
    if (culprits.credit != culprits.blame)
        scene.worker.values.push_back({content::vars::credit, 0, Scalar::actor, culprits.credit});
    command.values = scene.worker.values_from(first_value);
    command.from = culprits.blame;
}

Refusal take_hit(const Scene& scene, Slot slot, const sim::Command& hit) {
    if (!is_mortal(scene, slot)) {
        return refuse(scene, slot, scene.core(slot).status == Status::down ? Refusal::down : Refusal::inert, {},
                      hit.from);
    }
    if (!hit.effect && scene.core(slot).asleep()) wake(scene, slot);
    Frame frame{.slot = slot,
                .other = hit.from,
                .amount = hit.amount,
                .cause = hit.cause,
                .arguments = hit.values,
                .reaction = hit.reaction ? sim::Reaction::spent : sim::Reaction::reacting};
    const bool lands = run_hooks(scene, frame, Hook::before_hurt);
    if (lands) {
        const Number before = scene.core(slot).vital;
        set_vital(scene, slot, before - std::max(Number(), std::min(frame.amount, before)));
        frame.amount = before - scene.core(slot).vital;
        scene.report(EventType::damaged, slot, name_of(scene, hit.effect), hit.from, frame.amount);
        run_hooks(scene, frame, Hook::hurt);
    } else {
        refuse(scene, slot, Refusal::cancelled, name_of(scene, hit.effect), hit.from);
    }
    const Ref victim = scene.ref(slot);
    settle(scene, slot, {hit.from, hit.third, hit.effect, Cause::of(hit.cause)});
    if (!lands) return Refusal::cancelled;
    if (sim::Command* receipt = send_hook(scene, Hook::dealt, hit.from, victim)) {
        receipt->amount = frame.amount;
        receipt->cause = hit.cause;
        receipt->reaction = hit.reaction;
    }
    return Refusal::none;
}

Refusal take_healing(const Scene& scene, Slot slot, const sim::Command& command) {
    if (scene.core(slot).status == Status::inert) return refuse(scene, slot, Refusal::inert, {}, command.from);
    Frame frame{.slot = slot, .other = command.from, .amount = command.amount};
    if (!run_hooks(scene, frame, Hook::before_heal))
        return refuse(scene, slot, Refusal::cancelled, name_of(scene, command.effect), command.from);
    const Number before = scene.core(slot).vital;
    set_vital(scene, slot, before + std::max(Number(), frame.amount));
    const Number gained = scene.core(slot).vital - before;
    if (gained > 0) scene.report(EventType::healed, slot, name_of(scene, command.effect), command.from, gained);
    return Refusal::none;
}

}  // namespace mobwright::rules
