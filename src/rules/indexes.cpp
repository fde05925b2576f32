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
constexpr unsigned listed = mark::mover | mark::keeper | mark::drowsy | mark::asking;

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

MOBWRIGHT_APART void relist(const Scene& scene, Slot slot, unsigned changed) {
    const sim::Hot& hot = scene.actors.hot(slot);
    sim::Level& level = scene.level;
    const auto list = [&](std::uint16_t which, auto& roster) {
        if ((changed & which) != 0) roster.note(hot.core.ref.id(), slot, hot.is(which));
    };
    list(mark::mover, level.movers);
    list(mark::keeper, level.keepers);
    list(mark::drowsy, level.drowsy);
    list(mark::asking, level.asking);
    if ((changed & hot.marks & mark::keeper) != 0) level.keeper_came = true;
}

/// It has come or gone.
MOBWRIGHT_APART void index_presence(const Scene& scene, Slot slot) {
    sim::Level& level = scene.level;
    const bool present = scene.is(slot, mark::present);
    if (level.sectors != nullptr) index_fixing(scene, slot);
    if (level.districts) {
        present ? level.districts->insert(scene.actors.ticket(slot), scene.box(slot))
                : level.districts->erase(slot, scene.body(slot).at);
    }
    if (level.bodies) present ? level.bodies->insert(slot, scene.box(slot)) : level.bodies->erase(slot);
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
    count(mark::solid, level.counts.solid);
    count(mark::fixture, level.counts.fixture);
    count(mark::opaque, level.counts.opaque);
    count(mark::touchable, level.counts.touchable);
    count(mark::dozing, level.counts.dozing);
    count(mark::asleep, level.counts.asleep);
    const bool has_space_index = level.sectors != nullptr || level.districts || level.bodies;
    if ((changed & listed) != 0) relist(scene, slot, changed);
    if ((changed & mark::present) != 0 && has_space_index) index_presence(scene, slot);
}

}  // namespace

std::uint16_t marks_for(const Scene& scene, Slot slot) {
    const Status status = scene.core(slot).status;
    if (status == Status::dead) return 0;
    const Word* stats = scene.stats(slot);
    const bool loose = !scene.detail(slot).fixing;
    const bool solid = loose && stats[content::stats::solid.index].flag();
    const bool keeper = any_traits(scene, slot, [](const content::Traits& traits) { return traits.keeps_awake; });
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

MOBWRIGHT_FLAT Slot admit(const Scene& scene, const record::Actor& actor, Admission how) {
    const Slot slot = scene.actors.insert(actor, how.plain);
    if (how.as_copy) scene.actors.hot(slot).set(mark::copy, true);
    note_passage(scene, slot);
    compute_stats(scene, slot);
    reindex(scene, slot);
    sim::schedule(scene, slot, sim::first_pending(scene.actors, slot).when);
    return slot;
}

void dismiss(const Scene& scene, Slot slot) {
    note_passage(scene, slot);
    set_marks(scene, slot, 0);
    scene.actors.erase(slot);
}

}  // namespace mobwright::rules
