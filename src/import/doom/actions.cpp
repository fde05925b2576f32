#include "import/doom/actions.hpp"

#include <string_view>

namespace mobwright::import::doom {
namespace {

// The engine names these by number, whatever a patch has made of them.
constexpr std::int32_t player_thing = 1;
constexpr std::int32_t rocket_thing = 34;
constexpr std::int32_t puff_thing = 38;
constexpr std::int32_t blood_thing = 39;
constexpr std::int32_t chaingun_state = 52;
constexpr std::int32_t heal_state = 266;
constexpr std::int32_t crushed_state = 895;

Step always(Place to) { return {.goes_on = false, .jumps = {to}}; }

Step by_chance(Place to, std::int32_t in_256) {
    if (in_256 >= 256) return always(to);
    return in_256 > 0 ? Step{.jumps = {to}} : Step{};
}

Step chase(const Thing& thing, Target target) {
    if (target == Target::none) return always({thing.spawn.state});
    if (target == Target::in_reach && thing.melee.state != 0) return always({thing.melee.state});
    if (target != Target::hidden && thing.missile.state != 0) return {.impulses = {{thing.missile.state}}};
    return {};
}

Step conditional_jump(const State& state, Target target) {
    const std::string_view action = state.action;
    if (action == "JumpIfFlagsSet" && state.args[1] == 0 && state.args[2] == 0) return always({state.args[0]});
    const bool unseen = target == Target::none || target == Target::hidden;
    if ((action == "JumpIfTargetInSight" && unseen) || (action == "JumpIfTargetCloser" && target == Target::none)) {
        return {.may_stop = true};
    }
    return {.jumps = {{state.args[0]}}};
}

std::vector<Place> states_when_hurt(const Thing& thing) {
    std::vector<Place> places{
        {thing.see.state}, {thing.death.state}, {thing.gib.state}, {thing.raise.state}, {crushed_state}};
    if (thing.pain_chance > 0) places.push_back({thing.pain.state});
    return places;
}

/// Sets the state of one of a weapon's steppers, from either.
Step send(Place from, Place to) { return from.flash == to.flash ? always(to) : Step{.calls = {to}}; }

Step stop() { return {.goes_on = false, .may_stop = true}; }

Step ready_or_refire(const Weapon& weapon, Place place, bool ready, Holder holder) {
    if (holder == Holder::spending) return stop();
    const bool put_away = ready && (holder == Holder::switching || holder == Holder::dead);
    if (put_away || holder == Holder::out_of_ammo) return send(place, {weapon.down.state});
    if (holder != Holder::firing) return {};
    // Such a weapon fires once for each press.
    if (ready && (weapon.flags & no_autofire_flag) != 0) return {.later = {{weapon.attack.state}}};
    return send(place, {weapon.attack.state});
}

Step fire(const Weapon& weapon, Place place, const State& state, Holder holder) {
    const std::string_view action = state.action;
    const bool spends =
        weapon.ammo != no_ammo && (weapon.ammo_per_shot != 0 || (action == "ConsumeAmmo" && state.args[0] > 0));
    if (spends && holder != Holder::spending && holder != Holder::out_of_ammo) return stop();
    const auto flash = [&](std::int64_t offset) {
        return Place{static_cast<std::int32_t>(weapon.flash.state + offset), true};
    };
    if (action == "FireCGun") {
        // It alone does nothing without ammunition, so its flash cannot recur for ever.
        const Place to = flash(std::int64_t{place.state} - chaingun_state);
        return spends ? Step{.later = {to}} : send(place, to);
    }
    if (action == "FirePlasma") {
        if (place.flash) return {.goes_on = false, .jumps = {flash(0), flash(1)}};
        return {.impulses = {flash(0), flash(1)}};
    }
    if (action == "FirePistol" || action.starts_with("FireShotgun")) return send(place, flash(0));
    return {};
}

Step check_ammo(Place place, Place to, Holder holder) {
    if (holder == Holder::spending) return stop();
    return holder == Holder::out_of_ammo ? send(place, to) : Step{.may_stop = true};
}

Step refire_to(Place place, const State& state, Holder holder) {
    const bool checks = state.args[1] == 0;
    if (holder == Holder::spending && checks) return stop();
    const bool jumps = holder == Holder::firing || (!checks && holder == Holder::spending);
    return jumps ? always({state.args[0], place.flash}) : Step{};
}

}  // namespace

Step step_of(const Thing& thing, const State& state, Target target) {
    const std::string_view action = state.action;
    if (action == "Look") {
        if (target == Target::in_reach) return always({thing.see.state});
        return target == Target::none ? Step{} : Step{.impulses = {{thing.see.state}}};
    }
    if (action == "Chase") return chase(thing, target);
    if (action == "VileChase" || action == "HealChase") {
        Step step = chase(thing, target);
        step.impulses.push_back({action == "VileChase" ? heal_state : state.args[0]});
        return step;
    }
    if (action == "CPosRefire" || action == "SpidRefire") {
        // A target in sight may yet be shot dead.
        if (target == Target::in_sight || target == Target::in_reach) return {.may_stop = true};
        return {.jumps = {{thing.see.state}}};
    }
    if (action == "RandomJump") return by_chance({state.misc1}, state.misc2);
    if (action.starts_with("JumpIf")) return conditional_jump(state, target);
    if (action == "SkullAttack") return {.later = {{thing.spawn.state}}};
    if (action == "AddFlags" && (state.args[0] & shootable_flag) != 0) return {.later = states_when_hurt(thing)};
    const bool hurts_itself =
        action == "Die" || action == "Explode" || action == "Detonate" || action == "RadiusDamage";
    return {.may_stop = hurts_itself && (thing.flags & shootable_flag) != 0};
}

Step step_of(const Weapon& weapon, Place place, const State& state, Holder holder) {
    const std::string_view action = state.action;
    if (action == "WeaponReady" || action == "ReFire")
        return ready_or_refire(weapon, place, action != "ReFire", holder);
    // A weapon comes up from the bottom, where Lower brings it up again.
    if (action == "Lower" && place == Place{weapon.up.state} && holder != Holder::dead) return always(place);
    // Each call moves the weapon, so a ring of these ends. But a dead player's weapon stays at the bottom.
    if (action == "Lower") return holder == Holder::dead ? Step{} : stop();
    if (action == "Raise") {
        Step step = send(place, {weapon.ready.state});
        if (state.tics >= 0) step.later = {{state.next, place.flash}};
        return step;
    }
    if (action == "GunFlash") return send(place, {weapon.flash.state, true});
    if (action == "GunFlashTo") return send(place, {state.args[0], true});
    if (action == "WeaponJump") return by_chance({state.args[0], place.flash}, state.args[1]);
    if (action == "RandomJump") return by_chance({state.misc1, place.flash}, state.misc2);
    if (action == "RefireTo") return refire_to(place, state, holder);
    if (action == "ConsumeAmmo" || (action.starts_with("Fire") && action != "Fire" && action != "FireCrackle")) {
        return fire(weapon, place, state, holder);
    }
    if (weapon.ammo == no_ammo) return {};
    if (action == "CheckReload") return check_ammo(place, {weapon.down.state}, holder);
    if (action == "CheckAmmo") return check_ammo(place, {state.args[0], place.flash}, holder);
    return {};
}

std::vector<Place> starts_of(const Thing& thing, std::int32_t number, const Tables& tables) {
    std::vector<Place> places = (thing.flags & shootable_flag) != 0 ? states_when_hurt(thing) : std::vector<Place>{};
    const bool missile = (thing.flags & missile_flag) != 0;
    // Spawning runs no action. A first state of 0 tics sticks, except where the engine makes it last at least 1.
    if (const auto first = tables.states.find(thing.spawn.state); first != tables.states.end()) {
        if (first->second.tics > 0 || missile || number == puff_thing || number == blood_thing) {
            places.push_back({first->second.next});
        }
    }
    places.push_back({thing.death.state});
    if (number == player_thing) places.insert(places.end(), {{149}, {150}, {154}, {155}});  // Stand, run and attack.
    if (number == rocket_thing) places.push_back({799});                                    // The boss's explosions.
    if (number == puff_thing) places.push_back({95});                                       // That of a punch.
    if (number == blood_thing) places.insert(places.end(), {{91}, {92}});                   // Those of light wounds.
    return places;
}

std::vector<Place> starts_of(const Weapon& weapon) { return {{weapon.up.state}, {weapon.down.state}}; }

}  // namespace mobwright::import::doom
