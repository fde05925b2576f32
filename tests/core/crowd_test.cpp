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

TEST(Crowd, CompassPointsAreAsAnyOtherHeading) {
    for (int heading = 0; heading < 360; heading += 45) {
        for (const Number distance :
             {Number(0), base::micro(1), Number(10), base::micro(123'456'789'012), base::largest})
            EXPECT_EQ(base::towards(heading, distance), base::towards_any(heading, distance)) << heading;
    }
}

}  // namespace
}  // namespace mobwright::test
