#include "rules/motion.hpp"

#include <algorithm>
#include <bitset>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "rules/abilities.hpp"
#include "rules/fixings.hpp"
#include "rules/heights.hpp"
#include "rules/indexes.hpp"
#include "rules/intents.hpp"
#include "rules/stats.hpp"
#include "rules/traits.hpp"
#include "rules/walking.hpp"

namespace mobwright::rules {
namespace {

namespace mark = sim::mark;
using space::Box;

constexpr std::int32_t farthest_aside = 6;

struct Offset {
    std::int32_t x;
    std::int32_t y;
};

/// Nearest first.
const std::vector<Offset>& steps_aside() {
    static const std::vector<Offset> steps = [] {
        std::vector<Offset> all;
        for (std::int32_t y = -farthest_aside; y <= farthest_aside; ++y) {
            for (std::int32_t x = -farthest_aside; x <= farthest_aside; ++x) all.push_back({x, y});
        }
        std::ranges::sort(all, {}, [](Offset each) {
            return std::tuple(each.x * each.x + each.y * each.y, each.y * each.y, -each.y, -each.x);
        });
        return all;
    }();
    return steps;
}

Box box_of(const Word* stats, const Point& at) {
    return {at, stats[content::stats::half_x.index].number(), stats[content::stats::half_y.index].number()};
}

constexpr std::int32_t side_of_steps = 2 * farthest_aside + 1;
using Taken = std::bitset<std::size_t{side_of_steps} * side_of_steps>;

std::size_t index_of(Offset step) {
    return static_cast<unsigned>((step.y + farthest_aside) * side_of_steps + step.x + farthest_aside);
}

/// Rules out, in one query, the steps aside that are nearest to other bodies and overlap them. In a crowd that is most.
Taken places_taken(const Scene& scene, const Box& body, Slot self) {
    Taken taken;
    const Point origin = scene.level.space->beside(body, 0, 0);
    const Point pitch = scene.level.space->beside(body, 1, 1) - origin;
    if (pitch.x <= 0 || pitch.y <= 0 || scene.level.counts.solid == 0) return taken;
    bodies(scene).centres_in({origin, pitch.x * side_of_steps / 2, pitch.y * side_of_steps / 2}, [&](Slot other) {
        if (other == self || !scene.is(other, mark::solid)) return;
        const Box box = scene.box(other);
        const std::int64_t x = base::round_whole((box.centre.x - origin.x) / pitch.x);
        const std::int64_t y = base::round_whole((box.centre.y - origin.y) / pitch.y);
        if (std::max(std::abs(x), std::abs(y)) > farthest_aside) return;
        const Offset step{static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)};
        if (space::overlap(box, body.at(origin + Point{pitch.x * x, pitch.y * y}))) taken[index_of(step)] = true;
    });
    return taken;
}

/// A missile passes through whoever launched it.
bool passes_through(const Scene& scene, Slot slot, Slot other) {
    const record::Detail& detail = scene.detail(slot);
    return !scene.is(slot, mark::solid) && (scene.ref(other) == detail.master || scene.ref(other) == detail.blame);
}

/// Among equals, a wall comes before a body, and then the lower id.
void consider(const Scene& scene, std::optional<Stop>& first, const Stop& next) {
    const bool sooner = !first || next.contact.when < first->contact.when;
    if (sooner || (first->body != no_slot && !(first->contact.when < next.contact.when) &&
                   scene.ref(next.body) < scene.ref(first->body)))
        first = next;
}

void tell_touched(const Scene& scene, Slot slot, const Box& from, const Point& move, const std::optional<Stop>& stop,
                  Gait gait) {
    std::vector<sim::Nearby>& touched = scene.worker.nearby;
    for (sim::Nearby& each : touched) {
        if (const auto contact = space::first_contact(from, move, scene.box(each.slot)))
            each.distance = base::length(contact->when.of(move));
    }
    std::ranges::sort(touched, {}, [](const sim::Nearby& each) { return std::pair(each.distance, each.ref); });
    for (const sim::Nearby& each : touched) {
        const auto contact = space::first_contact(from, move, scene.box(each.slot));
        const bool reached =
            !stop || stop->body == each.slot || (gait != Gait::step && contact && contact->when < stop->contact.when);
        if (!contact || !reached) continue;
        if (scene.is(each.slot, mark::touchable)) send_hook(scene, Hook::touch, each.ref, scene.ref(slot));
        const bool pierced = gait >= Gait::flight && scene.detail(slot).piercing && scene.is(each.slot, mark::solid) &&
                             !passes_through(scene, slot, each.slot);
        if (pierced) send_hook(scene, Hook::touch, scene.ref(slot), each.ref);
    }
}

void set_course(const Scene& scene, Slot slot, Ref homing, bool thrown, bool piercing, Number rise) {
    if (!homing && !thrown && !piercing && rise == 0 && !scene.is(slot, mark::detailed)) return;
    record::Detail& detail = scene.edit(slot);
    if (rise != 0 || !detail.falling) detail.velocity_z = rise;
    detail.homing = homing;
    detail.thrown = thrown;
    detail.piercing = piercing;
}

void end_flight(const Scene& scene, Slot slot) {
    record::Body& body = scene.body(slot);
    body.flight = 0;
    body.velocity_x = body.velocity_y = 0;
    set_course(scene, slot, {}, false, false, 0);
    close_motion(scene, slot);
    reindex_activity(scene, slot);
    find_footing(scene, slot);
}

void steer(const Scene& scene, Slot slot, Slot goal) {
    record::Body& body = scene.body(slot);
    const Point way = scene.body(goal).at - body.at;
    if (way.x == 0 && way.y == 0) return;
    set_heading(scene, slot, base::angle_of(way));
    const Number stride = base::length({body.velocity_x, body.velocity_y});
    const Point velocity = base::towards(heading_of(scene, slot), stride);
    body.velocity_x = velocity.x;
    body.velocity_y = velocity.y;
    if (scene.detail(slot).falling) return;
    const Number rise = middle_of(scene, goal).z - middle_of(scene, slot).z;
    scene.edit(slot).velocity_z = base::scaled(rise, stride, std::max(stride, base::length(space::flat(way))));
}

/// A body that cannot stop it does so all the same, at its centre, or it would circle there for ever.
std::optional<Stop> home_in(const Scene& scene, Slot slot, const Point& move, Slot goal) {
    const Point way = space::flat(scene.body(goal).at - scene.body(slot).at);
    if (base::length(way) > base::length(space::flat(move)) || !meet_in_height(scene, slot, move.z, goal))
        return travel(scene, slot, move, Gait::flight);
    return travel(scene, slot, {way.x, way.y, move.z}, Gait::flight).value_or(Stop{.body = goal});
}

space::Passage passage_for(const Scene& scene, Slot slot, Gait gait) {
    space::Passage passage = passage_of(scene.stats(slot));
    if (gait != Gait::flight) return passage;
    passage.drop = base::largest;
    passage.by_air = passage.by_air || !passage.solid;
    return passage;
}

}  // namespace

std::optional<Stop> survey(const Scene& scene, Slot slot, const Point& move, Gait gait) {
    const Box box = scene.box(slot);
    const bool solid = scene.is(slot, mark::solid);
    std::optional<Stop> stop;
    if (gait != Gait::carried && (scene.level.sectors == nullptr || !scene.level.sectors->is_open(box, move))) {
        if (const auto wall = scene.level.space->sweep(box, move, passage_for(scene, slot, gait))) stop = Stop{*wall};
    }

    const sim::Counts& counts = scene.level.counts;
    const bool piercing = gait >= Gait::flight && scene.detail(slot).piercing;
    const bool stoppable = gait == Gait::flight ? !piercing : solid && gait != Gait::carried;
    const bool collides = stoppable && counts.solid > (solid ? 1U : 0U);
    const bool pierces = piercing && scene.is(slot, mark::touchable);
    scene.worker.nearby.clear();
    if (!collides && counts.touchable == 0) return stop;
    const Box swept = box.swept(move);
    const auto concerned =
        static_cast<std::uint16_t>(collides || pierces ? mark::solid | mark::touchable : mark::touchable);
    bodies(scene).bodies_in(swept, [&](Slot other) {
        if (other == slot || !scene.is(other, concerned)) return;
        const Box standing = scene.box(other);
        if (!space::overlap(swept, standing)) return;
        if ((pierces || scene.is(other, mark::touchable)) && meet_in_height(scene, slot, move.z, other))
            scene.worker.nearby.push_back({{}, scene.ref(other), other});
        if (!collides || !scene.is(other, mark::solid)) return;
        if (!solid && (passes_through(scene, slot, other) || !meet_in_height(scene, slot, move.z, other))) return;
        if (const auto contact = space::first_contact(box, move, standing)) consider(scene, stop, {*contact, other});
    });
    return stop;
}

std::optional<Stop> travel(const Scene& scene, Slot slot, const Point& move, Gait gait) {
    const Box box = scene.box(slot);
    const std::optional<Stop> stop = survey(scene, slot, move, gait);
    const bool moves = !stop || gait != Gait::step;
    if (moves) move_to(scene, slot, box.centre + (stop ? stop->contact.when.of(move) : move));
    if (!scene.worker.nearby.empty()) tell_touched(scene, slot, box, move, stop, gait);
    if (scene.level.sectors == nullptr) return stop;
    const std::uint32_t line = stop ? stop->contact.line : content::no_line;
    if (move.z == 0 && line == content::no_line && (!moves || scene.level.sectors->is_open(box, move))) return stop;
    tell_lines(scene, slot, box.centre, line);
    const Number aimed_at = scene.body(slot).at.z;
    find_footing(scene, slot);
    const bool grounded =
        gait == Gait::flight && !scene.is(slot, mark::solid) && move.z != 0 && scene.body(slot).at.z != aimed_at;
    return stop || !grounded ? stop : Stop{};
}

bool has_room(const Scene& scene, const Word* stats, const Point& at, Slot self) {
    const Box box = box_of(stats, at);
    bool free = scene.level.space->fits(box, passage_of(stats));
    if (!free || scene.level.counts.solid == 0) return free;
    bodies(scene).bodies_in(box, [&](Slot other) {
        free = free && (other == self || !scene.is(other, mark::solid) || !space::overlap(box, scene.box(other)));
    });
    return free;
}

std::optional<Point> room_near(const Scene& scene, const Word* stats, const Point& at, Slot self) {
    if (!stats[content::stats::solid.index].flag() || has_room(scene, stats, at, self)) return at;
    const space::Space& space = *scene.level.space;
    // It does not step aside through a wall, unless it is in one.
    const bool in_the_open = space.fits({at}, space::any_opening);
    const Box body = box_of(stats, at);
    const Taken taken = places_taken(scene, body, self);
    for (const Offset step : steps_aside()) {
        if (taken[index_of(step)]) continue;
        const Point aside = space.beside(body, step.x, step.y);
        if (has_room(scene, stats, aside, self) && !(in_the_open && space.sweep({at}, aside - at, space::any_opening)))
            return aside;
    }
    return std::nullopt;
}

Refusal launch(const Scene& scene, Slot slot, const sim::Command& command) {
    if (scene.detail(slot).fixing) return refuse(scene, slot, Refusal::fixed);
    stop_cast(scene, slot);
    record::Body& body = scene.body(slot);
    body.velocity_x = command.spot.at.x;
    body.velocity_y = command.spot.at.y;
    body.flight = static_cast<std::uint32_t>(
        std::clamp<std::int64_t>(base::floor_whole(command.amount), 1, record::Body::endless));
    set_course(scene, slot, command.third, command.from && command.from != command.to, command.piercing,
               command.spot.at.z);
    if (scene.tuning.hosted) ask_motion(scene, slot);
    reindex_activity(scene, slot);
    find_footing(scene, slot);
    return Refusal::none;
}

void fly(const Scene& scene, Slot slot) {
    const Slot goal = scene.actors.find(scene.detail(slot).homing);
    if (goal != no_slot) steer(scene, slot, goal);
    record::Body& body = scene.body(slot);
    const Point move{body.velocity_x, body.velocity_y,
                     scene.detail(slot).falling ? Number() : scene.detail(slot).velocity_z};
    const std::optional<Stop> stop = scene.tuning.hosted ? std::nullopt
                                     : goal != no_slot   ? home_in(scene, slot, move, goal)
                                                         : travel(scene, slot, move, Gait::flight);
    if (body.flight != record::Body::endless) --body.flight;
    if (stop || body.flight == 0) land(scene, slot, stop && stop->body != no_slot ? scene.ref(stop->body) : Ref{});
}

void land(const Scene& scene, Slot slot, Ref hit) {
    const bool pierced = scene.detail(slot).piercing;
    end_flight(scene, slot);
    if (pierced) {
        // Its touches are in the queue, and come first.
        send_hook(scene, Hook::land, scene.ref(slot), {});
    } else {
        run_hooks(scene, slot, Hook::land, hit);
    }
}

void stop_moving(const Scene& scene, Slot slot) {
    stop_walking(scene, slot);
    if (scene.body(slot).flight > 0) end_flight(scene, slot);
}

void set_down(const Scene& scene, Slot slot, const Point& at) {
    move_to(scene, slot, at);
    scene.tuning.hosted ? ask_placing(scene, slot) : find_footing(scene, slot);
    scene.actors.cold(slot).footprint = sim::no_footprint;
}

void send_place(const Scene& scene, Ref who, const record::Spot& where) {
    scene.worker.send(sim::Order::place, who, {}).spot = where;
}

Refusal place(const Scene& scene, Slot slot, const record::Spot& where) {
    if (!where.level || !scene.tuning.open_levels[where.level.index]) return refuse(scene, slot, Refusal::no_level);
    if (scene.detail(slot).fixing) return refuse(scene, slot, Refusal::fixed);
    if (where.level == scene.level.record.name) {
        const std::optional<Point> room = room_near(scene, scene.stats(slot), where.at, slot);
        if (!room) return refuse(scene, slot, Refusal::no_room);
        stop_moving(scene, slot);
        set_down(scene, slot, *room);
        if (scene.is(slot, mark::keeper)) scene.level.keeper_came = true;
        return Refusal::none;
    }
    stop_moving(scene, slot);
    stop_cast(scene, slot);
    if (scene.is(slot, mark::detailed)) {
        record::Detail& detail = scene.edit(slot);
        detail.walk = {};
        detail.falling = false;
        detail.velocity_z = 0;
        detail.intents = {.issued = detail.intents.issued};
    }
    sim::Traveller& traveller = scene.worker.travellers.emplace_back();
    scene.actors.copy_out(slot, traveller.actor);
    traveller.to = where;
    traveller.depth = static_cast<std::uint16_t>(scene.worker.chain.depth + 1);
    dismiss(scene, slot);
    return Refusal::none;
}

Slot arrive(const Scene& scene, const sim::Traveller& traveller) {
    const Slot slot = admit(scene, traveller.actor);
    set_down(scene, slot, room_near(scene, scene.stats(slot), traveller.to.at, slot).value_or(traveller.to.at));
    scene.report(EventType::arrived, slot, scene.game[traveller.to.level].name);
    run_hooks(scene, slot, Hook::arrive);
    return slot;
}

}  // namespace mobwright::rules
