// What a renderer reads: the actors of a region, in one pass.
#include <algorithm>

#include "rules/indexes.hpp"
#include "rules/states.hpp"
#include "world/input.hpp"

namespace mobwright {
namespace {

using sim::Scene;
using sim::Slot;

Vector vector_of(const Point& point) { return {point.x.to_double(), point.y.to_double(), point.z.to_double()}; }

bool is_within(const Region& region, const space::Box& box) {
    return box.centre.x + box.half_x >= region.low.x && box.centre.x - box.half_x <= region.high.x &&
           box.centre.y + box.half_y >= region.low.y && box.centre.y - box.half_y <= region.high.y;
}

/// In a large level each actor is a miss of the cache, so those a little ahead are asked for.
template <class Fetch, class Visit>
void for_each_fetched(std::span<sim::SlotOfId> all, Fetch fetch, Visit visit) {
    constexpr std::size_t ahead = 16;
    for (std::size_t at = 0; at < all.size(); ++at) {
        if (at + ahead < all.size()) fetch(all[at + ahead].slot);
        visit(all[at]);
    }
}

/// Fills Worker::due, by id.
void gather(const Scene& scene, const Region& region) {
    std::vector<sim::SlotOfId>& found = scene.worker.due;
    found.clear();
    if (region.low == Region{}.low && region.high == Region{}.high) {
        for (Slot slot = 0; slot < scene.actors.end(); ++slot) {
            if (scene.is(slot, sim::mark::present)) found.push_back({0, slot});
        }
    } else if (region.low.x <= region.high.x && region.low.y <= region.high.y) {
        const Point half{base::half(region.high.x) - base::half(region.low.x),
                         base::half(region.high.y) - base::half(region.low.y)};
        const space::Box area{region.low + half, half.x + base::micro(2), half.y + base::micro(2)};
        rules::bodies(scene).bodies_in(area, [&](Slot slot) { found.push_back({0, slot}); });
    }
    std::size_t count = 0;
    for_each_fetched(
        found, [&](Slot slot) { scene.actors.prefetch(slot); },
        [&](sim::SlotOfId each) {
            if (is_within(region, scene.box(each.slot))) found[count++] = {scene.ref(each.slot).id().value, each.slot};
        });
    found.resize(count);
    if (!std::ranges::is_sorted(found, {}, &sim::SlotOfId::id)) sim::sort_by_id(found, scene.worker.sorting);
}

double progress_of(const record::Detail& detail, Tick now) {
    if (!detail.state_due) return 1;
    const Tick left = detail.state_due.ticks_left(now);
    return left >= detail.wait ? 0 : static_cast<double>(detail.wait - left) / static_cast<double>(detail.wait);
}

void add_view(const Scene& scene, const sim::Trail& trail, Slot slot, View& view) {
    const record::Core& core = scene.core(slot);
    const record::Body& body = scene.body(slot);
    const record::Detail& detail = scene.detail(slot);
    const auto first_effect = static_cast<std::uint32_t>(view.effects.size());
    for (const record::Effect& effect : scene.actors.effects(slot))
        view.effects.push_back({scene.game[effect.name].name, effect.ends ? effect.ends.ticks_left(scene.now) : -1});
    const Vector at = vector_of(body.at);
    const Point* before = trail.before(slot, scene.now);
    view.actors.push_back({.id = core.ref.id(),
                           .key = detail.key,
                           .at = at,
                           .previous = before != nullptr ? vector_of(*before) : at,
                           .facing = base::micro(body.heading).to_double(),
                           .progress = progress_of(detail, scene.now),
                           .vital = core.vital.to_double(),
                           .kind = scene.kind(slot).name,
                           .state = scene.game.states[rules::state_of(detail).index],
                           .frame = detail.frame,
                           .cast = detail.cast.what,
                           .life = core.ref.life(),
                           .first_effect = first_effect,
                           .effect_count = static_cast<std::uint32_t>(view.effects.size()) - first_effect,
                           .status = core.status,
                           .awake = !core.asleep()});
}

}  // namespace

Result<> World::view(const Region& region, View& into) const {
    into.actors.clear();
    into.effects.clear();
    const Result<LevelId> name = held_->level_named(region.level);
    if (!name) return name.error();
    sim::Level* level = held_->levels[name->index].get();
    if (level == nullptr) return world::refused(rules::Refusal::no_level);
    const sim::Trail& trail = level->trail ? *level->trail : level->trail.emplace();
    const Scene scene = held_->scene(*level);
    gather(scene, region);
    for_each_fetched(
        scene.worker.due,
        [&](Slot slot) {
            scene.actors.prefetch(slot);
            trail.prefetch(slot);
        },
        [&](const sim::SlotOfId& each) { add_view(scene, trail, each.slot, into); });
    scene.worker.due.clear();
    return {};
}

}  // namespace mobwright
