#include "rules/heights.hpp"

#include <algorithm>

#include "rules/fixings.hpp"
#include "rules/indexes.hpp"
#include "rules/intents.hpp"
#include "rules/motion.hpp"

namespace mobwright::rules {
namespace {

void set_height(const Scene& scene, Slot slot, Number z) {
    const Point& at = scene.body(slot).at;
    if (z != at.z) move_to(scene, slot, {at.x, at.y, z});
}

/// A launch carries what has no solid body.
bool is_borne(const Scene& scene, Slot slot) {
    return scene.stat(slot, content::stats::flies).flag() ||
           (scene.body(slot).flight > 0 && !scene.is(slot, sim::mark::solid));
}

void set_falling(const Scene& scene, Slot slot, bool falling) {
    if (falling == scene.detail(slot).falling) return;
    scene.touch(slot);
    record::Detail& detail = scene.edit(slot);
    detail.falling = falling;
    if (!falling && !is_borne(scene, slot)) detail.velocity_z = 0;
    reindex_activity(scene, slot);
}

}  // namespace

bool meet_in_height(const Scene& scene, Slot slot, Number rise, Slot other) {
    const Number height = height_of(scene, other);
    const Number above = scene.body(slot).at.z - scene.body(other).at.z;
    return height == 0 ||
           (above + std::min(rise, Number()) <= height && above + std::max(rise, Number()) >= -height_of(scene, slot));
}

void find_footing_among_sectors(const Scene& scene, Slot slot) {
    if (scene.tuning.hosted || scene.detail(slot).fixing || scene.core(slot).status == Status::dead) return;
    if (scene.is(slot, sim::mark::copy)) return;
    const space::Room room = scene.level.sectors->room_for(scene.box(slot));
    const Number z = std::max(std::min(scene.body(slot).at.z, room.ceiling - height_of(scene, slot)), room.floor);
    const bool unsupported = z > room.floor && room != space::Room{} && !is_borne(scene, slot);
    const bool falls = unsupported && scene.game.settings.gravity > 0;
    if (z < scene.body(slot).at.z && falls && scene.detail(slot).velocity_z > 0) scene.edit(slot).velocity_z = 0;
    set_height(scene, slot, unsupported && !falls ? room.floor : z);
    set_falling(scene, slot, falls);
}

void fall_on(const Scene& scene, Slot slot) {
    if (scene.level.sectors == nullptr || scene.tuning.hosted) return set_falling(scene, slot, false);
    Number& velocity = scene.edit(slot).velocity_z;
    velocity -= scene.game.settings.gravity;
    set_height(scene, slot, scene.body(slot).at.z + velocity);
    find_footing(scene, slot);
}

bool hover(const Scene& scene, Slot slot, std::uint32_t line, const Point& move) {
    if (line == content::no_line || !scene.stat(slot, content::stats::flies).flag()) return false;
    const space::Passage passage = passage_of(scene.stats(slot));
    const std::optional<space::Room> gap = scene.level.sectors->opening(line, passage);
    if (!gap || gap->height() <= 0 || gap->height() < passage.height) return false;
    const Number z = scene.body(slot).at.z;
    const Number most = base::length(move);
    set_height(scene, slot, std::clamp(std::clamp(z, gap->floor, gap->ceiling - passage.height), z - most, z + most));
    find_footing(scene, slot);
    return scene.body(slot).at.z != z;
}

Refusal lift(const Scene& scene, Slot slot, Number distance, bool force) {
    if (const Refusal why = incapacity(scene, slot); why != Refusal::none) return refuse(scene, slot, why);
    const content::Part part = scene.detail(slot).fixing.part;
    if (part == content::Part::line) return refuse(scene, slot, Refusal::fixed);
    const Number wanted = scene.body(slot).at.z + distance;
    if (part == content::Part::none) {
        set_height(scene, slot, wanted);
        scene.tuning.hosted ? ask_placing(scene, slot) : find_footing(scene, slot);
    } else {
        move_plane(scene, slot, wanted, force);
    }
    return refuse(scene, slot, scene.body(slot).at.z == wanted ? Refusal::none : Refusal::blocked);
}

}  // namespace mobwright::rules
