#include "rules/fixings.hpp"

#include <algorithm>

#include "rules/heights.hpp"
#include "rules/indexes.hpp"
#include "rules/traits.hpp"

namespace mobwright::rules {
namespace {

using content::Part;

bool is_plane(const record::Fixing& fixing) { return fixing.part == Part::floor || fixing.part == Part::ceiling; }

std::uint8_t bit_for(Part part) { return part == Part::floor ? 1 : 2; }

/// Lists in Worker::nearby, by id, the bodies that may overlap a sector.
void list_bodies_over(const Scene& scene, std::uint16_t sector) {
    const content::Sector& bounds = scene.level.sectors->plan.sectors[sector];
    const space::Box area = space::Box{bounds.low}.swept(bounds.high - bounds.low);
    std::vector<sim::Nearby>& found = scene.worker.nearby;
    found.clear();
    bodies(scene).bodies_in(area, [&](Slot other) {
        if (!scene.detail(other).fixing && space::overlap(area, scene.box(other)))
            found.push_back({{}, scene.ref(other), other});
    });
    scene.worker.chain.turns += found.size();
    std::ranges::sort(found, {}, &sim::Nearby::ref);
}

void set_plane(const Scene& scene, Slot slot, Number height) {
    const Point& at = scene.body(slot).at;
    move_to(scene, slot, {at.x, at.y, height});
    index_fixing(scene, slot);
}

}  // namespace

bool is_vacant(const Scene& scene, const record::Fixing& fixing) {
    const space::Sectors* sectors = scene.level.sectors;
    if (sectors == nullptr) return false;
    if (is_plane(fixing)) {
        const auto sector = sectors->plan.sector_names.find(fixing.name);
        return sector != sectors->plan.sector_names.end() &&
               (sectors->taken[sector->second] & bit_for(fixing.part)) == 0;
    }
    const auto line = sectors->plan.line_names.find(fixing.name);
    return line != sectors->plan.line_names.end() && sectors->line_actors[line->second] == no_slot;
}

void index_fixing(const Scene& scene, Slot slot) {
    static_assert(space::Sectors::nobody == no_slot);
    const record::Fixing& fixing = scene.detail(slot).fixing;
    space::Sectors& sectors = *scene.level.sectors;
    const bool present = scene.is(slot, sim::mark::present);
    if (fixing.part == Part::line)
        sectors.line_actors[sectors.plan.line_names.find(fixing.name)->second] = present ? slot : no_slot;
    if (!is_plane(fixing)) return;
    const std::uint16_t sector = sector_of(scene, slot);
    const content::Sector& drawn = sectors.plan.sectors[sector];
    const bool floor = fixing.part == Part::floor;
    const Number drawn_height = floor ? drawn.floor : drawn.ceiling;
    (floor ? sectors.rooms[sector].floor : sectors.rooms[sector].ceiling) =
        present ? scene.body(slot).at.z : drawn_height;
    std::uint8_t& taken = sectors.taken[sector];
    taken = static_cast<std::uint8_t>(present ? taken | bit_for(fixing.part) : taken & ~bit_for(fixing.part));
}

std::uint16_t sector_of(const Scene& scene, Slot slot) {
    if (scene.level.sectors == nullptr) return content::no_sector;
    const content::FloorPlan& plan = scene.level.sectors->plan;
    const record::Fixing& fixing = scene.detail(slot).fixing;
    if (fixing.part == Part::line) return plan.lines[plan.line_names.find(fixing.name)->second].front;
    return fixing ? plan.sector_names.find(fixing.name)->second : plan.sector_at(scene.body(slot).at);
}

Slot actor_of_line(const Scene& scene, std::uint32_t line) {
    return line == content::no_line ? no_slot : scene.level.sectors->line_actors[line];
}

Number gap_between(const Scene& scene, Slot slot, Slot other) {
    const auto as_seen_from = [&](Slot one, Slot from) {
        const record::Fixing& fixing = scene.detail(one).fixing;
        if (fixing.part != Part::line) return scene.box(one);
        const space::Sectors& sectors = *scene.level.sectors;
        return space::Box{sectors.nearest_on(sectors.plan.line_names.find(fixing.name)->second, scene.body(from).at)};
    };
    return space::gap(as_seen_from(slot, other), as_seen_from(other, slot));
}

void tell_lines(const Scene& scene, Slot slot, const Point& from, std::uint32_t stopped_by) {
    if (in_use(scene, Hook::cross) && space::flat(from) != space::flat(scene.body(slot).at)) {
        scene.level.sectors->list_crossings(from, scene.body(slot).at, scene.worker.crossings);
        for (const space::Crossing& crossing : scene.worker.crossings) {
            send_hook(scene, Hook::cross, scene.ref(actor_of_line(scene, crossing.line)), scene.ref(slot))->cause =
                crossing.from_front ? content::words::front : content::words::back;
        }
    }
    if (const Slot line = actor_of_line(scene, stopped_by); line != no_slot)
        send_hook(scene, Hook::touch, scene.ref(line), scene.ref(slot));
}

void move_plane(const Scene& scene, Slot slot, Number height, bool force) {
    const space::Sectors& sectors = *scene.level.sectors;
    const std::uint16_t sector = sector_of(scene, slot);
    const space::Room before = sectors.rooms[sector];
    const bool floor = scene.detail(slot).fixing.part == Part::floor;
    const Number from = scene.body(slot).at.z;
    height = floor ? std::min(height, std::max(before.ceiling, from)) : std::max(height, std::min(before.floor, from));
    list_bodies_over(scene, sector);
    std::vector<space::Room>& rooms = scene.worker.rooms;
    rooms.clear();
    for (const sim::Nearby& each : scene.worker.nearby) rooms.push_back(sectors.room_for(scene.box(each.slot)));

    set_plane(scene, slot, height);
    bool squeezes = false;
    for (std::size_t at = 0; at < rooms.size(); ++at) {
        const Slot body = scene.worker.nearby[at].slot;
        if (!scene.is(body, sim::mark::solid)) continue;
        const Number left = sectors.room_for(scene.box(body)).height();
        if (left >= rooms[at].height() || left >= height_of(scene, body)) continue;
        squeezes = true;
        send_hook(scene, Hook::touch, scene.ref(slot), scene.ref(body));
    }
    if (squeezes && !force) return set_plane(scene, slot, from);

    for (std::size_t at = 0; at < rooms.size(); ++at) {
        const Slot body = scene.worker.nearby[at].slot;
        const space::Room now = sectors.room_for(scene.box(body));
        if (now == rooms[at] || scene.tuning.hosted || scene.is(body, sim::mark::copy)) continue;
        if (const Point& feet = scene.body(body).at; feet.z <= rooms[at].floor)
            move_to(scene, body, {feet.x, feet.y, now.floor});
        find_footing(scene, body);
    }
}

void release_bodies(const Scene& scene, Slot slot) {
    if (!is_plane(scene.detail(slot).fixing)) return;
    list_bodies_over(scene, sector_of(scene, slot));
    for (const sim::Nearby& each : scene.worker.nearby) find_footing(scene, each.slot);
}

}  // namespace mobwright::rules
