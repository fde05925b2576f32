#include "rules/intents.hpp"

#include <array>
#include <utility>

#include "rules/indexes.hpp"
#include "rules/motion.hpp"
#include "rules/traits.hpp"
#include "rules/walking.hpp"

namespace mobwright::rules {
namespace {

constexpr Number seconds_an_answer_is_fresh = base::micro(250'000);

/// Gives the intent the actor's next number.
void open_intent(const Scene& scene, Slot slot, std::uint32_t& number, IntentType type, Ref other = {}) {
    constexpr std::array<std::string_view, 5> type_words{"walk", "step", "launch", "place", "sight"};
    std::uint32_t& issued = scene.edit(slot).intents.issued;
    number = issued = std::max(issued + 1, 1U);
    scene.report(EventType::asked, slot, {}, other, number, type_words[static_cast<unsigned>(type)]);
    reindex_activity(scene, slot);
}

Point place_of(const Scene& scene, Ref whom, const Point& otherwise) {
    const Slot slot = scene.actors.find(whom);
    return slot == no_slot ? otherwise : scene.body(slot).at;
}

bool is_moot(const Scene& scene, const record::Sighting& sighting) {
    return sighting.whom && scene.actors.find(sighting.whom) == no_slot;
}

void describe_motion(const Scene& scene, Slot slot, Intent& intent) {
    const record::Body& body = scene.body(slot);
    const record::Detail& detail = scene.detail(slot);
    intent.velocity = {body.velocity_x, body.velocity_y, detail.velocity_z};
    if (body.flight == 0) {
        intent.other = detail.walk.whom.id();
        intent.goal = place_of(scene, detail.walk.whom, detail.walk.goal);
        intent.within = detail.walk.within;
        intent.diverted = detail.intents.diverted;
        return;
    }
    const Number ticks = body.flight == record::Body::endless ? 0 : body.flight;
    intent.type = IntentType::launch;
    intent.other = detail.homing.id();
    intent.goal = body.at + Point{intent.velocity.x * ticks, intent.velocity.y * ticks, intent.velocity.z * ticks};
    intent.through = detail.piercing;
    if (!scene.is(slot, sim::mark::solid)) intent.spared = (detail.blame ? detail.blame : detail.master).id();
}

void end_motion(const Scene& scene, Slot slot, bool arrived, Ref hit) {
    if (scene.body(slot).flight > 0) return land(scene, slot, hit);
    if (!arrived) refuse(scene, slot, Refusal::blocked, content::words::walk, hit);
    stop_walking(scene, slot);
}

}  // namespace

void ask_motion(const Scene& scene, Slot slot) {
    record::Detail& detail = scene.edit(slot);
    const bool flies = scene.body(slot).flight > 0;
    open_intent(scene, slot, detail.intents.motion, flies ? IntentType::launch : IntentType::walk,
                flies ? detail.homing : detail.walk.whom);
}

void ask_walk(const Scene& scene, Slot slot, const Point& velocity, bool diverted) {
    scene.body(slot).velocity_x = velocity.x;
    scene.body(slot).velocity_y = velocity.y;
    scene.edit(slot).intents.diverted = diverted;
    if (scene.detail(slot).intents.motion == 0) ask_motion(scene, slot);
}

bool ask_step(const Scene& scene, Slot slot, const Point& move, bool scripted) {
    record::Intents& intents = scene.edit(slot).intents;
    if (std::exchange(intents.balked, false) && scripted && intents.step == move) return false;
    // A step that is stopped moves nothing, but it tells what it bumped into.
    if (scripted && survey(scene, slot, move, Gait::step)) return !travel(scene, slot, move, Gait::step);
    intents.step = move;
    open_intent(scene, slot, intents.stepping, IntentType::step);
    return true;
}

void ask_placing(const Scene& scene, Slot slot) {
    record::Intents& intents = scene.edit(slot).intents;
    if (scene.core(slot).status == Status::dead) return;
    intents.stepping = 0;
    intents.sightings.clear();
    open_intent(scene, slot, intents.placing, IntentType::place);
}

std::optional<bool> ask_sight(const Scene& scene, Slot slot, const Point& at, Slot other) {
    if (other == slot || scene.core(slot).status == Status::dead) return std::nullopt;
    const record::Sighting fresh{other == no_slot ? Ref{} : scene.ref(other), other == no_slot ? at : Point{}};
    const std::vector<record::Sighting>& known = scene.detail(slot).intents.sightings;
    const auto found = std::ranges::find_if(
        known, [&](const record::Sighting& each) { return each.whom == fresh.whom && each.at == fresh.at; });
    record::Sighting last = found == known.end() ? fresh : *found;
    const Tick second = content::whole_ticks(scene.game.settings.ticks_in(1));
    const bool waits = scene.worker.patient && scene.kind(slot).vital;
    // For a script that looks only now and then, the map is a better guess than what was so long ago.
    if (!waits && last.question == 0 && scene.now - last.asked.tick > second) last.known = false;
    const Tick lasts = content::whole_ticks(scene.game.settings.ticks_in(seconds_an_answer_is_fresh));
    if (!scene.worker.quiet && last.question == 0 && (!last.known || scene.now - last.asked.tick >= lasts)) {
        // In a crowd, pushing out the oldest would lose each answer just before it is read. The map judges the rest.
        const auto is_spare = [&](const record::Sighting& each) {
            return is_moot(scene, each) || scene.now - each.asked.tick > 2 * second;
        };
        const bool full = known.size() == most_sightings;
        const auto replaced = found != known.end() || !full ? found : std::ranges::find_if(known, is_spare);
        if (full && replaced == known.end()) return std::nullopt;
        const std::ptrdiff_t place = replaced - known.begin();
        std::vector<record::Sighting>& sightings = scene.edit(slot).intents.sightings;
        if (place < std::ssize(sightings)) sightings.erase(sightings.begin() + place);
        sightings.emplace_back(last).asked = {scene.now};
        open_intent(scene, slot, sightings.back().question, IntentType::sight, last.whom);
    }
    if (last.known) return last.visible;
    return waits ? std::optional(false) : std::nullopt;
}

void list_intents(const Scene& scene, Slot slot, std::vector<Intent>& into) {
    const record::Intents& intents = scene.detail(slot).intents;
    const Point& at = scene.body(slot).at;
    const auto add = [&](std::uint32_t number, IntentType type) -> Intent& {
        const Ref ref = scene.ref(slot);
        return into.emplace_back(
            Intent{.id = {ref.id(), ref.life(), number}, .type = type, .key = scene.detail(slot).key});
    };
    if (intents.placing != 0) add(intents.placing, IntentType::place).goal = at;
    if (intents.motion != 0 && !scene.core(slot).asleep())
        describe_motion(scene, slot, add(intents.motion, IntentType::walk));
    if (intents.stepping != 0) {
        Intent& step = add(intents.stepping, IntentType::step);
        step.goal = at + intents.step;
        step.velocity = intents.step;
    }
    for (const record::Sighting& each : intents.sightings) {
        if (each.question == 0 || is_moot(scene, each)) continue;
        Intent& sight = add(each.question, IntentType::sight);
        sight.other = each.whom.id();
        sight.goal = place_of(scene, each.whom, each.at);
    }
}

Refusal take_move(const Scene& scene, Slot slot, const Point& at) {
    if (!scene.tuning.hosted || scene.detail(slot).intents.placing != 0) return Refusal::stale;
    if (scene.detail(slot).fixing) return refuse(scene, slot, Refusal::fixed);
    if (scene.detail(slot).intents.stepping != 0) {
        scene.edit(slot).intents.stepping = 0;
        reindex_activity(scene, slot);
    }
    if (at == scene.body(slot).at) return Refusal::none;
    travel(scene, slot, at - scene.body(slot).at, Gait::carried);
    return Refusal::none;
}

Refusal take_answer(const Scene& scene, Slot slot, std::uint32_t number, bool yes, Ref hit) {
    if (number == 0 || !scene.is(slot, sim::mark::asking)) return Refusal::stale;
    record::Intents& intents = scene.edit(slot).intents;
    const auto sighting = std::ranges::find(intents.sightings, number, &record::Sighting::question);
    const bool bumps = !yes && (number == intents.motion || number == intents.stepping);
    if (sighting != intents.sightings.end()) {
        if (is_moot(scene, *sighting)) return Refusal::stale;
        *sighting = {sighting->whom, sighting->at, 0, true, yes, sighting->asked};
    } else if (number == intents.placing) {
        intents.placing = 0;
    } else if (number == intents.stepping) {
        intents.stepping = 0;
        intents.balked = !yes;
    } else if (number != intents.motion) {
        return Refusal::stale;
    }
    if (bumps) send_hook(scene, Hook::touch, hit, scene.ref(slot));
    if (number == intents.motion) end_motion(scene, slot, yes, yes ? Ref{} : hit);
    reindex_activity(scene, slot);
    return Refusal::none;
}

}  // namespace mobwright::rules
