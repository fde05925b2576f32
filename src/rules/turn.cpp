#include "rules/turn.hpp"

#include <algorithm>

#include "base/prefetch.hpp"
#include "rules/commands.hpp"
#include "rules/deadlines.hpp"
#include "rules/heights.hpp"
#include "rules/indexes.hpp"
#include "rules/motion.hpp"
#include "rules/sleep.hpp"
#include "rules/tallying.hpp"
#include "rules/walking.hpp"
#include "sim/schedule.hpp"

namespace mobwright::rules {
namespace {

/// Whether a flight in this level could meet anything at all.
bool is_clear(const sim::Level& level) {
    return level.counts.solid == 0 && level.counts.touchable == 0 && !level.space->has_walls();
}

/// One that was raised in this tick may have a mover's id and slot, but is not packed.
bool still_moves(const sim::ActorTable& actors, const sim::SlotOfId& mover) {
    return actors.holds(mover) && actors.hot(mover.slot).is(sim::mark::mover) &&
           actors.hot(mover.slot).is(sim::mark::packed);
}

/// With nothing to meet and nobody to home on, the tick of a flight is an addition. Gives how many of the movers, from
/// the first, it has advanced.
template <class Note>
std::size_t coast(sim::ActorTable& actors, std::span<const sim::SlotOfId> movers, Note note) {
    constexpr std::size_t ahead = 32;
    sim::Cold* const packed = &actors.packed(0);
    const auto advance = [&](const sim::SlotOfId& mover, const sim::SlotOfId& coming) MOBWRIGHT_INLINE_LAMBDA {
        base::prefetch(&packed[coming.kept_at]);
        sim::Cold& cold = packed[mover.kept_at];
        record::Body& body = cold.body;
        if (body.flight <= 1 || cold.detailed != 0) return false;
        Point to = body.at;
        if (!base::add_exactly(to.x, body.velocity_x, to.x) || !base::add_exactly(to.y, body.velocity_y, to.y))
            return false;
        if (body.flight != record::Body::endless) --body.flight;
        note(mover.slot, cold, to);
        body.at.x = to.x;
        body.at.y = to.y;
        return true;
    };
    const sim::SlotOfId* next = movers.data();
    const sim::SlotOfId* const end = next + movers.size();
    for (const sim::SlotOfId* const near_end = end - std::min(ahead, movers.size());
         next != near_end && advance(*next, next[ahead]);)
        ++next;
    while (next != end && advance(*next, movers.back())) ++next;
    return static_cast<std::size_t>(next - movers.data());
}

std::size_t coast(const Scene& scene, std::span<const sim::SlotOfId> movers) {
    sim::Level& level = scene.level;
    const bool watched = scene.worker.tracking || scene.worker.profile != nullptr;
    if (movers.empty() || !is_clear(level) || !level.movers.unchanged() || watched) return 0;
    if (!level.trail && !level.bodies) return coast(level.actors, movers, [](auto&&... /*unused*/) {});
    return coast(level.actors, movers, [&](Slot slot, sim::Cold& cold, const Point& to) MOBWRIGHT_INLINE_LAMBDA {
        if (level.bodies) level.bodies->move(slot, to);
        if (!level.trail) return;
        level.trail->note(slot, cold, cold.body.at, scene.now);
        if (level.districts) level.districts->move(slot, cold.body.at, to);
    });
}

/// In a world of many levels, none is in any cache when its turn comes. To ask for all the bodies of a small one costs
/// less than to wait for each that a mover comes near.
void prefetch_bodies(const sim::Level& level, std::size_t movers) {
    constexpr std::size_t few = 512;
    constexpr std::size_t for_each_mover = 32;
    if (!level.bodies || level.actors.end() > std::min(few, movers * for_each_mover)) return;
    level.bodies->prefetch();
    for (Slot slot = 0; slot < level.actors.end(); ++slot) level.actors.prefetch(slot);
}

void prefetch_movers(const Scene& scene, std::span<const sim::SlotOfId> batch) {
    scene.actors.prefetch_records(batch);
    for (const sim::SlotOfId& mover : batch) scene.level.space->prefetch(scene.body(mover.slot).at);
}

void advance_movers(const Scene& scene) {
    std::span<const sim::SlotOfId> rest = scene.level.movers.members(scene.actors);
    prefetch_bodies(scene.level, rest.size());
    std::size_t unfetched = rest.size();
    for (rest = rest.subspan(coast(scene, rest)); !rest.empty(); rest = rest.subspan(coast(scene, rest))) {
        if (rest.size() <= unfetched) {
            unfetched = rest.size() - std::min(rest.size(), sim::batch_of_records);
            prefetch_movers(scene, rest.first(rest.size() - unfetched));
        }
        const sim::SlotOfId mover = rest.front();
        rest = rest.subspan(1);
        if (!still_moves(scene.actors, mover)) continue;
        const Tallying tallying(scene, mover.slot, sim::Due::state);
        if (scene.detail(mover.slot).falling) fall_on(scene, mover.slot);
        if (scene.body(mover.slot).flight > 0) {
            fly(scene, mover.slot);
        } else if (scene.detail(mover.slot).walk.under_way) {
            walk_on(scene, mover.slot);
        }
        settle(scene, mover.slot);
        drain(scene);
    }
}

}  // namespace

void step_level(const Scene& scene) {
    advance_movers(scene);
    meet_deadlines(scene);
    if (sleep_review_is_due(scene)) review_sleep(scene);
}

void rest_level(const Scene& scene) {
    sim::Level& level = scene.level;
    if (level.keeper_came) review_sleep(scene);
    scene.worker.search.visited = 0;
    level.wheel.file();
    if (sim::wheel_is_outgrown(level)) sim::rebuild_wheel(scene);
    level.movers.tidy(level.actors);
    level.keepers.tidy();
    level.drowsy.tidy();
    level.asking.tidy();
}

std::optional<Tick> next_turn(const content::Game& game, const sim::Level& level, Tick now, bool exact) {
    if (!level.movers.empty()) return now + 1;
    const std::optional<Tick> due = exact ? sim::next_deadline(level, now) : level.wheel.next(now, now);
    const std::optional<Tick> review = next_sleep_review(game, level, now);
    return due && review ? std::min(due, review) : due ? due : review;
}

}  // namespace mobwright::rules
