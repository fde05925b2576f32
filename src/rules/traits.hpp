// What an actor has from its kind, its worn items and its effects together: tags, immunities and hooks.
#pragma once

#include <span>
#include <utility>

#include "rules/refusal.hpp"
#include "sim/interpreter.hpp"

namespace mobwright::rules {

using content::Hook;
using sim::Frame;

template <class Test>
bool any_traits(const Scene& scene, Slot slot, Test test) {
    if (test(scene.kind(slot).traits)) return true;
    for (const record::Stack& stack : scene.detail(slot).items) {
        if (stack.worn && test(scene.game[stack.item].traits)) return true;
    }
    for (const record::Effect& effect : scene.actors.effects(slot)) {
        if (test(scene.game[effect.name].traits)) return true;
    }
    return false;
}

/// A tag, a kind, an ancestor or a status.
inline bool has_tag(const Scene& scene, Slot slot, Name tag) {
    if (tag <= content::words::dead) return tag && static_cast<std::uint32_t>(scene.core(slot).status) == tag.index;
    return any_traits(scene, slot, [&](const content::Traits& traits) { return content::has(traits.tags, tag); });
}

inline bool in_use(const Scene& scene, Hook hook) { return (scene.game.hook_bits & content::bit_of(hook)) != 0; }

MOBWRIGHT_INLINE bool hooks_into(const Scene& scene, Slot slot, Hook hook) {
    return in_use(scene, hook) &&
           any_traits(scene, slot, [&](const content::Traits& traits) { return traits.hooks_into(hook); });
}

/// It is false if the script cancelled.
MOBWRIGHT_INLINE bool run_hook_script(const Scene& scene, Frame& frame, content::ScriptId script) {
    const record::Serial outer = std::exchange(scene.worker.acting, frame.serial);
    const sim::Ending ending = sim::run(scene, frame, script).ending;
    scene.worker.acting = outer;
    return ending != sim::Ending::cancelled;
}

bool run_hook_scripts(const Scene& scene, Frame& frame, std::span<const content::HookScript> scripts, Name key);

/// Runs one definition's hooks. It is false if one cancelled.
MOBWRIGHT_INLINE bool run_hooks_of(const Scene& scene, Frame& frame, const content::Traits& traits, Hook hook,
                                   Name key = {}) {
    const std::span<const content::HookScript> scripts = traits.scripts_of(hook);
    if (scripts.size() == 1 && hook != Hook::chat) [[likely]]
        return scripts.front().key != key || run_hook_script(scene, frame, scripts.front().script);
    return scripts.empty() || run_hook_scripts(scene, frame, scripts, key);
}

bool run_borne_hooks(const Scene& scene, Frame& frame, Hook hook, Name key);

/// run_hooks, with no call, for the few places that are run the most.
MOBWRIGHT_INLINE bool run_hooks_here(const Scene& scene, Frame& frame, Hook hook, Name key) {
    if (!run_hooks_of(scene, frame, scene.kind(frame.slot).traits, hook, key)) return false;
    return (scene.game.borne_hook_bits & content::bit_of(hook)) == 0 || run_borne_hooks(scene, frame, hook, key);
}

bool run_all_hooks(const Scene& scene, Frame& frame, Hook hook, Name key);

/// Runs the kind's hooks, then the worn items', then the effects'. It is false if one cancelled.
/// The caller settles the actor afterwards.
inline bool run_hooks(const Scene& scene, Frame& frame, Hook hook, Name key = {}) {
    return !in_use(scene, hook) || run_all_hooks(scene, frame, hook, key);
}

inline void run_hooks(const Scene& scene, Slot slot, Hook hook, Ref other = {}) {
    Frame frame{.slot = slot, .other = other};
    run_hooks(scene, frame, hook);
}

/// Queues a hook for another actor, unless no definition has one.
MOBWRIGHT_INLINE sim::Command* send_hook(const Scene& scene, Hook hook, Ref to, Ref from) {
    if (!to || !in_use(scene, hook)) return nullptr;
    sim::Command& command = scene.worker.send(sim::Order::hook, to, from);
    command.hook = hook;
    return &command;
}

}  // namespace mobwright::rules
