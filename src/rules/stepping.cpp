#include "rules/stepping.hpp"

#include <algorithm>
#include <span>

#include "base/hints.hpp"
#include "rules/abilities.hpp"
#include "rules/heights.hpp"
#include "rules/indexes.hpp"
#include "rules/intents.hpp"
#include "rules/motion.hpp"
#include "rules/walking.hpp"

namespace mobwright::rules {
namespace {

namespace mark = sim::mark;

/// Lists the bodies within reach, and adds the obstacles among them to the clearance. It is false if any can be
/// touched, or is left out.
MOBWRIGHT_INLINE bool measure_neighbours(const Scene& scene, sim::Surroundings& around) {
    space::BodyIndex& index = bodies(scene);
    const space::Box own = around.own;
    const std::uint16_t obstacle = scene.is(around.slot, mark::solid) ? mark::solid : 0;
    around.count = index.list_around(around.slot, own, around.reach, around.neighbours);
    for (const Slot other : std::span(around.neighbours).first(around.count)) {
        if (other == space::BodyIndex::nobody) continue;
        if (scene.is(other, mark::touchable)) return false;
        if (scene.is(other, obstacle)) around.clearance.add(own, scene.box(other));
    }
    const auto is_near = [&](Slot other) {
        return other != around.slot && space::overlap(own.grown(around.reach, around.reach), scene.box(other));
    };
    return around.count < space::BodyIndex::most_listed &&
           (index.large_bodies().empty() || std::ranges::none_of(index.large_bodies(), is_near));
}

MOBWRIGHT_INLINE void look_around(const Scene& scene, Slot slot, Number reach, sim::Surroundings& around) {
    const sim::Level& level = scene.level;
    const space::Box& own = around.own = scene.box(slot);
    around.slot = slot;
    around.reach = reach;
    around.count = 0;
    around.clearance.reset(reach);
    around.plain = !scene.tuning.hosted && space::is_modest(own, reach) &&
                   (level.sectors == nullptr ||
                    level.sectors->plan.is_clear_around(own.centre, std::max(own.half_x, own.half_y) + reach));
    if (around.plain && (level.counts.touchable > 0 || (scene.is(slot, mark::solid) && level.counts.solid > 1)))
        around.plain = measure_neighbours(scene, around);
}

MOBWRIGHT_APART bool meets_a_body(const Scene& scene, const sim::Surroundings& around, const Point& move) {
    return scene.is(around.slot, mark::solid) &&
           std::ranges::any_of(std::span(around.neighbours).first(around.count), [&](Slot other) {
               return other != space::BodyIndex::nobody && scene.is(other, mark::solid) &&
                      space::first_contact(around.own, move, scene.box(other));
           });
}

MOBWRIGHT_APART bool step_by_travel(const Scene& scene, Slot slot, const Point& move) {
    if (scene.tuning.hosted) return ask_step(scene, slot, move, scene.worker.nesting > 0);
    const std::optional<Stop> stop = travel(scene, slot, move, Gait::step);
    return !stop || hover(scene, slot, stop->contact.line, move);
}

/// Away from lines and from anything that can be touched, it is enough to know whether any body or tile is in the way.
MOBWRIGHT_INLINE bool step_plainly(const Scene& scene, sim::Surroundings& around, const Point& move) {
    using Verdict = space::Clearance::Verdict;
    const Verdict verdict = around.clearance.judge(move);
    if (verdict == Verdict::blocked || (verdict == Verdict::unsure && meets_a_body(scene, around, move))) return false;
    const Slot slot = around.slot;
    if (scene.level.sectors == nullptr && scene.level.space->sweep(around.own, move, passage_of(scene.stats(slot))))
        return false;
    move_to(scene, slot, space::shifted(around.own, move));
    return true;
}

/// Steps the way that the actor faces. It is false if that is blocked.
MOBWRIGHT_INLINE bool take_step(const Scene& scene, Slot slot, Number distance) {
    sim::Surroundings& around = scene.worker.surroundings;
    const Number heading = heading_of(scene, slot);
    if (around.slot != slot || around.reach < base::abs(distance)) {
        look_around(scene, slot, base::abs(distance), around);
    } else if (around.plain && base::compass_point(heading) < base::compass_points) {
        // Whoever tries a second point of the compass mostly goes on to others.
        around.clearance.scan(distance);
        if (around.clearance.rules_out(heading, distance)) return false;
    }
    const Point move = base::towards(heading, distance);
    return around.plain ? step_plainly(scene, around, move) : step_by_travel(scene, slot, move);
}

/// is_known_to_be_blocked() and bump() are a short cut through this, and must agree with it.
MOBWRIGHT_INLINE Refusal try_step(const Scene& scene, Slot slot, Number heading, Number distance) {
    if (const Refusal why = incapacity(scene, slot); why != Refusal::none) return why;
    if (!scene.is(slot, mark::solid) && scene.detail(slot).fixing) return Refusal::fixed;
    if (!may_move(scene, slot, heading, content::words::step)) return Refusal::cancelled;
    if (!take_step(scene, slot, distance)) return Refusal::blocked;
    stop_cast(scene, slot);
    return Refusal::none;
}

}  // namespace

MOBWRIGHT_APART void report_blocked_step(const Scene& scene, Slot slot) {
    refuse(scene, slot, Refusal::blocked, content::words::step);
}

Refusal step(const Scene& scene, Slot slot, Number heading, Number distance) {
    return refuse(scene, slot, try_step(scene, slot, heading, distance), content::words::step);
}

}  // namespace mobwright::rules
