// Floor plans: walls, steps, ledges, doors, lifts, sight and noise. Every Stage also saves and loads at each tick.
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "support/stage.hpp"

namespace mobwright::test {
namespace {

using enum EventType;

constexpr const char* cast = R"toml(
    [game]
    reach = 20
    [kind.being]
    body   = { radius = 16, height = 56, climb = 24, speed = 80 }
    senses = { range = 1 }
    on.hear = "emit('heard')"
    on.told.look  = "emit('sees', 1 if sees(other) else 0)"
    on.told.shout = "noise(anywhere)"
    on.told.echo  = "emit('echo', 1 if echo() == other else 0)"
    on.told.aim   = "emit('hits', 1 if trace(bearing(other), 999, toward: target) == other else 0)"
    on.told.shoot = "launch(spawn('dart', at: offset(at, 0, 0, 32)), 0, speed: 200, rise: 10 * n)"
    [kind.careful]
    extends = "being"
    body    = { drop = 24, fenced = true }
    [kind.bird]
    extends = "being"
    body    = { flies = true }
    [kind.dart]
    body    = { radius = 2, height = 4, flies = true }
    on.land = "emit('landed', 1 if other else 0)"
    [kind.plane]
    vars     = { goal = 0, forced = false }
    on.touch = "emit('squeezed')"
    on.told.go    = "goto moving"
    states.moving = """
    if at.z == goal: goto idle
    lift(clamp(goal - at.z, -8, 8), force: forced); wait 1
    """
    [kind.wire]
    on.cross    = "emit('front' if cause is 'front' else 'back')"
    on.touch    = "emit('bumped')"
    on.interact = "emit('pressed')"
)toml";

/// Three rooms in a row, 128 deep: `west` from x 0, `middle` from 200, and `east` from 264 to 464.
std::string corridor(const std::string& middle, const std::string& flags = "", const std::string& actors = "",
                     const std::string& east = "0 256") {
    return cast + ("[level.field]\nsectors = \"\"\"\nwest 0 256\nmiddle " + middle + "\neast " + east) + R"toml(
        """
        lines = """
          0   0   0 128 west -
          0 128 200 128 west -
        200   0   0   0 west -
        200 128 264 128 middle -
        264   0 200   0 middle -
        264 128 464 128 east -
        464 128 464   0 east -
        464   0 264   0 east -
        sill: 200 128 200 0 west middle )toml" +
           flags + "\n264 0 264 128 east middle " + flags + "\n\"\"\"\nactors = [" + actors + "]\n";
}

Point after_going_east(const std::string& game, const char* kind) {
    Stage stage(game, {.invariants = true});
    const ActorId one = stage.spawn(kind, 100, 64);
    for (int count = 0; count < 60 && stage.at(one).x < 400; ++count) {
        stage->move(one, 0);
        stage.step();
    }
    EXPECT_TRUE(stage->violations().empty());
    return stage.at(one);
}

void move_plane(Stage& stage, int goal) {
    const ActorId plane = stage.only("plane");
    must(stage->set(plane, "goal", Number(goal)));
    stage.tell(plane, "go");
}

TEST(Sectors, AStepIsClimbedUpToItsLimit) {
    EXPECT_EQ(after_going_east(corridor("24 256", "", "", "48 256"), "being"), (Point{404, 64, 48}));
    EXPECT_EQ(after_going_east(corridor("25 256"), "being"), (Point{180, 64, 0}));
}

TEST(Sectors, ABodyNeedsHeadroom) {
    EXPECT_EQ(after_going_east(corridor("0 56"), "being").x, 404);
    EXPECT_EQ(after_going_east(corridor("0 55"), "being").x, 180);
}

TEST(Sectors, OnlyTheCarelessWalkOffALedge) {
    const std::string pit = corridor("-100 256", "", "", "-100 256");
    EXPECT_EQ(after_going_east(pit, "careful"), (Point{180, 64, 0}));
    EXPECT_EQ(after_going_east(pit, "being"), (Point{404, 64, -100}));
    EXPECT_EQ(after_going_east(pit, "bird"), (Point{404, 64, 0}));
}

TEST(Sectors, AFlierRisesToAHighOpening) {
    EXPECT_EQ(after_going_east(corridor("100 170"), "bird"), (Point{404, 64, 100}));
    EXPECT_EQ(after_going_east(corridor("100 150"), "bird"), (Point{180, 64, 0}));
}

TEST(Sectors, FlagsStopWhomTheyName) {
    EXPECT_EQ(after_going_east(corridor("0 256", "fence"), "being").x, 404);
    EXPECT_EQ(after_going_east(corridor("0 256", "fence"), "careful").x, 180);
    EXPECT_EQ(after_going_east(corridor("0 256", "stops"), "bird").x, 180);
}

TEST(Sectors, AFallGathersSpeed) {
    std::string game = corridor("0 256");
    game.insert(game.find("reach"), "gravity = 100\n");
    Stage stage(game, {.invariants = true});
    const ActorId one = must(stage->spawn("being", {.at = Point{100, 64, 100}}));
    stage.step(4);
    EXPECT_EQ(stage.at(one).z, 100 - (1 + 2 + 3 + 4));
    stage.step(10);
    EXPECT_EQ(stage.at(one).z, 0);
    EXPECT_FALSE(stage->next_deadline());
    EXPECT_TRUE(stage->violations().empty());
}

TEST(Sectors, SightPassesOverALowWallAndNotAHighOne) {
    for (const auto& [middle, seen] : {std::pair{"40 256", "0:sees=1"},
                                       {"56 256", "0:sees"},
                                       {"0 0", "0:sees"},
                                       {"0 30", "0:sees=1"},
                                       {"0 10", "0:sees"}}) {
        Stage stage(corridor(middle));
        stage.tell(stage.spawn("being", 100, 64), "look", stage.spawn("being", 400, 64));
        EXPECT_EQ(stage.marks(), seen) << middle;
    }
}

TEST(Sectors, AnAimedTracePassesOverTheHeadOfOneBelow) {
    Stage stage(corridor("-100 256"));
    const ActorId shooter = stage.spawn("being", 100, 64);
    const ActorId below = stage.spawn("being", 232, 64);
    const ActorId beyond = stage.spawn("being", 400, 64);
    ASSERT_EQ(stage.at(below).z, -100);
    must(stage->set(shooter, "target", beyond));
    stage.tell(shooter, "aim", beyond);
    EXPECT_EQ(stage.marks(), "0:hits=1");
}

TEST(Sectors, AMissileHitsWhatIsAtItsHeight) {
    const auto outcome_of = [](int rise) {
        Stage stage(corridor("0 256", "stops"));
        stage.spawn("being", 400, 64);
        stage.tell(stage.spawn("being", 100, 64, {{"n", Number(rise)}}), "shoot");
        stage.step(30);
        return std::pair(stage.last(emitted).amount, stage.at(stage.only("dart")));
    };
    EXPECT_EQ(outcome_of(0), std::pair(1.0, Point{382, 64, 32}));
    EXPECT_EQ(outcome_of(10), std::pair(0.0, Point{462, 64, 213})) << "over its head, to the far wall";
    EXPECT_EQ(outcome_of(-10), std::pair(0.0, Point{180, 64, 0})) << "into the floor";
}

TEST(Sectors, AShutDoorStopsNoiseAndAnOpenOneDoesNot) {
    Stage stage(corridor("0 0", "", "{ kind = 'plane', ceiling = 'middle' }"), {.invariants = true});
    const ActorId shouter = stage.spawn("being", 100, 64);
    const ActorId listener = stage.spawn("being", 400, 64);
    stage.tell(shouter, "shout");
    stage.tell(listener, "echo", shouter);
    EXPECT_EQ(stage.marks(listener), "0:echo");
    move_plane(stage, 80);
    stage.step(3);
    EXPECT_EQ(stage.at(stage.only("plane")).z, 32);
    stage.tell(shouter, "shout");
    EXPECT_EQ(stage.marks(listener), "0:echo 3:heard");
    stage.reload();
    const ActorId latecomer = stage.spawn("being", 300, 30);
    stage.tell(latecomer, "echo", shouter);
    EXPECT_EQ(stage.marks(latecomer), "3:echo=1");
}

TEST(Sectors, NoiseCrossesOneMufflingLineAndNotTwo) {
    Stage stage(corridor("0 256", "muffles"));
    const ActorId near = stage.spawn("being", 232, 64);
    const ActorId far = stage.spawn("being", 400, 64);
    stage.tell(stage.spawn("being", 100, 64), "shout");
    EXPECT_EQ(stage.marks(near), "0:heard");
    EXPECT_EQ(stage.marks(far), "");
}

TEST(Sectors, ALiftCarriesWhoeverOverlapsIt) {
    Stage stage(corridor("0 256", "", "{ kind = 'plane', floor = 'middle' }"), {.invariants = true});
    const ActorId rider = stage.spawn("being", 190, 64);
    const ActorId bystander = stage.spawn("being", 180, 20);
    move_plane(stage, 100);
    stage.step(20);
    EXPECT_EQ(stage.at(rider).z, 100);
    EXPECT_EQ(stage.at(bystander).z, 0);
    must(stage->remove(stage.only("plane")));
    EXPECT_EQ(stage.at(rider).z, 0);
    EXPECT_TRUE(stage->violations().empty());
}

TEST(Sectors, ADoorStopsOnAHeadUnlessForced) {
    Stage stage(corridor("0 80", "", "{ kind = 'plane', ceiling = 'middle' }"));
    const ActorId door = stage.only("plane");
    stage.spawn("being", 232, 64);
    move_plane(stage, 0);
    stage.step(3);
    EXPECT_EQ(stage.at(door).z, 56);
    EXPECT_EQ(stage.marks(door), "3:squeezed");
    must(stage->set(door, "forced", true));
    stage.step(10);
    EXPECT_EQ(stage.at(door).z, 0);
    EXPECT_EQ(outcome(stage->place(door, {"field", {10, 10}})), "fixed");
}

TEST(Sectors, ALineIsCrossedBumpedAndPressed) {
    Stage open(corridor("0 256", "", "{ kind = 'wire', line = 'sill' }"));
    const ActorId walker = open.spawn("being", 184, 20);
    must(open->walk(walker, {224, 20}));
    open.step(6);
    must(open->walk(walker, {184, 20}));
    open.step(6);
    EXPECT_EQ(open.marks(), "3:front 9:back");

    Stage shut(corridor("0 0", "", "{ kind = 'wire', line = 'sill' }"));
    const ActorId user = shut.spawn("being", 180, 20);
    EXPECT_EQ(outcome(shut->move(user, 0)), "blocked");
    EXPECT_EQ(outcome(shut->interact(user, shut.only("wire"))), "ok");
    EXPECT_EQ(outcome(shut->interact(shut.spawn("being", 100, 64), shut.only("wire"))), "range");
    EXPECT_EQ(shut.marks(), "0:bumped 0:pressed");
}

/// A slanted room with a slanted pillar, in numbers that are not whole.
const std::string diamond = cast + std::string(R"toml(
    [level.field]
    sectors = "room 0 128"
    lines = """
    -400.37 3.1    7.7 390.123  room -
    7.7 390.123    411.9 -5.5   room -
    411.9 -5.5     -2.25 -377.7 room -
    -2.25 -377.7   -400.37 3.1  room -
    -30.5 -150     41.3 -140.1  room -
    41.3 -140.1    20.9 160.7   room -
    20.9 160.7     -30.5 -150   room -
    """
)toml");

TEST(Sectors, APathLeadsRoundAPillar) {
    Stage stage(diamond);
    const ActorId walker = stage.spawn("being", -200, 0);
    must(stage->walk(walker, {200, 0}));
    stage.step(52);
    EXPECT_LT(stage.at(walker).x, 200) << "a straight line would have taken 50 ticks";
    stage.step(30);
    EXPECT_EQ(stage.at(walker), (Point{200, 0}));
}

TEST(Sectors, NoBodyEverGetsThroughASlantedWall) {
    World world = must(World::create(must(compile_over_basics(diamond + "[kind.being.before]\nmove = 'facing += n'"))));
    const ActorId one = must(world.spawn("being", {.at = Point{-200, 0}}));
    std::mt19937 dice(5);
    const auto roll = [&](int most) { return static_cast<int>(dice() % static_cast<unsigned>(2 * most)) - most; };
    int at_a_wall = 0;
    for (int round = 0; round < 600; ++round) {
        // A diverted walk slides along what it meets, and a launch stops dead at it.
        must(world.set(one, "n", Number(roll(180))));
        world.walk(one, {roll(100) - 150, roll(100)});
        if (round % 2 == 0) must(world.launch(one, {roll(9000) / 7.0, roll(9000) / 7.0}, 3));
        world.step(8);
        const Point at = must(world.position(one));
        const double out = std::abs(at.x.to_double()) + std::abs(at.y.to_double());
        ASSERT_LT(out, 390) << "round " << round;
        ASSERT_FALSE(at.x > 0 && at.x < 20 && at.y > -140 && at.y < 30) << "round " << round;
        at_a_wall += out > 345 ? 1 : 0;
    }
    EXPECT_GT(at_a_wall, 100);
}

TEST(Sectors, MistakesInAPlanHaveAPlace) {
    const auto finding = [](const std::string& sectors, const std::string& lines, const std::string& more = "") {
        const auto content = compile("[game]\nformat = 1\n[kind.door]\n[level.a]\nsectors = '" + sectors +
                                     "'\nlines = '" + lines + "'\n" + more);
        if (content) return std::string("ok");
        const Finding& first = content.error().findings.front();
        return first.code + " " + std::to_string(first.line) + ":" + std::to_string(first.column);
    };
    EXPECT_EQ(finding("hall 0 9", "0 0 0 9 hall -"), "ok");
    EXPECT_EQ(finding("hall 0 9,5", "0 0 0 9 hall -"), "syntax 5:19");
    EXPECT_EQ(finding("hall 0 9", "0 0 0 9 hal -"), "unknown_name 6:18");
    EXPECT_EQ(finding("hall 0 9", "0 0 0 9 hall - stop"), "unknown_name 6:25");
    EXPECT_EQ(finding("hall 0 9", "0 0 0 500001 hall -"), "limit 6:16");
    EXPECT_EQ(finding("hall 0 9", "0 0 0 9 hall -", "actors = [{ kind = 'door', line = 'x' }]"), "unknown_name 7:35");
}

}  // namespace
}  // namespace mobwright::test
