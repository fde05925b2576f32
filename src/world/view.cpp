// What a renderer reads: the actors of a region, in one pass.
#include <algorithm>

#include "rules/states.hpp"
#include "world/border.hpp"
#include "world/values.hpp"

namespace mobwright {
namespace {

using sim::Portrait;
using sim::Scene;
using sim::Slot;

Vector vector_of(const Point& point) { return {point.x.to_double(), point.y.to_double(), point.z.to_double()}; }

bool reaches_into(const Region& region, const space::Box& box) {
    return box.centre.x + box.half_x >= region.low.x && box.centre.x - box.half_x <= region.high.x &&
           box.centre.y + box.half_y >= region.low.y && box.centre.y - box.half_y <= region.high.y;
}

MOBWRIGHT_INLINE bool holds(const Region& region, const Point& at) {
    return at.x >= region.low.x && at.x <= region.high.x && at.y >= region.low.y && at.y <= region.high.y;
}

MOBWRIGHT_INLINE bool is_within(const Scene& scene, const Region& region, Slot slot, const Point& at) {
    return holds(region, at) || reaches_into(region, scene.box(slot).at(at));
}

/// Up to this many, looking at every actor is as quick as keeping districts.
constexpr std::size_t few_actors = 2000;

bool is_a_part_of_many(const Scene& scene, const Region& region) {
    return scene.actors.size() > few_actors && (region.low != Region{}.low || region.high != Region{}.high);
}

template <class Visit>
void for_everyone(const Scene& scene, Visit visit) {
    for (Slot slot = 0; slot < scene.actors.end(); ++slot) {
        if (scene.is(slot, sim::mark::present)) visit(scene.actors.ticket(slot));
    }
}

/// By id, in Worker::due.
std::span<const sim::SlotOfId> everyone(const Scene& scene) {
    std::vector<sim::Ticket>& found = scene.worker.id_order.tickets();
    for_everyone(scene, [&](sim::Ticket each) { found.push_back(each); });
    scene.worker.id_order.redeem(scene.actors, scene.worker.due);
    return scene.worker.due;
}

const sim::Districts& districts_of(const Scene& scene) {
    std::optional<sim::Districts>& districts = scene.level.districts;
    if (districts && !districts->is_outgrown(scene.actors)) return *districts;
    sim::Districts& fresh = districts.emplace(scene.actors);
    for_everyone(scene, [&](sim::Ticket each) { fresh.insert(each, scene.box(sim::slot_of(each))); });
    return fresh;
}

MOBWRIGHT_INLINE void portray(const Scene& scene, Slot slot, Portrait& portrait, Portrait::Detail& more) {
    const record::Core& core = scene.core(slot);
    const sim::Cold& cold = scene.actors.cold(slot);
    portrait = {.at = cold.body.at,
                .vital = core.vital,
                .kind = scene.kind(slot).name,
                .heading = cold.body.heading,
                .life = core.ref.life(),
                .status = core.status,
                .awake = !core.asleep(),
                .detailed = scene.is(slot, sim::mark::detailed),
                .moved = scene.level.trail->before(slot, cold, scene.now) != nullptr};
    if (auto effects = scene.actors.effects(slot); !effects.empty()) {
        portrait.effect = scene.game[(*effects).name].name;
        portrait.effect_ends = (*effects).ends;
        ++effects;
        portrait.more_effects = !effects.empty();
    }
    if (!portrait.detailed) return;
    const record::Detail& detail = scene.detail(slot);
    more = {detail.key,   detail.state_due, detail.wait, scene.game.states[rules::state_of(detail).index],
            detail.frame, detail.cast.what};
}

double progress_of(const Portrait::Detail& detail, Tick now) {
    if (!detail.state_due) return 1;
    const Tick left = detail.state_due.ticks_left(now);
    return left >= detail.wait ? 0 : static_cast<double>(detail.wait - left) / static_cast<double>(detail.wait);
}

MOBWRIGHT_INLINE void add_effect(const Scene& scene, Name name, record::Deadline ends, View& view) {
    EffectView& shown = view.effects.emplace_back();
    shown.name = name;
    shown.ticks_left = ends ? ends.ticks_left(scene.now) : -1;
}

MOBWRIGHT_APART void add_effects(const Scene& scene, Slot slot, View& view) {
    for (const record::Effect& each : scene.actors.effects(slot))
        add_effect(scene, scene.game[each.name].name, each.ends, view);
}

MOBWRIGHT_APART Vector previous_place(const Scene& scene, Slot slot) {
    return vector_of(*scene.level.trail->before(slot, scene.actors.cold(slot), scene.now));
}

/// It sets every field of `shown`.
MOBWRIGHT_INLINE void show(const Scene& scene, const sim::SlotOfId& actor, const Portrait& portrait,
                           const Portrait::Detail& detail, ActorView& shown, View& view) {
    shown.id = {actor.id};
    shown.previous.x = shown.at.x = portrait.at.x.to_double();
    shown.previous.y = shown.at.y = portrait.at.y.to_double();
    shown.previous.z = shown.at.z = portrait.at.z.to_double();
    shown.facing = base::exactly(portrait.heading).to_double();
    shown.vital = portrait.vital.to_double();
    shown.kind = portrait.kind;
    shown.life = portrait.life;
    shown.status = portrait.status;
    shown.awake = portrait.awake;
    shown.key = 0;
    shown.progress = 1;
    shown.state = content::words::idle;
    shown.frame = shown.cast = {};
    if (portrait.detailed) {
        shown.key = detail.key;
        shown.progress = progress_of(detail, scene.now);
        shown.state = detail.state;
        shown.frame = detail.frame;
        shown.cast = detail.cast;
    }
    if (portrait.moved) shown.previous = previous_place(scene, actor.slot);
    shown.first_effect = static_cast<std::uint32_t>(view.effects.size());
    if (portrait.more_effects) {
        add_effects(scene, actor.slot, view);
    } else if (portrait.effect) {
        add_effect(scene, portrait.effect, portrait.effect_ends, view);
    }
    shown.effect_count = static_cast<std::uint32_t>(view.effects.size()) - shown.first_effect;
}

void add_view(const Scene& scene, const sim::SlotOfId& actor, View& view) {
    Portrait portrait;
    Portrait::Detail detail;
    portray(scene, actor.slot, portrait, detail);
    show(scene, actor, portrait, detail, view.actors.emplace_back(), view);
}

/// In a large level each actor is a few misses of the cache, so a batch's memory is asked for all at once.
template <class Visit>
void fetch_each(const sim::ActorTable& actors, std::span<const sim::SlotOfId> rest, Visit visit) {
    constexpr std::size_t batch_size = 12;
    while (!rest.empty()) {
        const std::span<const sim::SlotOfId> batch = rest.first(std::min(rest.size(), batch_size));
        rest = rest.subspan(batch.size());
        for (const sim::SlotOfId& each : rest.first(std::min(rest.size(), batch_size))) actors.prefetch(each.slot);
        for (const sim::SlotOfId& each : actors.has_more_parts() ? batch : batch.first(0)) {
            actors.prefetch_deadlines(each.slot);
            actors.prefetch_detail(each.slot);
        }
        for (const sim::SlotOfId& each : batch) visit(each);
    }
}

void show_from_records(const Scene& scene, const Region& region, View& view) {
    view.actors.clear();
    fetch_each(scene.actors, everyone(scene), [&](const sim::SlotOfId& each) {
        if (is_within(scene, region, each.slot, scene.body(each.slot).at)) add_view(scene, each, view);
    });
}

/// Of all who are in the region, and perhaps others.
sim::Portraits& portraits_for(const Scene& scene, const sim::Districts& districts, const Region& region) {
    sim::Portraits& portraits = scene.level.portraits ? *scene.level.portraits : scene.level.portraits.emplace();
    std::vector<sim::Ticket>& wanted = scene.worker.id_order.tickets();
    districts.list(region.low, region.high, wanted);
    portraits.sift(wanted, scene.actors.end());
    scene.worker.id_order.redeem(scene.actors, scene.worker.due);
    portraits.seat(scene.worker.due);
    fetch_each(scene.actors, scene.worker.due, [&](const sim::SlotOfId& each) {
        portray(scene, each.slot, portraits[each.kept_at], portraits.detail(each.kept_at));
        // A previous place lapses by itself, a mover may coast, and a copy may be given a key, all with no touch.
        if (!portraits[each.kept_at].moved && !scene.is(each.slot, sim::mark::mover | sim::mark::copy))
            portraits.vouch_for(each.slot);
    });
    return portraits;
}

void show_from_portraits(const Scene& scene, const Region& region, View& view) {
    const sim::Districts& districts = districts_of(scene);
    sim::Portraits& portraits = portraits_for(scene, districts, region);
    const Number margin = districts.widest_half();
    const Region near{.low = region.low - Point{margin, margin}, .high = region.high + Point{margin, margin}};
    // What the last frame has left is written over.
    std::vector<ActorView>& shown = view.actors;
    auto next = shown.begin();
    for (const sim::Portraits::Sitter& each : portraits.sitters()) {
        if (each.views_missed != 0) continue;
        const Portrait& portrait = portraits[each.portrait];
        base::prefetch_beyond(&portrait);
        if (!holds(region, portrait.at) && !(holds(near, portrait.at) && reaches_into(region, scene.box(each.slot))))
            continue;
        if (next == shown.end()) [[unlikely]]
            next = shown.emplace(next);
        base::prefetch_beyond(&*next);
        show(scene, {each.id, each.slot}, portrait, portraits.detail(each.portrait), *next++, view);
    }
    shown.erase(next, shown.end());
}

/// A peer's actors are where it shows them, and lie or stand as it shows them.
void show_posed(const Scene& scene, const world::Border& border, const Region& region, View& view) {
    view.actors.clear();
    for (const sim::SlotOfId& each : everyone(scene)) {
        const auto pose = border.poses.find(each.id);
        const bool posed = pose != border.poses.end();
        if (!is_within(scene, region, each.slot, posed ? pose->second.at : scene.body(each.slot).at)) continue;
        add_view(scene, each, view);
        if (!posed) continue;
        ActorView& shown = view.actors.back();
        if (pose->second.down && shown.status == Status::alive) shown.status = Status::down;
        shown.at = vector_of(pose->second.at);
        shown.previous = shown.status == Status::down ? shown.at : vector_of(pose->second.previous);
    }
}

Result<sim::Level*> level_of(const world::State& state, const Region& region) {
    if (world::is_nan(region.low) || world::is_nan(region.high)) return world::not_finite();
    const Result<LevelId> name = state.level_named(region.level);
    if (!name) return name.error();
    if (!state.levels[name->index]) return world::refused(rules::Refusal::no_level);
    return state.levels[name->index].get();
}

}  // namespace

Result<> World::view(const Region& region, View& into) const {
    into.effects.clear();
    const Result<sim::Level*> level = level_of(*held_, region);
    if (!level) {
        into.actors.clear();
        return level.error();
    }
    if (!(*level)->trail) (*level)->trail.emplace();
    const Scene scene = held_->scene(**level);
    if (world::is_a_peers(*held_)) {
        show_posed(scene, *held_->border, region, into);
    } else if (is_a_part_of_many(scene, region)) {
        show_from_portraits(scene, region, into);
    } else {
        show_from_records(scene, region, into);
    }
    scene.worker.due.clear();
    return {};
}

}  // namespace mobwright
