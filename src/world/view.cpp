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

bool reaches_into(const Region& region, const space::Box& box) {
    return box.centre.x + box.half_x >= region.low.x && box.centre.x - box.half_x <= region.high.x &&
           box.centre.y + box.half_y >= region.low.y && box.centre.y - box.half_y <= region.high.y;
}

MOBWRIGHT_INLINE bool is_within(const Scene& scene, const Region& region, Slot slot, const Point& at) {
    return (at.x >= region.low.x && at.x <= region.high.x && at.y >= region.low.y && at.y <= region.high.y) ||
           reaches_into(region, scene.box(slot).at(at));
}

/// Up to this many, looking at every actor is as quick as keeping districts.
constexpr std::size_t few_actors = 2000;

/// Fills Worker::due, by id, with all who are in the region and perhaps others.
void gather(const Scene& scene, const Region& region) {
    std::vector<sim::Ticket>& found = scene.worker.id_order.tickets();
    std::optional<sim::Districts>& districts = scene.level.districts;
    const auto for_everyone = [&](auto visit) {
        for (Slot slot = 0; slot < scene.actors.end(); ++slot) {
            if (scene.is(slot, sim::mark::present)) visit(scene.actors.ticket(slot));
        }
    };
    if (scene.actors.size() <= few_actors || (region.low == Region{}.low && region.high == Region{}.high)) {
        for_everyone([&](sim::Ticket each) { found.push_back(each); });
    } else {
        if (!districts || districts->is_outgrown(scene.actors)) {
            districts.emplace(scene.actors);
            for_everyone([&](sim::Ticket each) { districts->insert(each, scene.box(sim::slot_of(each))); });
        }
        districts->list(region.low, region.high, found);
    }
    scene.worker.id_order.redeem(scene.actors, scene.worker.due);
}

double progress_of(const record::Detail& detail, Tick now) {
    if (!detail.state_due) return 1;
    const Tick left = detail.state_due.ticks_left(now);
    return left >= detail.wait ? 0 : static_cast<double>(detail.wait - left) / static_cast<double>(detail.wait);
}

MOBWRIGHT_INLINE void add_view(const Scene& scene, Slot slot, View& view) {
    const record::Core& core = scene.core(slot);
    const sim::Cold& cold = scene.actors.cold(slot);
    // Copying a blank one is a few wide moves, where clearing one in place is a slow string instruction.
    static constexpr ActorView blank{.progress = 1, .state = content::words::idle};
    ActorView& shown = view.actors.emplace_back(blank);
    shown.id = core.ref.id();
    const Vector at = vector_of(cold.body.at);
    shown.at = at;
    const Point* before = scene.level.trail->before(slot, cold, scene.now);
    shown.previous = before != nullptr ? vector_of(*before) : at;
    shown.facing = base::exactly(cold.body.heading).to_double();
    shown.vital = core.vital.to_double();
    shown.kind = scene.kind(slot).name;
    shown.life = core.ref.life();
    shown.status = core.status;
    shown.awake = !core.asleep();
    if (scene.is(slot, sim::mark::detailed)) {
        const record::Detail& detail = scene.detail(slot);
        shown.key = detail.key;
        shown.progress = progress_of(detail, scene.now);
        shown.state = scene.game.states[rules::state_of(detail).index];
        shown.frame = detail.frame;
        shown.cast = detail.cast.what;
    }
    shown.first_effect = static_cast<std::uint32_t>(view.effects.size());
    for (const record::Effect& effect : scene.actors.effects(slot)) {
        view.effects.emplace_back() = {scene.game[effect.name].name,
                                       effect.ends ? effect.ends.ticks_left(scene.now) : -1};
        ++shown.effect_count;
    }
}

/// A peer's actors are where it shows them, and lie or stand as it shows them.
void add_posed_views(const Scene& scene, const world::Border& border, const Region& region, View& view) {
    gather(scene, {});
    for (const sim::SlotOfId& each : scene.worker.due) {
        const auto pose = border.poses.find(each.id);
        const bool posed = pose != border.poses.end();
        if (!is_within(scene, region, each.slot, posed ? pose->second.at : scene.body(each.slot).at)) continue;
        add_view(scene, each.slot, view);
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
    if (!level->trail) level->trail.emplace();
    const Scene scene = held_->scene(*level);
    if (world::is_a_peers(*held_)) {
        add_posed_views(scene, *held_->border, region, into);
        return {};
    }
    gather(scene, region);
    // In a large level each actor is a few misses of the cache, so a batch's memory is asked for all at once.
    constexpr std::size_t batch_size = 12;
    for (std::span<const sim::SlotOfId> rest = scene.worker.due; !rest.empty();) {
        const std::span<const sim::SlotOfId> batch = rest.first(std::min(rest.size(), batch_size));
        rest = rest.subspan(batch.size());
        for (const sim::SlotOfId& each : rest.first(std::min(rest.size(), batch_size)))
            scene.actors.prefetch(each.slot);
        for (const sim::SlotOfId& each : scene.actors.has_more_parts() ? batch : batch.first(0)) {
            scene.actors.prefetch_deadlines(each.slot);
            scene.actors.prefetch_detail(each.slot);
        }
        for (const sim::SlotOfId& each : batch) {
            if (is_within(scene, region, each.slot, scene.body(each.slot).at)) add_view(scene, each.slot, into);
        }
    }
    scene.worker.due.clear();
    return {};
}

}  // namespace mobwright
