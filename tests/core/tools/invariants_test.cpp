// Each invariant is shown to fail, by breaking a world from the inside.
#include <gtest/gtest.h>

#include <functional>

#include "support/stage.hpp"
#include "world/state.hpp"

namespace mobwright::test {
namespace {

constexpr std::string_view game = R"toml(
[item.coin]
[effect.haste]
lasts  = "60s"
modify = "power *= 2"
[kind.hero]
respawn = "60s"
items   = { coin = 3 }
keeps_items = true
on.told.ring = "n += 1"
)toml";

struct Patient {
    const sim::Scene& scene;
    sim::Slot living;
    sim::Slot dead;
};

struct Harm {
    const char* name;
    const char* code;
    std::function<void(const Patient&)> inflict;
};

const std::vector<Harm>& harms() {
    static const std::vector<Harm> all{
        {"a second death", "ended_twice", [](const Patient& p) { p.scene.report(EventType::died, p.dead); }},
        {"a hit on the dead", "acted_after_end", [](const Patient& p) { p.scene.report(EventType::damaged, p.dead); }},
        {"a second corpse", "extra_corpse",
         [](const Patient& p) { p.scene.report(EventType::spawned, p.living, {}, p.scene.ref(p.dead)); }},
        {"a timer that outlives its life", "pending_on_ended_life",
         [](const Patient& p) {
             p.scene.actors.add(p.dead, record::Timer{record::Deadline::at(9000, 0), {}, content::words::idle, 1});
         }},
        {"a life that goes on after its end", "flawed_record",
         [](const Patient& p) { p.scene.report(EventType::removed, p.living); }},
        {"life with no health", "flawed_record", [](const Patient& p) { p.scene.core(p.living).vital = 0; }},
        {"health that is stored twice", "flawed_record",
         [](const Patient& p) { p.scene.edit(p.living).vars.push_back({.name = p.scene.kind(p.living).vital}); }},
        {"a doubled item", "items_not_conserved", [](const Patient& p) { p.scene.edit(p.living).items[0].count *= 2; }},
        {"a lost item", "items_not_conserved", [](const Patient& p) { p.scene.edit(p.dead).items.clear(); }},
        {"stale stats", "stale_index",
         [](const Patient& p) { p.scene.actors.hot(p.living).set(sim::mark::own_stats, false); }},
        {"a stale mark", "stale_index",
         [](const Patient& p) { p.scene.actors.hot(p.living).set(sim::mark::solid, false); }},
        {"a move behind the grid's back", "stale_index", [](const Patient& p) { p.scene.body(p.living).at.x = 500; }},
        {"a lost wheel entry", "stale_index",
         [](const Patient& p) {
             p.scene.level.wheel.take(p.scene.actors.hot(p.living).bucket, p.scene.worker.id_order.tickets());
         }},
        {"a wrong count", "stale_index", [](const Patient& p) { ++p.scene.level.counts.asleep; }},
        {"a stray keeper", "stale_index",
         [](const Patient& p) { p.scene.level.keepers.note(p.scene.ref(p.dead).id(), p.dead, true); }},
    };
    return all;
}

TEST(Invariants, EachCanFail) {
    const Content content = must(compile_over_basics(game));
    for (const Harm& harm : harms()) {
        SCOPED_TRACE(harm.name);
        World world = must(World::create(content, {.invariants = true}));
        const ActorId living = must(world.spawn("hero"));
        const ActorId dead = must(world.spawn("hero", {.at = Point{5, 0}}));
        // With a crowd the spatial index is used by cell, and not by looking at everyone.
        for (int x = 10; x < 30; ++x) must(world.spawn("thing", {.at = Point{x, 9}}));
        must(world.apply(living, "haste"));
        must(world.damage(dead, 1000));
        world.step(3);
        ASSERT_EQ(must(world.describe(dead)).status, Status::dead);
        ASSERT_TRUE(world.violations().empty()) << world.violations().front().message;

        world::State& state = world::state_of(world);
        harm.inflict({state.scene(*state.find(living).level), state.find(living).slot, state.find(dead).slot});
        state.pause();
        ASSERT_FALSE(world.violations().empty());
        EXPECT_EQ(world.violations().front().code, harm.code) << world.violations().front().message;
        EXPECT_TRUE(contains(world.violations().front().message, "at tick 3"));
    }
}

TEST(Invariants, ChangeNeitherTheHashNorTheEventsThatWereAskedFor) {
    const Content content = must(compile_over_basics(game));
    const auto play = [&](bool invariants) {
        World world = must(World::create(content, {.events = {EventType::died}, .invariants = invariants}));
        must(world.damage(must(world.spawn("hero")), 1000));
        world.step(700);
        return std::pair(world.hash(), read_events(world));
    };
    const auto watched = play(true);
    ASSERT_EQ(watched.second.size(), 1U);
    EXPECT_EQ(watched, play(false));
}

}  // namespace
}  // namespace mobwright::test
