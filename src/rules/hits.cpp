#include "rules/hits.hpp"

#include <algorithm>
#include <optional>

#include "rules/sleep.hpp"
#include "rules/stats.hpp"
#include "rules/traits.hpp"

namespace mobwright::rules {
namespace {

Name name_of(const Scene& scene, EffectId effect) { return effect ? scene.game[effect].name : Name{}; }

Origin origin_in(const Scene& scene, Ref blamed, Slot slot) {
    const Ref credit = slot == no_slot ? Ref{} : scene.detail(slot).credit;
    return {{blamed, credit ? credit : blamed}, Origin::Values::live, slot};
}

/// Runs the victim's hooks. It gives the amount as they have left it, or nothing if one cancelled.
MOBWRIGHT_APART std::optional<Number> react(const Scene& scene, Slot slot, const sim::Command& hit, Hook hook,
                                            Number amount) {
    Frame frame{.slot = slot,
                .other = hit.from,
                .amount = amount,
                .cause = hit.cause,
                .arguments = hit.values,
                .reaction = hit.reaction ? sim::Reaction::spent : sim::Reaction::reacting};
    return run_all_hooks(scene, frame, hook, {}) ? std::optional(frame.amount) : std::nullopt;
}

MOBWRIGHT_INLINE void settle_after(const Scene& scene, Slot slot, const sim::Command& hit) {
    settle(scene, slot, [&] { return Culprits{hit.from, hit.third, hit.effect, Cause::of(hit.cause)}; });
}

MOBWRIGHT_APART Refusal fend_off(const Scene& scene, Slot slot, const sim::Command& hit) {
    refuse(scene, slot, Refusal::cancelled, name_of(scene, hit.effect), hit.from);
    settle_after(scene, slot, hit);
    return Refusal::cancelled;
}

/// Gives how much was lost.
MOBWRIGHT_INLINE Number lose_vital(const Scene& scene, Slot slot, Number amount) {
    const Number before = scene.core(slot).vital;
    const Number taken = amount < 0 || before < 0 ? 0 : amount < before ? amount : before;
    set_vital(scene, slot, base::exactly(before.millionths() - taken.millionths()));
    return before - scene.core(slot).vital;
}

}  // namespace

Origin origin_of(const Scene& scene, Ref blamed) { return origin_in(scene, blamed, scene.actors.find(blamed)); }

Origin origin_of(const Scene& scene, const Frame& frame, Ref blamed) {
    if (!blamed) return {};
    if (blamed == scene.ref(frame.slot)) return origin_in(scene, blamed, frame.slot);
    if (frame.effect && blamed == frame.source) {
        const Ref credit = sim::effect_var(scene, frame, content::vars::credit).ref();
        return {{blamed, credit ? credit : blamed}, Origin::Values::of_effect};
    }
    const record::Detail& detail = scene.detail(frame.slot);
    return blamed == detail.blame ? Origin{{blamed, detail.credit}, Origin::Values::of_missile}
                                  : origin_of(scene, blamed);
}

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

MOBWRIGHT_APART void attribute_hit(const Scene& scene, const Frame& frame, const Origin& origin,
                                   sim::Command& command) {
    const std::size_t first = scene.worker.values.size();
    capture(scene, frame, origin, scene.game.hit_captures);
    command.values = scene.worker.values_from(first);
    command.from = origin.culprits.blame;
    command.third = origin.culprits.credit;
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
    Number amount = hit.amount;
    if (in_use(scene, Hook::before_hurt)) {
        const std::optional<Number> left = react(scene, slot, hit, Hook::before_hurt, amount);
        if (!left) return fend_off(scene, slot, hit);
        amount = *left;
    }
    const Number lost = lose_vital(scene, slot, amount);
    scene.report(EventType::damaged, slot, name_of(scene, hit.effect), hit.from, lost);
    if (in_use(scene, Hook::hurt)) react(scene, slot, hit, Hook::hurt, lost);
    const Ref victim = scene.ref(slot);
    settle_after(scene, slot, hit);
    if (sim::Command* receipt = send_hook(scene, Hook::dealt, hit.from, victim)) {
        receipt->amount = lost;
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
