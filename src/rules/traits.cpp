#include "rules/traits.hpp"

#include <algorithm>
#include <utility>

#include "rules/effects.hpp"

namespace mobwright::rules {
namespace {

static_assert(static_cast<unsigned>(Status::alive) == content::words::alive.index &&
              static_cast<unsigned>(Status::down) == content::words::down.index &&
              static_cast<unsigned>(Status::dead) == content::words::dead.index);

/// Speech arrives as the phrases that it holds.
bool answers(const Scene& scene, const Frame& frame, const content::HookScript& hook, Name key) {
    if (hook.hook != Hook::chat) return hook.key == key;
    return std::ranges::any_of(scene.worker[frame.arguments],
                               [&](const record::Var& phrase) { return phrase.value.name() == hook.key; });
}

bool run_item_hooks(const Scene& scene, Frame& frame, ItemId item, Hook hook, Name key) {
    const auto worn = [&](const record::Stack& stack) { return stack.item == item && stack.worn; };
    return std::ranges::none_of(scene.detail(frame.slot).items, worn) ||
           run_hooks_of(scene, frame, scene.game[item].traits, hook, key);
}

bool run_effect_hooks(const Scene& scene, Frame& frame, record::Serial serial, Hook hook, Name key) {
    const record::Effect* effect = find_effect(scene, frame.slot, serial);
    if (effect == nullptr) return true;
    Frame inner = frame;
    inner.effect = effect->name;
    inner.serial = serial;
    inner.source = effect->source;
    const bool goes_on = run_hooks_of(scene, inner, scene.game[effect->name].traits, hook, key);
    frame.amount = inner.amount;
    if (inner.effect_spent) end_effect(scene, frame.slot, serial);
    return goes_on;
}

}  // namespace

bool run_hooks_of(const Scene& scene, Frame& frame, const content::Traits& traits, Hook hook, Name key) {
    if (!traits.hooks_into(hook)) return true;
    content::ScriptId last;
    for (const content::HookScript& each : traits.hooks) {
        if (each.hook != hook || each.script == last || !answers(scene, frame, each, key)) continue;
        last = each.script;
        const record::Serial outer = std::exchange(scene.worker.acting, frame.serial);
        const sim::Ending ending = sim::run(scene, frame, each.script).ending;
        scene.worker.acting = outer;
        if (ending == sim::Ending::cancelled) return false;
    }
    return true;
}

bool run_all_hooks(const Scene& scene, Frame& frame, Hook hook, Name key) {
    if (!run_hooks_of(scene, frame, scene.kind(frame.slot).traits, hook, key)) return false;
    // A hook may take off an item or end an effect, so the bearers are listed first, and each is looked for again.
    std::vector<std::uint16_t>& bearers = scene.worker.bearers;
    const std::size_t first = bearers.size();
    for (const record::Stack& stack : scene.detail(frame.slot).items) {
        if (stack.worn && scene.game[stack.item].traits.hooks_into(hook)) bearers.push_back(stack.item.index);
    }
    const std::size_t first_effect = bearers.size();
    for (const record::Effect& effect : scene.actors.effects(frame.slot)) {
        if (scene.game[effect.name].traits.hooks_into(hook)) bearers.push_back(effect.serial);
    }
    bool goes_on = true;
    for (std::size_t at = first; goes_on && at < bearers.size(); ++at) {
        goes_on = at < first_effect ? run_item_hooks(scene, frame, {bearers[at]}, hook, key)
                                    : run_effect_hooks(scene, frame, bearers[at], hook, key);
    }
    bearers.resize(first);
    return goes_on;
}

sim::Command* send_hook(const Scene& scene, Hook hook, Ref to, Ref from) {
    if (!to || !in_use(scene, hook)) return nullptr;
    sim::Command& command = scene.worker.send(sim::Order::hook, to, from);
    command.hook = hook;
    return &command;
}

}  // namespace mobwright::rules
