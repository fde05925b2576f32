#include "rules/indexes.hpp"

#include <algorithm>

#include "rules/fixings.hpp"
#include "rules/intents.hpp"
#include "rules/stats.hpp"
#include "rules/traits.hpp"
#include "sim/schedule.hpp"

namespace mobwright::rules {
namespace {

namespace mark = sim::mark;

constexpr unsigned activity = mark::mover | mark::asleep | mark::drowsy | mark::dozing | mark::asking;

constexpr unsigned when(bool condition, unsigned which) { return condition ? which : 0U; }

unsigned activity_marks(const Scene& scene, Slot slot, bool keeper) {
    const record::Core& core = scene.core(slot);
    if (scene.is(slot, mark::copy)) return when(core.asleep(), mark::asleep);
    const bool automatic = scene.game.settings.sleep != content::SleepMode::by_host;
    const bool may_sleep = automatic && !keeper && scene.kind(slot).hibernation != content::Hibernation::never;
    return when(core.asleep(), mark::asleep) |
           when(scene.tuning.hosted && has_intents(scene.detail(slot).intents), mark::asking) |
           when(!core.asleep() && is_moving(scene, slot), mark::mover) |
           when(may_sleep && core.sleep == record::Wakefulness::awake, mark::drowsy) |
           when(automatic && core.sleep == record::Wakefulness::asleep, mark::dozing);
}

void set_marks(const Scene& scene, Slot slot, std::uint16_t wanted) {
    sim::Hot& hot = scene.actors.hot(slot);
    const unsigned changed = (hot.marks ^ wanted) & unsigned{mark::indexed};
    if (changed == 0) return;
    hot.marks = static_cast<std::uint16_t>(hot.marks ^ changed);
    scene.worker.forget_surroundings();
    sim::Level& level = scene.level;
    const auto count = [&](std::uint16_t which, std::size_t& total) {
        if ((changed & which) != 0) total = hot.is(which) ? total + 1 : total - 1;
    };
    const auto list = [&](std::uint16_t which, auto& roster) {
        if ((changed & which) != 0) roster.note(hot.core.ref.id(), slot, hot.is(which));
    };
    count(mark::solid, level.counts.solid);
    count(mark::fixture, level.counts.fixture);
    count(mark::opaque, level.counts.opaque);
    count(mark::touchable, level.counts.touchable);
    count(mark::dozing, level.counts.dozing);
    count(mark::asleep, level.counts.asleep);
    list(mark::mover, level.movers);
    list(mark::keeper, level.keepers);
    list(mark::drowsy, level.drowsy);
    list(mark::asking, level.asking);
    if ((changed & wanted & mark::keeper) != 0) level.keeper_came = true;
    if ((changed & mark::present) != 0 && level.sectors != nullptr) index_fixing(scene, slot);
    if ((changed & mark::present) != 0 && level.districts) {
        hot.is(mark::present) ? level.districts->insert({hot.core.ref.id().value, slot}, scene.box(slot))
                              : level.districts->erase(slot, scene.body(slot).at);
    }
    if ((changed & mark::present) != 0 && level.bodies) {
        hot.is(mark::present) ? level.bodies->insert(slot, scene.box(slot)) : level.bodies->erase(slot);
    }
}

}  // namespace

std::uint16_t marks_for(const Scene& scene, Slot slot) {
    const Status status = scene.core(slot).status;
    if (status == Status::dead) return 0;
    const Word* stats = scene.stats(slot);
    const bool loose = !scene.detail(slot).fixing;
    const bool solid = loose && stats[content::stats::solid.index].flag();
    const bool keeper = any_traits(scene, slot, [&](const content::Traits& traits) {
        return std::ranges::any_of(scene.game.settings.keepers,
                                   [&](Name tag) { return content::has(traits.tags, tag); });
    });
    return static_cast<std::uint16_t>(mark::present | when(solid, mark::solid) |
                                      when(solid && status == Status::inert, mark::fixture) |
                                      when(loose && stats[content::stats::opaque.index].flag(), mark::opaque) |
                                      when(loose && hooks_into(scene, slot, Hook::touch), mark::touchable) |
                                      when(keeper, mark::keeper) | activity_marks(scene, slot, keeper));
}

void reindex_activity(const Scene& scene, Slot slot) {
    const sim::Hot& hot = scene.actors.hot(slot);
    if (!hot.is(mark::present)) return;
    set_marks(scene, slot,
              static_cast<std::uint16_t>((hot.marks & ~activity) | activity_marks(scene, slot, hot.is(mark::keeper))));
}

void reindex(const Scene& scene, Slot slot) {
    set_marks(scene, slot, marks_for(scene, slot));
    if (hooks_into(scene, slot, Hook::chat)) {
        scene.level.longest_hearing =
            std::max(scene.level.longest_hearing, scene.stat(slot, content::stats::sense_range).number());
    }
}

space::BodyIndex& index_bodies(const Scene& scene) {
    space::BodyIndex& index = scene.level.bodies.emplace(scene.tuning.cell_shift);
    for (Slot slot = 0; slot < scene.actors.end(); ++slot) {
        if (scene.is(slot, mark::present)) index.insert(slot, scene.box(slot));
    }
    return index;
}

void note_passage(const Scene& scene, Slot slot) {
    scene.touch(slot);
    const ActorId id = scene.ref(slot).id();
    if (base::issuer_of(id) != scene.level.record.issuer) scene.level.foreigners.push_back(id);
}

Slot admit(const Scene& scene, const record::Actor& actor, bool as_copy) {
    const Slot slot = scene.actors.insert(actor);
    scene.actors.hot(slot).set(mark::copy, as_copy);
    note_passage(scene, slot);
    compute_stats(scene, slot);
    reindex(scene, slot);
    sim::schedule(scene, slot, sim::first_pending(scene.actors, slot).when);
    return slot;
}

void dismiss(const Scene& scene, Slot slot) {
    note_passage(scene, slot);
    set_marks(scene, slot, 0);
    if (scene.level.trail) scene.level.trail->forget(slot);
    scene.actors.erase(slot);
}

}  // namespace mobwright::rules
