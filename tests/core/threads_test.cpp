// Levels on the host's threads.
#include <gmock/gmock.h>

#include <thread>

#include "support/stage.hpp"

namespace mobwright::test {
namespace {

/// In each level someone talks, faults, makes items, hits a rival elsewhere, and now and then travels.
constexpr const char* wanderers = R"toml(
[item.coin]
[kind.wanderer]
extends     = "being"
vars        = { rival = "none", zero = 0 }
on.told.bad = "n = 1 / zero"
states.idle = """
say('ho'); give(rival, 'coin'); damage(rival, 0.1)
if chance(10%): tell(self, 'bad')
if chance(15%): place(self, spot(pick(['field', 'a', 'b', 'c']), random(1, 9), random(1, 9)))
wait random(1, 2)
"""
[level.a]
[level.b]
[level.c]
)toml";

World populated() {
    World world = must(World::create(must(compile_over_basics(wanderers)), {.seed = 3, .invariants = true}));
    ActorId last;
    for (int round = 0; round < 5; ++round) {
        for (const char* level : {"field", "a", "b", "c"})
            last = must(world.spawn("wanderer", {.level = level, .vars = {{"rival", last}}}));
    }
    return world;
}

/// It says there are four, and calls the work on so many.
Threads lending(unsigned threads, unsigned& ticks) {
    return {4, [threads, &ticks](const std::function<void()>& work) {
                std::vector<std::thread> running;
                while (running.size() < threads) running.emplace_back(work);
                for (std::thread& each : running) each.join();
                ++ticks;
            }};
}

TEST(Threads, ChangeNoEventAndNoHashHoweverManyCome) {
    World alone = populated();
    alone.step(200);
    const std::vector<Happening> expected = read_events(alone);
    for (const EventType type : {EventType::fault, EventType::arrived, EventType::item_gained, EventType::damaged})
        EXPECT_GT(std::ranges::count(expected, type, &Happening::type), 50) << to_string(type);

    for (const unsigned threads : {0U, 1U, 2U, 4U, 7U}) {
        World world = populated();
        unsigned ticks = 0;
        world.lend(lending(threads, ticks));
        world.step(200);
        EXPECT_GT(ticks, 150U);
        EXPECT_TRUE(read_events(world) == expected) << threads;
        EXPECT_EQ(world.hash(), alone.hash()) << threads;
        EXPECT_TRUE(world.violations().empty());
    }
}

TEST(Threads, OutlastAReloadAndCanBeTakenBack) {
    World world = populated();
    unsigned ticks = 0;
    world.lend(lending(2, ticks));
    must(world.reload(world.content()));
    world.clone().step(10);
    EXPECT_EQ(ticks, 0U);
    world.step(10);
    const unsigned lent = ticks;
    EXPECT_GT(lent, 5U);
    world.lend({});
    world.step(10);
    EXPECT_EQ(ticks, lent);
}

}  // namespace
}  // namespace mobwright::test
