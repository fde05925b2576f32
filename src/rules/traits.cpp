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
bool has_phrase(const Scene& scene, const Frame& frame, Name phrase) {
    return std::ranges::any_of(scene.worker[frame.arguments],
                               [&](const record::Var& each) { return each.value.name() == phrase; });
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

MOBWRIGHT_APART bool run_borne_hooks(const Scene& scene, Frame& frame, Hook hook, Name key) {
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

MOBWRIGHT_APART bool run_hook_scripts(const Scene& scene, Frame& frame, std::span<const content::HookScript> scripts,
                                      Name key) {
    content::ScriptId last;
    for (const content::HookScript& each : scripts) {
        // Speech may hold several of one script's phrases.
        if (each.hook == Hook::chat ? each.script == last || !has_phrase(scene, frame, each.key) : each.key != key)
            continue;
        last = each.script;
        if (!run_hook_script(scene, frame, each.script)) return false;
    }
    return true;
}

bool run_all_hooks(const Scene& scene, Frame& frame, Hook hook, Name key) {
    return run_hooks_here(scene, frame, hook, key);
}

}  // namespace mobwright::rules
