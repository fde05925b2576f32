#include "rules/sleep.hpp"

#include <algorithm>
#include <utility>

#include "rules/commands.hpp"
#include "rules/indexes.hpp"
#include "rules/states.hpp"
#include "rules/traits.hpp"
#include "sim/schedule.hpp"

namespace mobwright::rules {
namespace {

namespace mark = sim::mark;
using content::SleepMode;
using record::Wakefulness;

template <class Visit>
void for_each_pausable(const Scene& scene, Slot slot, Visit visit) {
    if (scene.game.effects_sleep) {
        for (record::Effect& effect : scene.actors.effects(slot)) {
            if (!scene.game[effect.name].sleeps) continue;
            visit(effect.due);
            visit(effect.ends);
        }
    }
    if (!scene.is(slot, mark::detailed)) return;
    record::Detail& detail = scene.edit(slot);
    visit(detail.cast.due);
    visit(detail.state_due);
    visit(detail.look_due);
}

bool within_radius(const Scene& scene, Slot a, Slot b) {
    const Number radius = scene.game.settings.sleep_radius;
    const Point way = scene.body(a).at - scene.body(b).at;
    return base::abs(way.x) <= radius && base::abs(way.y) <= radius && base::length(way) <= radius;
}

void list_waking(const Scene& scene, std::vector<sim::SlotOfId>& waking) {
    const auto add = [&](Slot slot) { waking.push_back({scene.ref(slot).id().value, slot}); };
    if (scene.level.counts.dozing == 0 || scene.level.keepers.empty()) return;
    if (scene.game.settings.sleep == SleepMode::by_level) {
        for (Slot slot = 0; slot < scene.actors.end(); ++slot) {
            if (scene.is(slot, mark::dozing)) add(slot);
        }
        return;
    }
    const Number radius = scene.game.settings.sleep_radius;
    for (const sim::SlotOfId& keeper : scene.level.keepers.members()) {
        bodies(scene).centres_in({scene.body(keeper.slot).at, radius, radius}, [&](Slot slot) {
            if (scene.is(slot, mark::dozing) && within_radius(scene, slot, keeper.slot)) add(slot);
        });
    }
}

void list_tiring(const Scene& scene, std::vector<sim::SlotOfId>& tiring) {
    if (scene.game.settings.sleep == SleepMode::by_level && !scene.level.keepers.empty()) return;
    for (const sim::SlotOfId& each : scene.level.drowsy.members()) {
        const bool busy = scene.kind(each.slot).hibernation != content::Hibernation::always &&
                          scene.actors.find(scene.body(each.slot).target) != no_slot;
        if (!busy && !is_kept_awake(scene, each.slot)) tiring.push_back(each);
    }
}

void change_all(const Scene& scene, std::uint16_t marked, Wakefulness wanted) {
    std::vector<sim::SlotOfId>& chosen = scene.worker.due;
    scene.worker.id_order.sort(chosen);
    for (const sim::SlotOfId& each : chosen) {
        if (!scene.actors.holds(each) || !scene.is(each.slot, marked)) continue;
        set_wakefulness(scene, each.slot, wanted);
        settle(scene, each.slot);
        drain(scene);
    }
    chosen.clear();
}

}  // namespace

void set_wakefulness(const Scene& scene, Slot slot, Wakefulness wanted) {
    record::Core& core = scene.core(slot);
    const bool was_asleep = core.asleep();
    core.sleep = wanted;
    const bool asleep = core.asleep();
    reindex_activity(scene, slot);
    if (asleep == was_asleep) return;
    for_each_pausable(scene, slot, [&](record::Deadline& deadline) {
        asleep ? deadline.pause(scene.now) : sim::resume(scene, slot, deadline);
    });
    scene.report(asleep ? EventType::slept : EventType::woke, slot);
    run_hooks(scene, slot, asleep ? Hook::sleep : Hook::wake);
}

bool is_kept_awake(const Scene& scene, Slot slot) {
    if (scene.game.settings.sleep == SleepMode::by_level) return !scene.level.keepers.empty();
    return std::ranges::any_of(scene.level.keepers.members(),
                               [&](const sim::SlotOfId& keeper) { return within_radius(scene, slot, keeper.slot); });
}

void review_sleep(const Scene& scene) {
    if (scene.game.settings.sleep != SleepMode::by_host) {
        scene.worker.due.clear();
        list_waking(scene, scene.worker.due);
        change_all(scene, mark::dozing, Wakefulness::awake);
        list_tiring(scene, scene.worker.due);
        change_all(scene, mark::drowsy, Wakefulness::asleep);
    }
    scene.level.keeper_came = false;
}

bool sleep_review_is_due(const Scene& scene) {
    return next_sleep_review(scene.game, scene.level, scene.now - 1) == scene.now;
}

std::optional<Tick> next_sleep_review(const content::Game& game, const sim::Level& level, Tick now) {
    const bool may_wake = level.counts.dozing > 0 && !level.keepers.empty();
    if (game.settings.sleep == SleepMode::by_level) {
        return may_wake || (level.keepers.empty() && !level.drowsy.empty()) ? std::optional(now + 1) : std::nullopt;
    }
    const Tick every = game.settings.sleep_every;
    return may_wake || !level.drowsy.empty() ? std::optional(now - now % every + every) : std::nullopt;
}

}  // namespace mobwright::rules
