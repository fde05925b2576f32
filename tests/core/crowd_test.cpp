// Steps in a crowd take a short cut, which must agree with the full sweep.
#include <gmock/gmock.h>

#include "base/random.hpp"
#include "rules/commands.hpp"
#include "rules/motion.hpp"
#include "rules/stepping.hpp"
#include "support/stage.hpp"
#include "world/state.hpp"

namespace mobwright::test {
namespace {

constexpr const char* sizes = R"toml(
[kind.speck]
body = { radius = 0.01 }
[kind.giant]
body = { radius = 6 }
[kind.ghost]
body = { radius = 0.4, solid = false }
)toml";

TEST(Crowd, AStepIsRefusedJustWhenASweepMeetsSomething) {
    std::uint32_t draws = 0;
    const auto below = [&](std::uint64_t count) {
        return static_cast<std::int64_t>(base::below(base::random_bits(5, 5, draws++), count));
    };
    int taken = 0;
    int refused = 0;
    // A crowd that is a multiple of 128 cells away has the same outlines.
    for (const Number origin : {Number(0), Number(-4'000'000'000), Number(2'000'000'000'000)}) {
        World world = must(World::create(must(compile_over_basics(sizes))));
        for (int count = 0; count < 400; ++count) {
            const char* kind = count == 7 ? "giant" : count % 9 == 0 ? "speck" : count % 9 == 1 ? "ghost" : "being";
            const Number afar = base::micro(below(2) << 32);
            static_cast<void>(world.spawn(
                kind, {.at = Point{origin + afar + Number(below(200)) / 10, origin + Number(below(200)) / 10}}));
        }
        world::State& state = world::state_of(world);
        const std::vector<ActorId> actors = world.actors();
        for (int turn = 0; turn < 3000; ++turn) {
            const world::Found found = state.find(actors[static_cast<std::size_t>(below(actors.size()))]);
            const sim::Scene scene = state.scene(*found.level);
            for (int attempt = 0; attempt < 4; ++attempt) {
                const Number heading = below(3) == 0 ? below(360) : 45 * below(8);
                const Number distance = Number(below(20) == 0 ? below(400) : below(12) - 2) / 10;
                const Point from = scene.body(found.slot).at;
                const Point move = base::towards(heading, distance);
                const bool free = !rules::survey(scene, found.slot, move, rules::Gait::step);
                ASSERT_EQ(rules::step(scene, found.slot, heading, distance) == rules::Refusal::none, free);
                ASSERT_EQ(scene.body(found.slot).at, free ? from + move : from);
                ++(free ? taken : refused);
            }
            rules::drain(scene);
        }
    }
    EXPECT_GT(taken, 5000);
    EXPECT_GT(refused, 5000);
}

TEST(Crowd, WhatAScriptSpawnsBlocksItsVeryNextStep) {
    Stage stage(R"toml(
[kind.builder]
extends    = "being"
on.told.go = """
emit('east', 1 if step(0, 1) else 0)
spawn('being', at: offset(at, 0, 1))
emit('south', 1 if step(90, 1) else 0)
"""
)toml");
    // Near the origin the index's empty entries pass for neighbours, and the newcomer would take one.
    const ActorId builder = stage.spawn("builder", 20, 20);
    stage.spawn("being", 21, 20);
    stage.tell(builder, "go");
    EXPECT_EQ(stage.marks(), "0:east 0:south");
    EXPECT_EQ(stage.at(builder), (Point{20, 20}));
}

TEST(Crowd, AStepIsRefusedJustWhenASweepMeetsALine) {
    World world = must(World::create(must(compile_over_basics(R"toml(
[level.field]
sectors = "hall 0 10"
lines   = """
 0  0  0 61 hall -
 0 61 40 61 hall -
40 61 67 20 hall -
67 20 67  0 hall -
67  0  0  0 hall -
"""
)toml"))));
    world::State& state = world::state_of(world);
    const world::Found found = state.find(must(world.spawn("being", {.at = Point{30, 30}})));
    const sim::Scene scene = state.scene(*found.level);
    int short_cuts = 0;
    int refused = 0;
    for (std::uint32_t turn = 0; turn < 20'000; ++turn) {
        const auto heading = static_cast<int>(base::below(base::random_bits(5, 5, turn / 16), 360));
        const Number distance = Number(turn % 5 + 1) / 2;
        const bool free = !rules::survey(scene, found.slot, base::towards(heading, distance), rules::Gait::step);
        ASSERT_EQ(rules::step(scene, found.slot, heading, distance) == rules::Refusal::none, free) << turn;
        short_cuts += scene.worker.surroundings.plain ? 1 : 0;
        refused += free ? 0 : 1;
        rules::drain(scene);
    }
    EXPECT_GT(short_cuts, 2000);
    EXPECT_GT(refused, 2000);
}

constexpr const char* pacer = R"toml(
[kind.pacer]
extends    = "being"
on.told.go = """
for way in [0, 45, 90, 135, 180, 225, 270, 315]:
    if not step(way, 0.5): emit('faces', facing)
"""
)toml";

/// Of the points of the compass, it has only the last to step to.
ActorId hem_in(Stage& stage) {
    stage.spawn("being", 20.9, 20.75);
    stage.spawn("being", 20, 20.9);
    stage.spawn("being", 19.1, 20);
    stage.spawn("being", 19.25, 19.1);
    return stage.spawn("pacer", 20, 20);
}

TEST(Crowd, EachFurtherTryTurnsTheActorAndIsReported) {
    Stage stage(pacer);
    const ActorId actor = hem_in(stage);
    stage.tell(actor, "go");
    EXPECT_EQ(stage.marks(), "0:faces 0:faces=45 0:faces=90 0:faces=135 0:faces=180 0:faces=225 0:faces=270");
    EXPECT_THAT(stage.events(EventType::refused),
                testing::AllOf(testing::SizeIs(7), testing::Each(testing::Field(&Happening::text, "blocked"))));
    EXPECT_EQ(stage.at(actor), (Point{20, 20} + base::towards(315, Number(1) / 2)));
}

TEST(Crowd, AHookHasItsSayInEachFurtherTry) {
    Stage stage(pacer + std::string("before.move = 'n += 1'"));
    const ActorId actor = hem_in(stage);
    stage.tell(actor, "go");
    EXPECT_EQ(stage.count(EventType::refused), 7);
    EXPECT_EQ(stage.number(actor, "n"), 8);
}

TEST(Crowd, WhoIsControlledMayNotEvenTryTheWaysThatItsEffectFoundBlocked) {
    Stage stage(pacer + std::string(R"toml(
[effect.panic]
controls = true
every    = 1
on.tick  = "step(0, 0.5); step(45, 0.5); tell(self, 'go')"
)toml"));
    stage.apply(hem_in(stage), "panic");
    stage.step();
    const std::vector<Happening> refusals = stage.events(EventType::refused);
    ASSERT_EQ(refusals.size(), 10);
    EXPECT_EQ(refusals[1].text, "blocked");
    EXPECT_THAT(std::span(refusals).subspan(2), testing::Each(testing::Field(&Happening::text, "controlled")));
}

TEST(Crowd, CompassPointsAreAsAnyOtherHeading) {
    for (int heading = 0; heading < 360; heading += 45) {
        for (const Number distance :
             {Number(0), base::micro(1), Number(10), base::micro(123'456'789'012), base::largest})
            EXPECT_EQ(base::towards(heading, distance), base::towards_any(heading, distance)) << heading;
    }
}

}  // namespace
}  // namespace mobwright::test
