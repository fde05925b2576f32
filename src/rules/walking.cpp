#include "rules/walking.hpp"

#include <algorithm>
#include <utility>

#include "rules/abilities.hpp"
#include "rules/heights.hpp"
#include "rules/indexes.hpp"
#include "rules/intents.hpp"
#include "rules/motion.hpp"
#include "rules/stats.hpp"
#include "rules/traits.hpp"

namespace mobwright::rules {
namespace {

namespace mark = sim::mark;
using space::Box;

/// Once a body has bumped into another, it plans round those that are within this many paces.
constexpr Number crowd_radius = 5;
constexpr std::uint8_t most_stalls = 6;
constexpr unsigned most_legs_a_tick = 4;

/// Once a level has searched this many in a tick, further walks wait for their plans.
constexpr std::uint64_t tiles_a_tick = 50'000;

/// Rounding can leave a body a few millionths short, and a host's physics more.
Number tolerance_of(const Scene& scene, Slot slot) {
    constexpr Number least = base::micro(8);
    return scene.tuning.hosted ? least + scene.stat(slot, content::stats::stride).number() / 4 : least;
}

Number pace_of(const Scene& scene, Slot slot) { return scene.level.space->pace(scene.box(slot)); }

space::Passage planned_passage(const Scene& scene, Slot slot) {
    space::Passage passage = passage_of(scene.stats(slot));
    passage.any_height = passage.through_doors = true;
    return passage;
}

/// Where the actor's centre has to be, or be within the goal's distance of.
Box region_of(const Scene& scene, Slot slot, const Goal& goal) {
    if (goal.whom == no_slot) return {goal.at};
    const Box own = scene.box(slot);
    return scene.box(goal.whom).grown(own.half_x, own.half_y);
}

Number distance_left(const Scene& scene, Slot slot, const Goal& goal) {
    return space::gap({scene.body(slot).at}, region_of(scene, slot, goal)) - goal.within;
}

bool has_arrived(const Scene& scene, Slot slot, const Goal& goal) {
    return distance_left(scene, slot, goal) <= (goal.within > 0 ? Number() : tolerance_of(scene, slot));
}

/// The straight move that would end the walk.
Point last_leg(const Scene& scene, Slot slot, const Goal& goal) {
    const Box region = region_of(scene, slot, goal);
    const Point& from = scene.body(slot).at;
    const auto nearest = [](Number value, Number centre, Number half) {
        return std::clamp(value, centre - half, centre + half);
    };
    const Point way{nearest(from.x, region.centre.x, region.half_x) - from.x,
                    nearest(from.y, region.centre.y, region.half_y) - from.y};
    const Number length = base::length(way);
    const Number tolerance = tolerance_of(scene, slot);
    if (goal.within <= tolerance || length == 0) return way;
    const Number wanted = std::max(Number(), length - goal.within + tolerance);
    return {base::scaled(way.x, wanted, length), base::scaled(way.y, wanted, length)};
}

/// Shut doors and the like are always planned round; those who may walk away, only when they are in the way.
void list_obstacles(const Scene& scene, Slot slot, const Goal& goal, bool crowded) {
    std::vector<Box>& obstacles = scene.worker.obstacles;
    obstacles.clear();
    const bool fixtures = scene.level.counts.fixture > 0;
    if (!scene.is(slot, mark::solid) || (!crowded && !fixtures)) return;
    const Box own = scene.box(slot);
    const Number pace = pace_of(scene, slot);
    const Box crowd = own.grown(crowd_radius * pace, crowd_radius * pace);
    const Box area = fixtures ? crowd.grown(goal.limit * pace, goal.limit * pace) : crowd;
    bodies(scene).bodies_in(area, [&](Slot other) {
        if (other == slot || other == goal.whom || !scene.is(other, crowded ? mark::solid : mark::fixture)) return;
        const Box box = scene.box(other);
        if (space::overlap(box, scene.is(other, mark::fixture) ? area : crowd) && !space::overlap(box, own))
            obstacles.push_back(box);
    });
}

/// It also lists the obstacles, for a search to use.
bool can_go_straight(const Scene& scene, Slot slot, const Goal& goal, bool crowded) {
    const space::Space& space = *scene.level.space;
    if (!space.has_walls()) return true;
    list_obstacles(scene, slot, goal, crowded);
    const Box body = scene.box(slot);
    const Point straight = last_leg(scene, slot, goal);
    const auto in_the_way = [&](const Box& obstacle) {
        return space::first_contact(body, straight, obstacle).has_value();
    };
    return std::ranges::none_of(scene.worker.obstacles, in_the_way) &&
           !space.sweep(body, straight, planned_passage(scene, slot));
}

bool search(const Scene& scene, Slot slot, const Goal& goal, std::vector<Point>& corners) {
    sim::Worker& worker = scene.worker;
    const std::uint64_t before = worker.search.visited;
    const space::Route route{
        scene.box(slot), planned_passage(scene, slot), region_of(scene, slot, goal), goal.within, goal.limit,
        worker.obstacles};
    const bool found = scene.level.space->find_path(route, worker.search, corners);
    worker.chain.turns += worker.search.visited - before;
    return found;
}

Point position_of(const Scene& scene, const Goal& goal) {
    return goal.whom == no_slot ? goal.at : scene.body(goal.whom).at;
}

void plan(const Scene& scene, Slot slot, const Goal& goal, bool crowded) {
    record::Walk& walk = scene.edit(slot).walk;
    walk.path.clear();
    walk.goal = position_of(scene, goal);
    walk.retry = {};
    const bool straight = can_go_straight(scene, slot, goal, crowded);
    const std::uint64_t searched = scene.worker.search.visited;
    walk.postponed = !straight && searched >= tiles_a_tick;
    walk.complete = straight || walk.postponed || search(scene, slot, goal, walk.path);
    if (walk.complete) return;
    // A crowd that cannot get there searches again only now and then, and not all in the same tick. In a tick that is
    // short of searches, the longer it took the longer it rests, so that the others get their turn.
    const Tick second = content::whole_ticks(scene.game.settings.ticks_in(1));
    const auto penalty =
        static_cast<Tick>(searched >= tiles_a_tick / 4 ? (scene.worker.search.visited - searched) / 32 : 0);
    walk.retry = {scene.now + second + base::serial_of(scene.ref(slot).id()) % second + penalty};
}

/// A plan serves until its goal has moved by a pace, or by a quarter of the way.
bool is_stale(const Scene& scene, Slot slot, const Goal& goal) {
    const record::Walk& walk = scene.detail(slot).walk;
    const Point moved = space::flat(position_of(scene, goal) - walk.goal);
    if (moved == Point{}) return false;
    if (goal.whom == no_slot && (walk.complete || scene.now >= walk.retry.tick)) return true;
    const Number drift = base::length(moved);
    const bool far_off = drift > pace_of(scene, slot) && drift * 4 > distance_left(scene, slot, goal);
    return far_off && (goal.whom == no_slot || walk.complete || scene.now >= walk.retry.tick);
}

/// Goes as far as it can, and then slides along what it met. It is false if that got it next to nowhere.
bool push_on(const Scene& scene, Slot slot, const Point& move) {
    const Point from = scene.body(slot).at;
    const std::optional<Stop> stop = travel(scene, slot, move, Gait::walk);
    if (!stop || hover(scene, slot, stop->contact.line, move)) return true;
    const Point rest = from + move - scene.body(slot).at;
    if (const Point slide = scene.level.space->slide(stop->contact, rest); slide != Point{})
        travel(scene, slot, slide, Gait::walk);
    return base::length(space::flat(scene.body(slot).at - from)) * 3 >= base::length(move);
}

bool follow_path(const Scene& scene, Slot slot, const Goal& goal, Number stride) {
    std::vector<Point>& path = scene.edit(slot).walk.path;
    for (unsigned legs = 0; legs < most_legs_a_tick && stride > 0; ++legs) {
        const bool last = path.empty();
        const Point leg = last ? last_leg(scene, slot, goal) : space::flat(path.back() - scene.body(slot).at);
        const Number length = base::length(leg);
        if (length > stride)
            return push_on(scene, slot, {base::scaled(leg.x, stride, length), base::scaled(leg.y, stride, length)});
        if (length > 0 && !push_on(scene, slot, leg)) return false;
        if (last) break;
        if (space::flat(scene.body(slot).at) != space::flat(path.back())) break;
        path.pop_back();
        stride -= length;
        if (has_arrived(scene, slot, goal) || (path.empty() && !scene.detail(slot).walk.complete)) break;
    }
    return true;
}

/// The move that a host is asked for, along the same path.
Point next_stride(const Scene& scene, Slot slot, const Goal& goal, Number stride) {
    std::vector<Point>& path = scene.edit(slot).walk.path;
    const auto leg_to = [&](const Point& corner) { return space::flat(corner - scene.body(slot).at); };
    while (!path.empty() && base::length(leg_to(path.back())) <= tolerance_of(scene, slot)) path.pop_back();
    if (path.empty() && !scene.detail(slot).walk.complete) return {};
    const Point leg = path.empty() ? last_leg(scene, slot, goal) : leg_to(path.back());
    const Number length = base::length(leg);
    return length > stride ? Point{base::scaled(leg.x, stride, length), base::scaled(leg.y, stride, length)} : leg;
}

void recover_from_stall(const Scene& scene, Slot slot, const Goal& goal) {
    record::Walk& walk = scene.edit(slot).walk;
    if (++walk.stalls > most_stalls) return stop_walking(scene, slot);
    if (walk.stalls % 3 == 1 && scene.now >= walk.retry.tick) plan(scene, slot, goal, true);
}

}  // namespace

Refusal walk(const Scene& scene, Slot slot, const Goal& goal) {
    if (const Refusal why = incapacity(scene, slot); why != Refusal::none) return refuse(scene, slot, why);
    if (scene.detail(slot).cast.what) return refuse(scene, slot, Refusal::casting);
    if (scene.detail(slot).fixing) return refuse(scene, slot, Refusal::fixed);
    if (goal.whom == slot || has_arrived(scene, slot, goal)) {
        stop_walking(scene, slot);
        return Refusal::none;
    }
    record::Walk& walk = scene.edit(slot).walk;
    const Ref whom = goal.whom == no_slot ? Ref{} : scene.ref(goal.whom);
    const bool same =
        walk.whom == whom && walk.within == goal.within && walk.limit == goal.limit && !is_stale(scene, slot, goal);
    if (!same || !(walk.under_way || scene.now < walk.retry.tick)) {
        walk.whom = whom;
        walk.within = goal.within;
        walk.limit = goal.limit;
        walk.stalls = 0;
        plan(scene, slot, goal, false);
        const bool was_under_way = std::exchange(walk.under_way, walk.complete || !walk.path.empty());
        if (scene.body(slot).flight == 0 && scene.detail(slot).intents.motion != 0)
            walk.under_way ? ask_motion(scene, slot) : close_motion(scene, slot);
        if (was_under_way != walk.under_way) reindex_activity(scene, slot);
    }
    return refuse(scene, slot, walk.complete ? Refusal::none : Refusal::no_path, {}, whom);
}

bool reaches(const Scene& scene, Slot slot, const Goal& goal) {
    if (goal.whom == slot || has_arrived(scene, slot, goal)) return true;
    return distance_left(scene, slot, goal) <= (goal.limit + 1) * pace_of(scene, slot) &&
           (can_go_straight(scene, slot, goal, false) || search(scene, slot, goal, scene.worker.corners));
}

void walk_on(const Scene& scene, Slot slot) {
    record::Walk& walk = scene.edit(slot).walk;
    const Goal goal{scene.actors.find(walk.whom), walk.goal, walk.within, walk.limit};
    if ((walk.whom && goal.whom == no_slot) || has_arrived(scene, slot, goal)) return stop_walking(scene, slot);
    if (walk.postponed || is_stale(scene, slot, goal)) plan(scene, slot, goal, walk.postponed && walk.stalls > 0);
    if (walk.postponed) return;
    if (walk.path.empty() && !walk.complete) return stop_walking(scene, slot);

    const Number heading = base::angle_of(walk.path.empty() ? position_of(scene, goal) - scene.body(slot).at
                                                            : walk.path.back() - scene.body(slot).at);
    if (!may_move(scene, slot, heading, content::words::walk)) {
        refuse(scene, slot, Refusal::cancelled, content::words::walk);
        return stop_walking(scene, slot);
    }
    if (!walk.under_way) return;
    const Number stride = scene.stat(slot, content::stats::stride).number();
    const bool diverted = heading_of(scene, slot) != heading;
    if (scene.tuning.hosted) {
        return ask_walk(
            scene, slot,
            diverted ? base::towards(heading_of(scene, slot), stride) : next_stride(scene, slot, goal, stride),
            diverted);
    }
    const bool moved = diverted ? push_on(scene, slot, base::towards(heading_of(scene, slot), stride))
                                : follow_path(scene, slot, goal, stride);
    if (has_arrived(scene, slot, goal)) return stop_walking(scene, slot);
    if (!moved) return recover_from_stall(scene, slot, goal);
    walk.stalls = 0;
}

void stop_walking(const Scene& scene, Slot slot) {
    if (!scene.detail(slot).walk.under_way) return;
    record::Walk& walk = scene.edit(slot).walk;
    // Only a search that failed is worth remembering.
    if (!walk.path.empty() && walk.stalls == 0) walk.retry = {};
    walk.under_way = false;
    walk.postponed = false;
    walk.path.clear();
    if (scene.body(slot).flight == 0) close_motion(scene, slot);
    reindex_activity(scene, slot);
}

bool hooks_let_move(const Scene& scene, Slot slot, Number heading, Name how) {
    const Number before = heading_of(scene, slot);
    set_heading(scene, slot, heading);
    Frame frame{.slot = slot, .cause = how};
    if (run_hooks(scene, frame, Hook::before_move)) return true;
    set_heading(scene, slot, before);
    return false;
}

}  // namespace mobwright::rules
