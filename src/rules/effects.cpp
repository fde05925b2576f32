#include "rules/effects.hpp"

#include <algorithm>

#include "rules/effect_ticks.hpp"
#include "rules/states.hpp"
#include "rules/stats.hpp"
#include "rules/traits.hpp"
#include "sim/schedule.hpp"

namespace mobwright::rules {
namespace {

using content::Stacking;
using record::Deadline;
using record::Serial;

/// Whether anything but the effect itself depends on its being there.
bool is_felt(const content::Traits& traits) {
    return !traits.modifiers.empty() || !traits.tags.empty() || traits.hooks_into(Hook::touch) ||
           traits.hooks_into(Hook::chat);
}

Deadline time_limit(Number duration) {
    return duration == base::largest ? Deadline() : Deadline::paused_with(content::whole_ticks(duration));
}

/// Its deadlines are paused until now.
void activate(const Scene& scene, Slot slot, const record::Queued& waiting) {
    const content::Effect& definition = scene.game[waiting.effect.name];
    record::Effect& effect = scene.actors.add(slot, waiting.effect);
    if (is_felt(definition.traits)) refresh(scene, slot);
    if (definition.controls) halt(scene, slot);
    Frame frame = own_frame(slot, effect);
    if (!waiting.started) set_next_tick(scene, slot, frame, effect, definition);
    if (!pauses(scene, slot, definition)) {
        sim::resume(scene, slot, effect.due);
        sim::resume(scene, slot, effect.ends);
    }
    if (waiting.started) return;
    run_hooks_of(scene, frame, definition.traits, Hook::start);
    if (frame.effect_spent) end_effect(scene, slot, frame.serial);
}

void unlist(const Scene& scene, Slot slot, Serial serial) {
    scene.actors.erase_if<record::Effect>(slot, [=](const record::Effect& each) { return each.serial == serial; });
}

record::Effect* first_of(const Scene& scene, Slot slot, EffectId name) {
    for (record::Effect& effect : scene.actors.effects(slot)) {
        if (effect.name == name) return &effect;
    }
    return nullptr;
}

Number merit(const Scene& scene, Slot slot, const record::Effect& effect) {
    const VarId best = scene.game[effect.name].best;
    return best ? sim::effect_var(scene, own_frame(slot, effect), best).number() : Number();
}

/// Lets the best of a queue run. Among equals that is the one already running, and then the oldest.
void advance_queue(const Scene& scene, Slot slot, EffectId name) {
    if (scene.detail(slot).queued.empty()) return;
    std::vector<record::Queued>& queue = scene.edit(slot).queued;
    auto best = queue.end();
    for (auto each = queue.begin(); each != queue.end(); ++each) {
        if (each->effect.name == name &&
            (best == queue.end() || merit(scene, slot, each->effect) > merit(scene, slot, best->effect)))
            best = each;
    }
    record::Effect* running = first_of(scene, slot, name);
    if (best == queue.end() || (running != nullptr && merit(scene, slot, *running) >= merit(scene, slot, best->effect)))
        return;
    const record::Queued next = *best;
    queue.erase(best);
    if (running != nullptr) {
        running->due.pause(scene.now);
        running->ends.pause(scene.now);
        queue.insert(queue.begin(), {*running, true});
        unlist(scene, slot, queue.front().effect.serial);
    }
    activate(scene, slot, next);
}

std::size_t count_of(const Scene& scene, Slot slot, EffectId name) {
    std::size_t count = 0;
    for (const record::Effect& effect : scene.actors.effects(slot)) count += effect.name == name ? 1U : 0U;
    for (const record::Queued& queued : scene.detail(slot).queued) count += queued.effect.name == name ? 1U : 0U;
    return count;
}

Refusal obstacle_to(const Scene& scene, Slot slot, EffectId name) {
    const content::Effect& definition = scene.game[name];
    const bool immune = any_traits(scene, slot, [&](const content::Traits& traits) {
        return std::ranges::any_of(traits.immune, [&](Name word) { return definition.is(word); });
    });
    if (immune) return Refusal::immune;
    const std::size_t limit = definition.stacking == Stacking::refresh  ? SIZE_MAX
                              : definition.stacking == Stacking::ignore ? 1
                                                                        : definition.limit;
    return count_of(scene, slot, name) >= limit ? Refusal::full : Refusal::none;
}

void renew(const Scene& scene, Slot slot, record::Effect& effect, const sim::Command& command, Number duration) {
    const content::Effect& definition = scene.game[effect.name];
    effect.source = command.from;
    effect.ends = time_limit(duration);
    if (!pauses(scene, slot, definition)) sim::resume(scene, slot, effect.ends);
    store_values(scene, slot, effect.serial, scene.worker[command.values]);
    if (!definition.traits.modifiers.empty()) refresh(scene, slot);
}

}  // namespace

Refusal apply_effect(const Scene& scene, Slot slot, const sim::Command& command) {
    const content::Effect& definition = scene.game[command.effect];
    const auto refused = [&](Refusal why) { return refuse(scene, slot, why, definition.name, command.from); };
    if (const Refusal why = obstacle_to(scene, slot, command.effect); why != Refusal::none) return refused(why);

    Frame asking{.slot = slot, .effect = command.effect, .arguments = command.values, .source = command.from};
    const Number wanted = command.amount != 0      ? command.amount
                          : definition.lasts.given ? sim::evaluate(scene, asking, definition.lasts).number()
                                                   : base::largest;
    Frame frame{.slot = slot, .other = command.from, .amount = wanted, .cause = definition.name};
    if (!run_hooks(scene, frame, Hook::before_effect) || (frame.amount <= 0 && frame.amount != wanted))
        return refused(Refusal::cancelled);

    record::Effect* same = definition.stacking == Stacking::refresh ? first_of(scene, slot, command.effect) : nullptr;
    const Serial serial = same != nullptr ? same->serial : sim::claim_serial(scene, slot, definition.name);
    if (serial == 0) return refused(Refusal::full);
    scene.report(EventType::effect_applied, slot, definition.name, command.from);
    if (same != nullptr) {
        renew(scene, slot, *same, command, frame.amount);
        return Refusal::none;
    }
    store_values(scene, slot, serial, scene.worker[command.values]);
    const record::Queued fresh{
        {.ends = time_limit(frame.amount), .source = command.from, .name = command.effect, .serial = serial}};
    if (definition.stacking == Stacking::queue) {
        scene.edit(slot).queued.push_back(fresh);
        advance_queue(scene, slot, command.effect);
    } else {
        activate(scene, slot, fresh);
    }
    return Refusal::none;
}

void expire_effect(const Scene& scene, Slot slot, Serial serial) {
    // Its last tick comes first. The end is then still due, and comes back here.
    find_effect(scene, slot, serial)->due.due_by(scene.now) ? tick_effect(scene, slot, serial)
                                                            : end_effect(scene, slot, serial);
}

void end_effect(const Scene& scene, Slot slot, Serial serial) {
    const record::Effect* effect = find_effect(scene, slot, serial);
    if (effect == nullptr) return;
    Frame frame = own_frame(slot, *effect);
    const content::Effect& definition = scene.game[frame.effect];
    const bool was_in_control = definition.controls && controller_of(scene, slot) == serial;
    unlist(scene, slot, serial);
    frame.serial = 0;
    frame.arguments = release_values(scene, slot, serial);
    scene.report(EventType::effect_ended, slot, definition.name);
    if (is_felt(definition.traits)) refresh(scene, slot);
    if (was_in_control) {
        halt(scene, slot);
        if (!scene.worker.jump) scene.worker.jump = state_of(scene.detail(slot));
    }
    run_hooks_of(scene, frame, definition.traits, Hook::end);
    advance_queue(scene, slot, frame.effect);
}

void cure(const Scene& scene, Slot slot, Name effect_or_tag, Number count, Ref source) {
    const auto matches = [&](const record::Effect& effect) {
        return scene.game[effect.name].is(effect_or_tag) && (!source || effect.source == source);
    };
    // When all go, those that wait must not get a turn first.
    if (count == base::largest && !scene.detail(slot).queued.empty()) {
        for (const record::Queued& each : scene.detail(slot).queued) {
            if (!matches(each.effect)) continue;
            store_values(scene, slot, each.effect.serial, {});
            scene.report(EventType::effect_ended, slot, scene.game[each.effect.name].name);
        }
        std::erase_if(scene.edit(slot).queued, [&](const record::Queued& each) { return matches(each.effect); });
    }
    for (std::int64_t left = base::floor_whole(count); left > 0; --left) {
        Serial oldest = 0;
        for (const record::Effect& effect : scene.actors.effects(slot))
            oldest = oldest == 0 && matches(effect) ? effect.serial : oldest;
        if (oldest == 0) return;
        end_effect(scene, slot, oldest);
    }
}

unsigned reconcile_effects(const Scene& scene, Slot slot) {
    // All wait in line, the running ones first, and are then let in as their definitions now say.
    std::vector<record::Queued> all;
    for (const record::Effect& effect : scene.actors.effects(slot)) all.push_back({effect, true});
    const std::size_t running = all.size();
    all.insert(all.end(), scene.detail(slot).queued.begin(), scene.detail(slot).queued.end());
    if (all.empty()) return 0;
    scene.actors.erase_all<record::Effect>(slot);
    if (all.size() > running) scene.edit(slot).queued.clear();
    unsigned surplus = 0;
    std::vector<EffectId> waiting;
    for (std::size_t at = 0; at < all.size(); ++at) {
        record::Effect& effect = all[at].effect;
        const content::Effect& definition = scene.game[effect.name];
        record::Effect* first = first_of(scene, slot, effect.name);
        const bool single = definition.stacking <= Stacking::ignore;
        if (count_of(scene, slot, effect.name) >= (single ? 1 : definition.limit)) {
            const auto left = [&](Deadline ends) { return ends ? ends.ticks_left(scene.now) : record::last_tick; };
            if (definition.stacking == Stacking::refresh && first != nullptr && left(effect.ends) > left(first->ends))
                first->ends = effect.ends;
            store_values(scene, slot, effect.serial, {});
            ++surplus;
        } else if (definition.stacking == Stacking::queue && (first != nullptr || at >= running)) {
            effect.due.pause(scene.now);
            effect.ends.pause(scene.now);
            scene.edit(slot).queued.push_back(all[at]);
            if (first == nullptr) waiting.push_back(effect.name);
        } else {
            scene.actors.add(slot, effect);
        }
    }
    compute_stats(scene, slot);
    for (record::Effect& effect : scene.actors.effects(slot)) {
        const content::Effect& definition = scene.game[effect.name];
        Frame frame = own_frame(slot, effect);
        if (!effect.due && definition.every.given) set_next_tick(scene, slot, frame, effect, definition);
        for (Deadline* deadline : {&effect.due, &effect.ends})
            pauses(scene, slot, definition) ? deadline->pause(scene.now) : sim::resume(scene, slot, *deadline);
    }
    for (const EffectId name : waiting) advance_queue(scene, slot, name);
    return surplus;
}

void drop_effects_and_timers(const Scene& scene, Slot slot) {
    for (const record::Effect& effect : scene.actors.effects(slot))
        scene.report(EventType::effect_ended, slot, scene.game[effect.name].name);
    for (const record::Queued& each : scene.detail(slot).queued)
        scene.report(EventType::effect_ended, slot, scene.game[each.effect.name].name);
    scene.actors.erase_all<record::Effect>(slot);
    scene.actors.erase_all<record::Timer>(slot);
    if (!scene.is(slot, sim::mark::detailed)) return;
    scene.edit(slot).queued.clear();
    std::erase_if(scene.edit(slot).vars, [](const record::Var& var) { return var.owner != 0; });
}

}  // namespace mobwright::rules
