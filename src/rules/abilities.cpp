#include "rules/abilities.hpp"

#include <algorithm>

#include "rules/items.hpp"
#include "rules/stats.hpp"
#include "rules/traits.hpp"
#include "rules/walking.hpp"
#include "sim/schedule.hpp"

namespace mobwright::rules {
namespace {

using content::Ability;

Frame frame_of(Slot slot, const Aim& aim) {
    return {.slot = slot, .other = aim.other, .aim = aim.at ? &*aim.at : nullptr};
}

record::Cast cast_of(Name what, const Aim& aim) {
    return {.what = what, .at_a_place = aim.at.has_value(), .target = aim.other, .aim = aim.at.value_or(Point{})};
}

Number number_of(const Scene& scene, Slot slot, const Aim& aim, const content::Formula& formula) {
    Frame frame = frame_of(slot, aim);
    return sim::evaluate(scene, frame, formula).number();
}

/// What must hold for as long as a channel lasts.
Refusal obstacle_to_aim(const Scene& scene, Slot slot, const Ability& ability, const Aim& aim) {
    const Slot target = scene.actors.find(aim.other);
    if (target == no_slot && aim.other) return Refusal::gone;
    if (ability.range.given) {
        if (target == no_slot && !aim.at) return Refusal::no_target;
        const space::Box goal = aim.at ? space::Box{*aim.at} : scene.box(target);
        if (space::gap(scene.box(slot), goal) > number_of(scene, slot, aim, ability.range)) return Refusal::range;
    }
    Frame frame = frame_of(slot, aim);
    return ability.needs && !sim::run(scene, frame, ability.needs).value->flag() ? Refusal::needs : Refusal::none;
}

Refusal obstacle_to_pay(const Scene& scene, Slot slot, const Ability& ability, const Aim& aim) {
    if (ability.item && carried(scene, slot, ability.item) == 0) return Refusal::lacks;
    for (const content::Cost& cost : ability.costs) {
        if (scene.var(slot, cost.var).number() < number_of(scene, slot, aim, cost.amount)) return Refusal::cost;
    }
    return Refusal::none;
}

void start_cooldown(const Scene& scene, Slot slot, const Ability& ability, const Aim& aim) {
    const Number duration = number_of(scene, slot, aim, ability.cooldown);
    if (duration <= 0) return;
    const Tick ticks = content::whole_ticks(duration);
    const Tick spare = std::clamp<Tick>(base::floor_whole(number_of(scene, slot, aim, ability.charges)) - 1, 0, 1000);
    std::vector<record::Cooldown>& cooldowns = scene.edit(slot).cooldowns;
    std::erase_if(cooldowns, [&](const record::Cooldown& each) { return each.full.tick <= scene.now; });
    auto cooldown = std::ranges::find(cooldowns, ability.cooldown_name(), &record::Cooldown::name);
    if (cooldown == cooldowns.end())
        cooldown = cooldowns.insert(cooldown, {.name = ability.cooldown_name(), .full = {scene.now}});
    cooldown->full.tick = std::min(cooldown->full.tick + ticks, scene.now + content::longest_wait);
    cooldown->ready.tick = std::max(scene.now, cooldown->full.tick - spare * ticks);
}

void start_cast(const Scene& scene, Slot slot, const record::Cast& cast, Tick ticks) {
    stop_walking(scene, slot);
    record::Cast& own = scene.edit(slot).cast;
    own = cast;
    sim::set_deadline(scene, slot, own.due, ticks, scene.core(slot).asleep());
}

/// Waits for the channel's next beat, if there is time left for one.
void channel_on(const Scene& scene, Slot slot, const Ability& ability, const Aim& aim, Tick left) {
    const Tick beat = content::whole_ticks(number_of(scene, slot, aim, ability.channel_every));
    if (beat > left) return;
    record::Cast channel = cast_of(ability.name, aim);
    channel.channelling = true;
    channel.channel_left = left - beat;
    start_cast(scene, slot, channel, beat);
}

void run_ability(const Scene& scene, Slot slot, const Ability& ability, const Aim& aim) {
    scene.report(EventType::used, slot, ability.name, aim.other);
    Frame frame = frame_of(slot, aim);
    if (ability.script) sim::run(scene, frame, ability.script);
}

void perform(const Scene& scene, Slot slot, const Ability& ability, const Aim& aim) {
    for (const content::Cost& cost : ability.costs) {
        const Number price = number_of(scene, slot, aim, cost.amount);
        write_var(scene, slot, cost.var, scene.var(slot, cost.var).number() - price);
    }
    if (ability.cooldown.given) start_cooldown(scene, slot, ability, aim);
    if (ability.item && take_out(scene, slot, ability.item, 1)) scene.worker.mint(ability.item, -1);
    if (ability.channel_for.given)
        channel_on(scene, slot, ability, aim, content::whole_ticks(number_of(scene, slot, aim, ability.channel_for)));
    run_ability(scene, slot, ability, aim);
}

}  // namespace

Tick cooling_left(const Scene& scene, Slot slot, const Ability& ability) {
    for (const record::Cooldown& cooldown : scene.detail(slot).cooldowns) {
        if (cooldown.name == ability.cooldown_name()) return std::max<Tick>(0, cooldown.ready.tick - scene.now);
    }
    return 0;
}

Refusal obstacle_to_use(const Scene& scene, Slot slot, const Ability& ability, const Aim& aim) {
    if (const Refusal why = incapacity(scene, slot); why != Refusal::none) return why;
    if (!ability.item && !content::has(scene.kind(slot).abilities, ability.name)) return Refusal::lacks;
    if (ability.item && !ability.script) return Refusal::unusable;
    if (scene.detail(slot).cast.what) return Refusal::casting;
    if (cooling_left(scene, slot, ability) > 0) return Refusal::cooldown;
    const Refusal why = obstacle_to_pay(scene, slot, ability, aim);
    return why != Refusal::none ? why : obstacle_to_aim(scene, slot, ability, aim);
}

Refusal use(const Scene& scene, Slot slot, Name what, const Aim& aim) {
    const Ability& ability = scene.game[scene.game[what].ability];
    Refusal refusal = obstacle_to_use(scene, slot, ability, aim);
    if (refusal == Refusal::none && hooks_into(scene, slot, Hook::before_use)) {
        Frame frame = frame_of(slot, aim);
        frame.cause = what;
        refusal = !run_hooks(scene, frame, Hook::before_use) ? Refusal::cancelled
                  : scene.detail(slot).cast.what             ? Refusal::casting
                                                             : obstacle_to_pay(scene, slot, ability, aim);
    }
    if (refusal != Refusal::none) return refuse(scene, slot, refusal, what, aim.other);
    if (const Number delay = number_of(scene, slot, aim, ability.cast); delay > 0) {
        start_cast(scene, slot, cast_of(what, aim), content::whole_ticks(delay));
        scene.report(EventType::cast_started, slot, what, aim.other, content::whole_ticks(delay));
    } else {
        perform(scene, slot, ability, aim);
    }
    return Refusal::none;
}

void continue_cast(const Scene& scene, Slot slot) {
    const record::Cast cast = scene.detail(slot).cast;
    const Ability& ability = scene.game[scene.game[cast.what].ability];
    const Aim aim{cast.target, cast.at_a_place ? std::optional(cast.aim) : std::nullopt};
    Refusal refusal = cast.channelling ? Refusal::none : obstacle_to_pay(scene, slot, ability, aim);
    if (refusal == Refusal::none) refusal = obstacle_to_aim(scene, slot, ability, aim);
    if (refuse(scene, slot, refusal, cast.what, cast.target) != Refusal::none) return stop_cast(scene, slot);
    scene.edit(slot).cast = {};
    if (!cast.channelling) return perform(scene, slot, ability, aim);
    channel_on(scene, slot, ability, aim, cast.channel_left);
    run_ability(scene, slot, ability, aim);
}

void stop_cast(const Scene& scene, Slot slot) {
    if (!scene.detail(slot).cast.what) return;
    scene.report(EventType::cast_stopped, slot, scene.detail(slot).cast.what);
    scene.edit(slot).cast = {};
}

}  // namespace mobwright::rules
