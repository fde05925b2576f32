// What a renderer reads: the actors of a region, in one pass.
#include <algorithm>

#include "rules/states.hpp"
#include "world/border.hpp"
#include "world/values.hpp"

namespace mobwright {
namespace {

using sim::Scene;
using sim::Slot;

Vector vector_of(const Point& point) { return {point.x.to_double(), point.y.to_double(), point.z.to_double()}; }

bool is_within(const Region& region, const space::Box& box) {
    return box.centre.x + box.half_x >= region.low.x && box.centre.x - box.half_x <= region.high.x &&
           box.centre.y + box.half_y >= region.low.y && box.centre.y - box.half_y <= region.high.y;
}

/// Up to this many, looking at every actor is as quick as keeping districts.
constexpr std::size_t few_actors = 2000;

/// Fills Worker::due, by id, with all who are in the region and perhaps others.
void gather(const Scene& scene, const Region& region) {
    std::vector<sim::SlotOfId>& found = scene.worker.due;
    std::optional<sim::Districts>& districts = scene.level.districts;
    const auto for_everyone = [&](auto visit) {
        for (Slot slot = 0; slot < scene.actors.end(); ++slot) {
            if (scene.is(slot, sim::mark::present)) visit(sim::SlotOfId{scene.ref(slot).id().value, slot});
        }
    };
    found.clear();
    if (scene.actors.size() <= few_actors || (region.low == Region{}.low && region.high == Region{}.high)) {
        for_everyone([&](const sim::SlotOfId& each) { found.push_back(each); });
    } else {
        if (!districts || districts->is_outgrown(scene.actors)) {
            districts.emplace(scene.actors);
            for_everyone([&](const sim::SlotOfId& each) { districts->insert(each, scene.box(each.slot)); });
        }
        districts->list(region.low, region.high, found);
    }
    if (!std::ranges::is_sorted(found, {}, &sim::SlotOfId::id)) sim::sort_by_id(found, scene.worker.sorting);
}

double progress_of(const record::Detail& detail, Tick now) {
    if (!detail.state_due) return 1;
    const Tick left = detail.state_due.ticks_left(now);
    return left >= detail.wait ? 0 : static_cast<double>(detail.wait - left) / static_cast<double>(detail.wait);
}

void add_view(const Scene& scene, sim::Trail& trail, Slot slot, View& view) {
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

/// A peer's actors are where it shows them, and lie or stand as it shows them.
void add_posed_views(const Scene& scene, const world::Border& border, const Region& region, View& view) {
    gather(scene, {});
    for (const sim::SlotOfId& each : scene.worker.due) {
        const auto pose = border.poses.find(each.id);
        const bool posed = pose != border.poses.end();
        if (!is_within(region, posed ? scene.box(each.slot).at(pose->second.at) : scene.box(each.slot))) continue;
        add_view(scene, *scene.level.trail, each.slot, view);
        if (!posed) continue;
        ActorView& shown = view.actors.back();
        if (pose->second.down && shown.status == Status::alive) shown.status = Status::down;
        shown.at = vector_of(pose->second.at);
        shown.previous = shown.status == Status::down ? shown.at : vector_of(pose->second.previous);
    }
    scene.worker.due.clear();
}

}  // namespace

Result<> World::view(const Region& region, View& into) const {
    into.actors.clear();
    into.effects.clear();
    if (world::is_nan(region.low) || world::is_nan(region.high)) return world::not_finite();
    const Result<LevelId> name = held_->level_named(region.level);
    if (!name) return name.error();
    sim::Level* level = held_->levels[name->index].get();
    if (level == nullptr) return world::refused(rules::Refusal::no_level);
    sim::Trail& trail = level->trail ? *level->trail : level->trail.emplace();
    const Scene scene = held_->scene(*level);
    if (world::is_a_peers(*held_)) {
        add_posed_views(scene, *held_->border, region, into);
        return {};
    }
    gather(scene, region);
    // In a large level each actor is a few misses of the cache, so a batch's memory is asked for all at once.
    constexpr std::size_t batch_size = 32;
    for (std::span<const sim::SlotOfId> rest = scene.worker.due; !rest.empty();) {
        const std::span<const sim::SlotOfId> batch = rest.first(std::min(rest.size(), batch_size));
        rest = rest.subspan(batch.size());
        for (const sim::SlotOfId& each : rest.first(std::min(rest.size(), batch_size))) {
            scene.actors.prefetch(each.slot);
            trail.prefetch_to_read(each.slot);
        }
        for (const sim::SlotOfId& each : batch) {
            const std::uint32_t effects = scene.actors.hot(each.slot).effects;
            if (effects != sim::no_node) base::prefetch(&scene.actors.effect_pool[effects]);
            scene.actors.prefetch_detail(each.slot);
        }
        for (const sim::SlotOfId& each : batch) {
            if (is_within(region, scene.box(each.slot))) add_view(scene, trail, each.slot, into);
        }
    }
    scene.worker.due.clear();
    return {};
}

}  // namespace mobwright
