// Bodies, walls, paths, launches and portals.
#include <gtest/gtest.h>

#include <cstdlib>

#include "support/stage.hpp"

namespace mobwright::test {
namespace {

using enum EventType;

/// A game whose field has these rows.
std::string on_map(std::string_view rows, std::string_view more = "") {
    return std::string(more) + R"toml(
        [kind.giant]
        extends = "being"
        body    = { size = [2, 2] }
        [kind.bird]
        extends = "being"
        body    = { flies = true }
        [kind.door]
        vars = { shut = true }
        body = { size = [1, 1], solid = "shut", opaque = "shut" }
        on.interact = "shut = not shut"
        [kind.being.on.told]
        look = "emit('sees', 1 if sees(other) else 0)"
        near = "emit('walks', 1 if walk(other, within: 2, limit: 8) else 0)"
        path = "emit('reaches', 1 if reaches(other, within: 2, limit: 8) else 0)"
        [level.field]
        rows = """
)toml" + std::string(rows) +
           "\"\"\"\n";
}

constexpr const char* two_rooms =
    "....#....\n"
    "....#....\n"
    ".........\n"
    "....#....\n"
    "....#....\n";

TEST(Walking, GoesAtItsSpeedAndEndsOnTheSpot) {
    Stage stage("");
    const ActorId hero = stage.spawn("hero");
    must(stage->walk(hero, {3, 4}));
    stage.step(2);
    EXPECT_EQ(stage.at(hero), (Point{1.2, 1.6}));
    stage.step(3);
    EXPECT_EQ(stage.at(hero), (Point{3, 4}));
    EXPECT_FALSE(stage->next_deadline());
    must(stage->walk(hero, {3, 40}));
    stage.step(2);
    must(stage->stop(hero));
    stage.step(2);
    EXPECT_EQ(stage.at(hero), (Point{3, 6}));
    EXPECT_EQ(stage.info(hero).facing.to_double(), 90);
}

TEST(Walking, FollowsAnActorUntilTheyTouchOrItIsGone) {
    Stage stage("kind.being.body.speed = 5\nkind.hero.body.speed = 10");
    const ActorId hero = stage.spawn("hero");
    const ActorId prey = stage.spawn("being", 4);
    must(stage->walk(prey, {6, 0}));
    must(stage->follow(hero, prey));
    stage.step(10);
    EXPECT_EQ(stage.at(hero), (Point{5.2, 0}));
    must(stage->place(prey, {"field", {50, 0}}));
    must(stage->follow(hero, prey));
    stage.step();
    stage.kill(prey);
    stage.step(10);
    EXPECT_EQ(stage.at(hero), (Point{6.2, 0}));
}

TEST(Walking, FindsTheGapInAWallThatItsBodyFits) {
    Stage stage(on_map(two_rooms));
    const ActorId hero = stage.spawn("hero", 0.5, 0.5);
    must(stage->walk(hero, {8.5, 0.5}));
    for (int tick = 0; tick < 14; ++tick) {
        stage.step();
        const Point at = stage.at(hero);
        EXPECT_TRUE(at.x <= 3.6 || at.x >= 5.4 || (at.y >= 2.4 && at.y <= 2.6)) << tick;
    }
    EXPECT_EQ(stage.at(hero), (Point{8.5, 0.5}));

    const ActorId giant = stage.spawn("giant", 1, 3);
    EXPECT_EQ(outcome(stage->walk(giant, {7, 3})), "no_path");
    stage.step(20);
    EXPECT_EQ(stage.at(giant), (Point{3, 3}));
    EXPECT_FALSE(stage->next_deadline());
}

TEST(Walking, TakesABodyOfSeveralTilesThroughAWideGap) {
    Stage stage(on_map("...#...\n...#...\n.......\n...#...\n.......\n.......\n"));
    const ActorId giant = stage.spawn("giant", 1, 1);
    must(stage->walk(giant, {6, 1}));
    stage.step(20);
    EXPECT_EQ(stage.at(giant), (Point{6, 1}));
}

TEST(Walking, IsStoppedByWallsEdgesBodiesAndWaterUnlessItFlies) {
    Stage stage(on_map(".#.\n.~.\n...\n"));
    const ActorId hero = stage.spawn("hero", 0.5, 0.5);
    const ActorId bird = stage.spawn("bird", 0.5, 1.5);
    for (const int heading : {0, 90, 180, 270}) EXPECT_EQ(outcome(stage->move(hero, heading)), "blocked") << heading;
    must(stage->move(bird, 0));
    EXPECT_EQ(outcome(stage->move(bird, 270)), "blocked");
    must(stage->move(bird, 0));
    must(stage->move(hero, 90));
    EXPECT_EQ(outcome(stage->move(hero, 0)), "blocked");
    stage.tell(hero, "look", bird);
    EXPECT_EQ(stage.marks(), "0:sees=1");
}

TEST(Walking, DoesNotSqueezeBetweenCorners) {
    Stage stage(on_map(".#\n#.\n"));
    const ActorId hero = stage.spawn("hero", 0.5, 0.5);
    EXPECT_EQ(outcome(stage->walk(hero, {1.5, 1.5})), "no_path");
    EXPECT_EQ(outcome(stage->move(hero, 45)), "blocked");
}

TEST(Walking, SearchesNoFurtherThanItsLimit) {
    for (const bool short_cut : {false, true}) {
        const std::string wall = "....#....\n";
        Stage stage(
            on_map(wall + (short_cut ? ".........\n" : wall) + wall + wall + wall + wall + wall + ".........\n"));
        const ActorId hero = stage.spawn("hero", 2.5, 0.5);
        const ActorId goal = stage.spawn("thing", 8.5, 0.5);
        stage.tell(hero, "path", goal);
        stage.tell(hero, "near", goal);
        EXPECT_EQ(stage.marks(), short_cut ? "0:reaches=1 0:walks=1" : "0:reaches 0:walks");
        stage.step(20);
        EXPECT_EQ(stage.at(hero).x > 5, short_cut);
    }
}

TEST(Walking, GoesRoundACrowd) {
    Stage stage(on_map(".........\n.........\n.........\n.........\n.........\n"));
    for (const double y : {1.5, 2.5, 3.5}) stage.spawn("being", 4.5, y);
    const ActorId hero = stage.spawn("hero", 0.5, 2.5);
    must(stage->walk(hero, {8.5, 2.5}));
    stage.step(8);
    ASSERT_NE(stage.at(hero).y.to_double(), 2.5);
    stage.step(20);
    EXPECT_EQ(stage.at(hero), (Point{8.5, 2.5}));
}

TEST(Walking, EndsForACrowdThatCannotGetThere) {
    Stage stage(on_map(two_rooms));
    stage.spawn("being", 4.5, 2.5);
    std::vector<ActorId> crowd(12);
    for (ActorId& each : crowd) each = stage.spawn("hero", 1.5, 2.5);
    for (const ActorId each : crowd) must(stage->walk(each, {8.5, 2.5}));
    stage.step(100);
    EXPECT_FALSE(stage->next_deadline());
    for (const ActorId a : crowd) {
        EXPECT_LT(stage.at(a).x.to_double(), 4);
        for (const ActorId b : crowd) {
            const auto apart = [](Number p, Number q) { return std::abs(p.millionths() - q.millionths()) >= 800'000; };
            EXPECT_TRUE(a == b || apart(stage.at(a).x, stage.at(b).x) || apart(stage.at(a).y, stage.at(b).y));
        }
    }
}

TEST(Doors, StopFeetAndSightWhileTheyAreShut) {
    Stage stage(on_map(two_rooms));
    const ActorId door = stage.spawn("door", 4.5, 2.5);
    const ActorId hero = stage.spawn("hero", 3.5, 2.5);
    const ActorId beyond = stage.spawn("thing", 7.5, 2.5);
    stage.tell(hero, "look", beyond);
    stage.tell(hero, "look", door);
    EXPECT_EQ(outcome(stage->walk(hero, {7.5, 2.5})), "no_path");
    must(stage->interact(hero, door));
    stage.tell(hero, "look", beyond);
    stage.tell(hero, "look", stage.spawn("thing", 5.5, 0.5));
    EXPECT_EQ(stage.marks(), "0:sees 0:sees=1 0:sees=1 0:sees");
    EXPECT_EQ(outcome(stage->walk(hero, {7.5, 2.5})), "ok");
    stage.step(4);
    EXPECT_EQ(stage.at(hero), (Point{7.5, 2.5}));
}

TEST(Placing, TakesTheNearestFreeSpotOnThisSideOfAWall) {
    Stage stage(on_map("..#.\n"));
    stage.spawn("being", 1.5, 0.5);
    EXPECT_EQ(stage.at(stage.spawn("being", 1.5, 0.5)), (Point{0.5, 0.5}));
    EXPECT_EQ(outcome(stage->spawn("being", {.at = Point{1.5, 0.5}})), "no_room");
    EXPECT_EQ(outcome(stage->place(stage.spawn("being", 3.5, 0.5), {"field", {1.5, 0.5}})), "no_room");
    EXPECT_EQ(stage.at(stage.spawn("thing", 1.5, 0.5)), (Point{1.5, 0.5}));
}

TEST(Placing, FollowsTheLevelsOwnList) {
    Stage stage(R"toml(
        kind.lever = { vars = { gate = "none", delay = 0, what = "''", to = "nowhere" } }
        [level.field]
        start  = [7, 8]
        actors = [{ kind = "lever", at = [1, 2], facing = 90, vars = { gate = "gate", delay = "3s", what = "hero", to = "spot('field', 'gate')" } },
                  { kind = "thing", at = [3, 4], name = "gate" }])toml");
    const ActorId lever = stage.only("lever");
    EXPECT_EQ(stage.number(lever, "facing"), 90);
    EXPECT_EQ(stage.number(lever, "delay"), 30);
    EXPECT_TRUE(stage.value(lever, "gate") == Value(stage.only("thing")));
    EXPECT_TRUE(stage.value(lever, "what") == Value(std::string("hero")));
    EXPECT_TRUE(stage.value(lever, "to") == Value(Place{"field", {3, 4}}));
    EXPECT_EQ(stage.at(must(stage->spawn("hero"))), (Point{7, 8}));
}

constexpr const char* archery = R"toml(
[kind.hero]
on.told.shoot = "spawn('arrow', { facing = 0, n = n })"
on.told.seek  = "launch(spawn('dart'), 90, speed: 10, toward: other)"
on.told.shove = "launch(other, 0, speed: 20, range: 3)"
on.told.scan  = "emit(trace(0, n).kind, 1 if fits(offset(at, n, 0)) else 0)"
[kind.dart]
on.land = "emit(other.kind, round(at.x * 100) / 100)"
[kind.arrow]
extends  = "dart"
on.spawn = "launch(self, facing, speed: 1000, range: n)"
[kind.being]
on.land = "emit('landed', at.x)"
)toml";

TEST(Launches, EndAtABodyAWallOrTheirRangeHoweverFast) {
    Stage stage(on_map("..~.....#.\n", archery));
    const ActorId hero = stage.spawn("hero", 0.5, 0.5, {{"n", Number(50)}});
    const auto shoot = [&] {
        stage.tell(hero, "shoot");
        stage.step();
    };
    shoot();
    stage.spawn("being", 5.5, 0.5);
    shoot();
    must(stage->set(hero, "n", Number(3)));
    shoot();
    EXPECT_EQ(stage.marks(), "1=8 2:being=5.1 3=3.5");
}

TEST(Launches, KnockASolidBodyBackNoFurtherThanFeetCouldGo) {
    Stage stage(on_map("......~...\n", archery));
    const ActorId hero = stage.spawn("hero", 0.5, 0.5);
    const ActorId foe = stage.spawn("being", 1.5, 0.5);
    for (int shove = 0; shove < 2; ++shove) {
        stage.tell(hero, "shove", foe);
        stage.step(5);
    }
    EXPECT_EQ(stage.marks(), "2:landed=4.5 6:landed=5.6");
}

TEST(Launches, LandOnATargetThatIsNotSolid) {
    Stage stage(std::string(archery) + "body.solid = false");
    stage.tell(stage.spawn("hero"), "seek", stage.spawn("being", 5.5));
    stage.step(20);
    EXPECT_EQ(stage.marks(), "6:being=5.5");
}

TEST(Launches, HomeOnAMovingTargetAndFlyOnWhenItIsGone) {
    Stage stage(std::string(archery) + "body.speed = 4");
    const ActorId hero = stage.spawn("hero");
    const ActorId prey = stage.spawn("being", 6);
    must(stage->walk(prey, {6, -50}));
    stage.tell(hero, "seek", prey);
    stage.step(12);
    EXPECT_EQ(stage.last(emitted).name, "being");
    must(stage->remove(stage.only("dart")));
    must(stage->place(prey, {"field", {-9, 0}}));
    stage.tell(hero, "seek", prey);
    stage.step(2);
    must(stage->remove(prey));
    stage.step(18);
    EXPECT_EQ(stage.at(stage.only("dart")), (Point{-20, 0}));
}

TEST(Launches, ByTheHostLastTheirTicksOrUntilAPlayerMoves) {
    Stage stage(archery);
    const ActorId hero = stage.spawn("hero");
    must(stage->launch(hero, {0.5, -1}, 4));
    stage.step(10);
    EXPECT_EQ(stage.at(hero), (Point{2, -4}));
    must(stage->launch(hero, {1, 0}));
    stage.step(10);
    must(stage->move(hero, 90));
    stage.step(10);
    EXPECT_EQ(stage.at(hero), (Point{12, -3}));
    EXPECT_EQ(stage.marks(), "4:landed=2");
}

TEST(Questions, TraceFindsTheFirstBodyShortOfAWall) {
    Stage stage(on_map("....#...\n", archery));
    const ActorId hero = stage.spawn("hero", 0.5, 0.5);
    const ActorId bird = stage.spawn("bird", 2.5, 0.5);
    stage.spawn("being", 6.5, 0.5);
    const auto scan = [&](int range) {
        must(stage->set(hero, "n", Number(range)));
        stage.tell(hero, "scan");
    };
    for (const int range : {1, 2, 7}) scan(range);
    must(stage->remove(bird));
    scan(6);
    EXPECT_EQ(stage.marks(), "0=1 0:bird 0:bird=1 0");
}

constexpr const char* portals = R"toml(
[kind.portal]
vars     = { to = "nowhere" }
body     = { radius = 0.5 }
on.touch = "if other is 'player': place(other, to); give(other, 'coin'); tell(other, 'toll'); damage(other, 1)"
[kind.hero]
on.arrive    = "emit(at.level)"
on.told.toll = "emit('toll', carried(self, 'coin'))"
on.told.ring = "emit('ring')"
[effect.burn]
every   = 10
on.tick = "damage(self, source.power)"
[item.coin]
[level.field]
actors = [{ kind = "portal", at = [3, 0], vars = { to = "spot('cave', 'mouth')" } }]
[level.cave]
actors = [{ kind = "portal", at = [5, 5], name = "mouth", vars = { to = "spot('field', 0, 0)" } }]
)toml";

TEST(Portals, CarryAnActorWithAllThatItHasAndAllThatWasSentToIt) {
    Stage stage(portals);
    const ActorId hero = stage.spawn("hero");
    const ActorId foe = stage.spawn("being", 0, 2, {{"target", hero}});
    stage.apply(hero, "burn", foe);
    must(stage->tell(hero, "ring", {.after = 7}));
    must(stage->walk(hero, {9, 0}));
    must(stage->walk(foe, {6, 0}));
    stage.step(15);
    EXPECT_EQ(stage.trace(arrived), "3:cave");
    EXPECT_EQ(stage.at(hero), (Point{5, 5}));
    EXPECT_EQ(stage.marks(), "3:cave 3:toll=1 7:ring");
    EXPECT_EQ(stage.trace(damaged), "3=1 10:burn=1");
    EXPECT_EQ(stage.info(foe).level, "field");
    EXPECT_EQ(outcome(stage->follow(foe, hero)), "gone");

    for (const int heading : {0, 180}) must(stage->move(hero, heading));
    EXPECT_EQ(stage.trace(arrived), "3:cave 15:field");
    EXPECT_EQ(stage.items(hero), "coin=2");
}

TEST(Portals, RefuseALevelThatTheWorldLacks) {
    Stage stage(portals, {.level = "cave"});
    const ActorId hero = must(stage->spawn("hero", {.at = Point{4, 5}}));
    must(stage->move(hero, 0));
    EXPECT_EQ(stage.trace(refused), "0:no_level");
    EXPECT_EQ(stage.info(hero).level, "cave");
    EXPECT_EQ(stage.population("portal"), 1U);
    EXPECT_EQ(outcome(stage->spawn("hero", {.level = "field"})), "no_level");
}

TEST(Traps, AreTouchedOnceByOneWhoRunsAcross) {
    Stage stage("kind.trap = { body.radius = 0.1, on.touch = \"emit('snap')\" }\nkind.hero.body.speed = 3");
    stage.spawn("trap", 2);
    const ActorId hero = stage.spawn("hero");
    must(stage->walk(hero, {4, 0}));
    stage.step(20);
    must(stage->launch(hero, {-50, 0}, 1));
    stage.step();
    must(stage->place(hero, {"field", {2, 0}}));
    EXPECT_EQ(stage.marks(), "6:snap 21:snap");
}

}  // namespace
}  // namespace mobwright::test
