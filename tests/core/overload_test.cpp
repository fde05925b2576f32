// A world at its limits refuses more, says so, and stays whole.
#include <gmock/gmock.h>

#include "sim/schedule.hpp"
#include "support/stage.hpp"
#include "world/state.hpp"

namespace mobwright::test {
namespace {

using testing::HasSubstr;

TEST(Overload, AFullLevelRefusesActorsUntilOneGoes) {
    Stage stage(R"toml(
game.limits.actors = 20
[kind.nest]
states.idle = "spawn('thing'); wait 1"
)toml",
                {.invariants = true});
    stage.spawn("nest");
    stage.step(30);
    EXPECT_EQ(stage->census().actors, 20U);
    EXPECT_THAT(stage.faults(), HasSubstr("limits.actors"));
    EXPECT_EQ(outcome(stage->spawn("thing")), "limit");
    const std::span<const Event> refusals = stage->events({EventType::refused});
    ASSERT_EQ(refusals.size(), 1U);
    EXPECT_EQ(refusals[0].text, "limit");
    EXPECT_EQ(stage->content().text(refusals[0].kind), "thing");
    must(stage->remove(must(stage->spawn("hero"))));

    const ActorId gone = stage->actors("thing").front();
    must(stage->remove(gone));
    stage.step(11);
    EXPECT_EQ(stage.population("thing"), 19U);
    EXPECT_FALSE(stage.exists(gone));
    EXPECT_TRUE(stage->violations().empty());
    stage.faults();
}

TEST(Overload, AFloodOfCommandsIsCutShortAndLosesNoItem) {
    Stage stage(R"toml(
[item.coin]
[kind.flooder]
extends       = "being"
items         = { coin = 5 }
on.told.flood = """
give(other, 'coin', 5, from: self)
for i in range(300000): heal(other, 1)
"""
)toml",
                {.invariants = true});
    const ActorId flooder = stage.spawn("flooder");
    const ActorId other = stage.spawn("being", 3);
    stage.tell(flooder, "flood", other);
    EXPECT_THAT(stage.faults(), HasSubstr("more than 250,000 commands"));
    EXPECT_EQ(stage.items(other), "coin=5");
    stage.hit(other, 10);
    EXPECT_EQ(stage.health(other), 90);
    EXPECT_TRUE(stage->violations().empty());
}

TEST(Overload, ActorsThatGoLeaveNoPileOfDeadlinesBehind) {
    World world = must(World::create(must(compile_over_basics("kind.clock.states.idle = 'wait 200'"))));
    for (int count = 0; count < 20; ++count) must(world.spawn("clock"));
    for (int count = 0; count < 5000; ++count) must(world.remove(must(world.spawn("clock"))));
    world::state_of(world).for_each_level([](const sim::Level& level) { EXPECT_LT(level.wheel.entries(), 500U); });
    world.events();
    world.step(200);
    EXPECT_EQ(world.events({EventType::state_entered}).size(), 20U);
}

}  // namespace
}  // namespace mobwright::test
