// What a renderer reads.
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "core/allocations.hpp"
#include "support/stage.hpp"

namespace mobwright::test {
namespace {

using enum EventType;

constexpr const char* cast = R"toml(
    [kind.dancer]
    extends     = "being"
    states.idle = "show('left'); wait 4; show('right'); wait 8"
    [effect.glow]
    lasts = 20
    stack = { mode = "parallel" }
    [level.cave]
)toml";

View view_of(Stage& stage, const Region& region = {}) {
    View view;
    must(stage->view(region, view));
    return view;
}

TEST(View, HasTheBodiesOfARegionById) {
    Stage stage(cast);
    const ActorId gone = stage.spawn("being", 1, 1);
    const ActorId edge = stage.spawn("being", 10.3, 5);
    stage.spawn("being", 10.5, 7);
    must(stage->remove(gone));
    const ActorId inside = stage.spawn("thing", 2, 2);
    must(stage->spawn("being", {.level = "cave", .at = Point{2, 2}}));
    const View view = view_of(stage, {.low = {0, 0}, .high = {10, 10}});
    ASSERT_EQ(view.actors.size(), 2U);
    EXPECT_EQ(view.actors[0].id, edge);
    EXPECT_EQ(view.actors[1].id, inside);
    EXPECT_EQ(view_of(stage).actors.size(), 3U);
    EXPECT_EQ(view_of(stage, {.level = "cave"}).actors.size(), 1U);
    View none;
    EXPECT_EQ(outcome(stage->view({.level = "attic"}, none)), "unknown_name");
}

TEST(View, OfALargeLevelAgreesWithLookingAtEveryone) {
    World world = must(World::create(must(compile_over_basics("[kind.thing]\nbody.radius = 'n'"))));
    const auto place = [](int number) { return Point{number * 7919 % 1000, number * 104729 % 997}; };
    std::vector<ActorId> all;
    all.reserve(3000);
    for (int count = 0; count < 3000; ++count) all.push_back(must(world.spawn("thing", {.at = place(count)})));
    View part;
    View whole;
    for (int round = 0; round < 12; ++round) {
        must(world.view({.low = {200, 300}, .high = {450 + 100 * round, 600}}, part));
        must(world.view({}, whole));
        std::erase_if(whole.actors, [&](const ActorView& each) {
            const double half = must(world.body(each.id)).size.x.to_double() / 2;
            return each.at.x + half < 200 || each.at.x - half > 450 + 100 * round || each.at.y + half < 300 ||
                   each.at.y - half > 600;
        });
        EXPECT_GT(part.actors.size(), 100U);
        EXPECT_TRUE(std::ranges::equal(part.actors, whole.actors, {}, &ActorView::id, &ActorView::id)) << round;
        for (int count = 0; count < 50; ++count) {
            const auto some = [&](int offset) { return all[static_cast<unsigned>(round * 200 + offset + count)]; };
            must(world.launch(some(0), {count - 25, 40}, 9));
            must(world.place(some(50), {"field", place(round + count)}));
            must(world.set(some(100), "n", Number(round * count)));
            must(world.remove(some(150)));
            must(world.spawn("thing", {.at = place(count * round)}));
        }
        world.step(2);
    }
}

TEST(View, HasStateProgressFrameAndEffects) {
    Stage stage(cast);
    const ActorId dancer = must(stage->spawn("dancer", {.facing = 90, .key = 12}));
    stage.apply(dancer, "glow");
    stage.step(6);
    stage.apply(dancer, "glow");
    stage.reload();
    const View view = view_of(stage);
    const ActorView& actor = view.actors.at(0);
    const Content& content = stage->content();
    EXPECT_EQ(std::tuple(actor.key, actor.facing, actor.progress, actor.vital), std::tuple(12U, 90.0, 0.25, 100.0));
    EXPECT_EQ(std::tuple(actor.kind, actor.state, actor.frame),
              std::tuple(content.name("dancer"), content.name("idle"), content.name("right")));
    ASSERT_EQ(view.effects_of(actor).size(), 2U);
    EXPECT_EQ(view.effects_of(actor)[0].name, content.name("glow"));
    EXPECT_EQ(view.effects_of(actor)[0].ticks_left, 14);
}

TEST(View, ThePreviousPlaceIsATickOldAndATeleportHasNone) {
    Stage stage(cast);
    const ActorId one = stage.spawn("being");
    const auto way = [&] {
        const ActorView actor = view_of(stage).actors.at(0);
        return std::pair(actor.previous.x, actor.at.x);
    };
    EXPECT_EQ(way(), std::pair(0.0, 0.0));
    must(stage->walk(one, {3, 0}));
    stage.step(3);
    EXPECT_EQ(way(), std::pair(2.0, 3.0));
    stage.step();
    EXPECT_EQ(way(), std::pair(3.0, 3.0));
    must(stage->move(one, 0));
    stage.step();
    EXPECT_EQ(way(), std::pair(3.0, 4.0));
    must(stage->launch(one, {2, 0}));
    stage.step(2);
    EXPECT_EQ(way(), std::pair(6.0, 8.0));
    must(stage->place(one, {"field", {50, 0}}));
    EXPECT_EQ(way(), std::pair(50.0, 50.0));
}

TEST(View, AFrameAllocatesNothing) {
    World world = must(World::create(must(compile_over_basics(cast))));
    for (int count = 0; count < 300; ++count) must(world.spawn("dancer", {.at = Point{count % 20, count / 20}}));
    must(world.launch(world.actors().back(), {0, 0.001}));
    View view;
    std::size_t before = 0;
    for (int frame = 0; frame < 2000; ++frame) {
        if (frame == 1500) before = allocations();
        world.step();
        world.events({died});
        world.events();
        world.view({.level = "field", .low = {0, 0}, .high = {30, 30}}, view);
    }
    EXPECT_EQ(allocations(), before);
    EXPECT_EQ(view.actors.size(), 300U);
}

TEST(Events, CanBeReadATypeAtATimeAndHaveTheKey) {
    World world = must(World::create(must(compile_over_basics(cast)), {.invariants = true}));
    const ActorId one = must(world.spawn("being"));
    must(world.set_key(one, 9));
    must(world.say(one, "words that outlast the reading of other events"));
    must(world.damage(one, 999));
    const auto deaths = world.events({died});
    ASSERT_EQ(deaths.size(), 1U);
    EXPECT_EQ(deaths[0].key, 9U);
    EXPECT_TRUE(world.events({died}).empty());
    EXPECT_EQ(world.events({spawned}).size(), 2U);
    const auto rest = world.events();
    ASSERT_EQ(rest.size(), 2U);
    EXPECT_EQ(rest[0].text, "words that outlast the reading of other events");
    world.step();
    EXPECT_TRUE(world.violations().empty());
}

TEST(FixedStep, GivesTheSameTicksAtAnyFrameRate) {
    for (const int frames : {7, 60, 144}) {
        FixedStep pace(0.1);
        Tick ticks = 0;
        for (int frame = 0; frame < 30 * frames; ++frame) ticks += pace.advance(1.0 / frames);
        EXPECT_EQ(ticks, 300) << frames;
    }
    FixedStep pace(0.1, 4);
    EXPECT_EQ(pace.advance(0.125), 1);
    EXPECT_DOUBLE_EQ(pace.place_of({.at = {8}, .previous = {4}}).x, 5);
    EXPECT_EQ(pace.advance(std::numeric_limits<double>::quiet_NaN()), 0);
    EXPECT_EQ(pace.advance(std::numeric_limits<double>::infinity()), 4);
    EXPECT_EQ(pace.advance(-1), 0);
}

}  // namespace
}  // namespace mobwright::test
