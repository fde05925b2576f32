#include "rules/stepping.hpp"

#include <algorithm>
#include <bit>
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

MOBWRIGHT_INLINE bool list_neighbours(const Scene& scene, sim::Surroundings& around) {
    space::BodyIndex& index = bodies(scene);
    around.sieve = index.sieve_for(around.own, around.reach);
    around.count = index.list_outlines(around.slot, around.own, around.reach, around.neighbours);
    for (const space::Outlined* other : std::span(around.neighbours).first(around.count))
        scene.actors.prefetch(other->key == space::Outlined::nobody ? around.slot : other->key);
    return around.count < space::BodyIndex::most_outlines &&
           std::ranges::none_of(
               index.large_bodies(),
               [&](Slot other) {
                   return other != around.slot &&
                          space::overlap(around.own.grown(around.reach, around.reach), scene.box(other));
               });
}

MOBWRIGHT_APART void look_around(const Scene& scene, Slot slot, Number reach, sim::Surroundings& around) {
    const sim::Level& level = scene.level;
    const space::Box& own = around.own = scene.box(slot);
    around.slot = slot;
    around.reach = reach;
    around.count = 0;
    around.measured = false;
    around.plain = !scene.tuning.hosted && space::is_modest(own, reach) &&
                   (level.sectors == nullptr ||
                    level.sectors->plan.is_clear_around(own.centre, std::max(own.half_x, own.half_y) + reach));
    if (around.plain && (level.counts.touchable > 0 || (scene.is(slot, mark::solid) && level.counts.solid > 1)))
        around.plain = list_neighbours(scene, around);
}

template <class Test>
MOBWRIGHT_INLINE bool any_on_the_way(const Scene& scene, const sim::Surroundings& around, const Point& move,
                                     Test test) {
    if (around.count == 0) return false;
    const space::Sieve sieve = scene.level.bodies->swept(around.sieve, move);
    // Which of them pass is a toss of a coin, so that takes no branch. The first that does mostly settles it.
    static_assert(space::BodyIndex::most_outlines <= 32);
    std::uint32_t passed = 0;
    for (std::size_t at = around.count; at-- > 0;)
        passed = 2 * passed + (sieve.passes(around.neighbours[at]->outline()) ? 1U : 0U);
    for (; passed != 0; passed &= passed - 1) {
        const Slot other = around.neighbours[static_cast<unsigned>(std::countr_zero(passed))]->key;
        if (other != space::Outlined::nobody && test(other)) return true;
    }
    return false;
}

MOBWRIGHT_APART void measure(const Scene& scene, sim::Surroundings& around) {
    around.measured = true;
    around.clearance.reset(around.reach);
    for (const space::Outlined* other : std::span(around.neighbours).first(around.count)) {
        if (other->key != space::Outlined::nobody)
            around.clearance.add(around.own, scene.box(other->key), scene.is(other->key, mark::solid));
    }
}

MOBWRIGHT_APART bool meets_a_body(const Scene& scene, const sim::Surroundings& around, const Point& move) {
    return any_on_the_way(scene, around, move, [&](Slot other) {
        return scene.is(other, mark::solid) && space::first_contact(around.own, move, scene.box(other));
    });
}

MOBWRIGHT_INLINE bool is_blocked(const Scene& scene, sim::Surroundings& around, const Point& move) {
    if (!around.measured) {
        if (!any_on_the_way(scene, around, move, [](Slot /*any*/) { return true; })) return false;
        measure(scene, around);
    }
    using Verdict = space::Clearance::Verdict;
    const Verdict verdict = around.clearance.judge(move);
    return verdict == Verdict::blocked || (verdict == Verdict::unsure && meets_a_body(scene, around, move));
}

MOBWRIGHT_APART bool step_by_travel(const Scene& scene, Slot slot, const Point& move) {
    if (scene.tuning.hosted) return ask_step(scene, slot, move, scene.worker.nesting > 0);
    const std::optional<Stop> stop = travel(scene, slot, move, Gait::step);
    return !stop || hover(scene, slot, stop->contact.line, move);
}

MOBWRIGHT_APART bool step_among_tiles(const Scene& scene, Slot slot, const space::Box& own, const Point& move) {
    if (scene.level.sectors == nullptr && scene.level.space->sweep(own, move, passage_of(scene.stats(slot))))
        return false;
    move_to(scene, slot, own.centre + move);
    return true;
}

/// Away from lines and from anything that can be touched, it is enough to know whether any body is in the way.
MOBWRIGHT_INLINE bool take_step(const Scene& scene, Slot slot, const Point& move, Number reach) {
    sim::Surroundings& around = scene.worker.surroundings;
    if (around.slot != slot || around.reach < reach) look_around(scene, slot, reach, around);
    const auto is_touchable = [&](Slot other) { return scene.is(other, mark::touchable); };
    if (!around.plain || (scene.level.counts.touchable > 0 && any_on_the_way(scene, around, move, is_touchable)))
        return step_by_travel(scene, slot, move);
    return !(scene.is(slot, mark::solid) && is_blocked(scene, around, move)) &&
           step_among_tiles(scene, slot, around.own, move);
}

MOBWRIGHT_INLINE Refusal try_step(const Scene& scene, Slot slot, Number heading, Number distance) {
    if (const Refusal why = incapacity(scene, slot); why != Refusal::none) return why;
    if (!scene.is(slot, mark::solid) && scene.detail(slot).fixing) return Refusal::fixed;
    if (!may_move(scene, slot, heading, content::words::step)) return Refusal::cancelled;
    if (!take_step(scene, slot, base::towards(heading_of(scene, slot), distance), base::abs(distance)))
        return Refusal::blocked;
    stop_cast(scene, slot);
    return Refusal::none;
}

}  // namespace

Refusal step(const Scene& scene, Slot slot, Number heading, Number distance) {
    return refuse(scene, slot, try_step(scene, slot, heading, distance), content::words::step);
}

}  // namespace mobwright::rules
