#include "world/index_check.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "rules/fixings.hpp"
#include "rules/indexes.hpp"
#include "rules/stats.hpp"
#include "rules/turn.hpp"
#include "sim/schedule.hpp"

namespace mobwright::world {
namespace {

namespace mark = sim::mark;
using sim::Scene;
using sim::Slot;

bool stats_are_fresh(const Scene& scene, Slot slot) {
    std::vector<Word>& cached = scene.worker.lists;
    cached.assign(scene.stats(slot), scene.stats(slot) + scene.game.stats.size());
    const bool was_quiet = std::exchange(scene.worker.quiet, true);
    rules::compute_stats(scene, slot);
    scene.worker.quiet = was_quiet;
    const bool same = std::equal(cached.begin(), cached.end(), scene.stats(slot));
    cached.clear();
    return same;
}

bool is_scheduled(const Scene& scene, Slot slot) {
    const record::Deadline first = sim::first_pending(scene.actors, slot).when;
    const std::uint16_t bucket = scene.actors.hot(slot).bucket;
    if (bucket == scene.level.wheel.bucket_of(scene.now)) return false;
    if (!first.runs()) return true;
    const sim::Wheel& wheel = scene.level.wheel;
    if (bucket == sim::no_bucket || wheel.tick_of(bucket, scene.now + 1) > std::max(first.tick(), scene.now + 1))
        return false;
    bool listed = false;
    wheel.for_each(bucket, [&](sim::Ticket each) { listed = listed || each == scene.actors.ticket(slot); });
    return listed;
}

bool is_in_the_grid_as_it_should_be(const Scene& scene, Slot slot) {
    if (!scene.level.bodies) return true;
    const space::Box box = scene.box(slot);
    unsigned found = 0;
    scene.level.bodies->bodies_in({box.centre + Point{box.half_x, box.half_y}},
                                  [&](Slot each) { found += each == slot ? 1 : 0; });
    return found == (scene.is(slot, mark::present) ? 1U : 0U);
}

std::string_view stale_index_of(const State& state, const Scene& scene, Slot slot) {
    const Found found = state.find(scene.ref(slot).id());
    if (found.level != &scene.level || found.slot != slot) return "cannot be found by its id";
    if (!stats_are_fresh(scene, slot)) return "has stats that its record does not give";
    if ((scene.actors.hot(slot).marks & mark::indexed) != rules::marks_for(scene, slot))
        return "has marks that its record does not give";
    if ((scene.actors.cold(slot).detailed != 0) != scene.is(slot, mark::detailed))
        return "has parts that disagree on whether it has a detail";
    if (!is_scheduled(scene, slot)) return "is not in the wheel by its first deadline";
    return is_in_the_grid_as_it_should_be(scene, slot) ? "" : "is not where the spatial index has it";
}

bool fixings_are_fresh(const Scene& scene) {
    space::Sectors* sectors = scene.level.sectors;
    if (sectors == nullptr) return true;
    space::Sectors fresh(scene.game[scene.level.record.name]);
    scene.level.sectors = &fresh;
    for (Slot slot = 0; slot < scene.actors.end(); ++slot) {
        if (scene.is(slot, mark::present)) rules::index_fixing(scene, slot);
    }
    scene.level.sectors = sectors;
    return fresh.rooms == sectors->rooms && fresh.line_actors == sectors->line_actors;
}

bool lists_exactly(const Scene& scene, std::span<const sim::SlotOfId> members, std::uint16_t marked,
                   std::size_t count) {
    return members.size() == count && std::ranges::is_sorted(members, {}, &sim::SlotOfId::id) &&
           std::ranges::all_of(members, [&](const sim::SlotOfId& each) {
               return scene.actors.holds(each) && scene.is(each.slot, marked);
           });
}

}  // namespace

std::string stale_index_in(const State& state, sim::Level& level) {
    const Scene scene = state.scene(level);
    for (Slot slot = 0; slot < level.actors.end(); ++slot) {
        const std::string_view stale = scene.ref(slot) ? stale_index_of(state, scene, slot) : "";
        if (!stale.empty()) return base::join({"actor ", to_string(scene.ref(slot).id()), " ", stale});
    }
    const auto count = [&](std::uint16_t marked) {
        std::size_t total = 0;
        for (Slot slot = 0; slot < level.actors.end(); ++slot) total += scene.is(slot, marked) ? 1U : 0U;
        return total;
    };
    const sim::Counts counts{count(mark::solid),     count(mark::fixture), count(mark::opaque),
                             count(mark::touchable), count(mark::dozing),  count(mark::asleep)};
    if (!fixings_are_fresh(scene)) return "the floors, ceilings or lines are not as their actors are";
    if (counts != level.counts) return "the counts of bodies and sleepers are wrong";
    if (!lists_exactly(scene, level.movers.members(level.actors), mark::mover, count(mark::mover)))
        return "the list of movers is wrong";
    if (!lists_exactly(scene, level.keepers.members(), mark::keeper, count(mark::keeper)))
        return "the list of keepers is wrong";
    if (!lists_exactly(scene, level.drowsy.members(), mark::drowsy, count(mark::drowsy)))
        return "the list of those awake is wrong";
    if (!lists_exactly(scene, level.asking.members(), mark::asking, count(mark::asking)))
        return "the list of those with intents is wrong";
    const Tick needed = rules::next_turn(state.game, level, state.now, true).value_or(no_turn);
    return state.next_turns[level.record.name.index] <= needed ? "" : "its next turn is later than its next deadline";
}

}  // namespace mobwright::world
