// What the interpreter keeps from one run to the next, or leaves out for a script that has no need of it.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "support/stage.hpp"
#include "testkit/profiler.hpp"

namespace mobwright::test {
namespace {

TEST(Interpreter, ReadsWhatAScriptInsideItHasChanged) {
    // The ability gives the actor its first var, and with it stats of its own.
    Stage stage(R"toml(
        ability.grow.do = "n = 4; emit('inner', force)"
        [kind.thing]
        stats.force  = "10 + n"
        abilities    = ["grow"]
        on.told.go   = "emit('before', force + n); use('grow'); emit('after', force + n)")toml");
    stage.tell(stage.spawn("thing"), "go");
    EXPECT_EQ(stage.marks(), "0:before=10 0:inner=14 0:after=18");
}

TEST(Interpreter, StopsScriptsThatRunInsideOneAnotherWithoutEndEachTime) {
    Stage stage(R"toml(
        ability.echo.do = "n += 1; use('echo')"
        kind.thing      = { abilities = ["echo"] })toml");
    const ActorId thing = stage.spawn("thing");
    for (const int depth : {12, 24}) {
        must(stage->use(thing, "echo"));
        EXPECT_EQ(stage.number(thing, "n"), depth);
        EXPECT_TRUE(contains(stage.faults(), "scripts ran inside one another more than 12 deep"));
    }
}

TEST(Interpreter, RunsNoScriptOnceAFormulaHasSpentTheBudget) {
    Stage stage(R"toml(
        ability.think = { cast = 1, cooldown = "slow()", do = "emit('ran')" }
        kind.thing    = { abilities = ["think"] }
        rule."slow()" = """
            for row in range(3000):
                for column in range(1000): let cell = column
            1""")toml");
    must(stage->use(stage.spawn("thing"), "think"));
    stage.step();
    EXPECT_TRUE(contains(stage.faults(), "5,000,000 turns"));
    EXPECT_EQ(stage.marks(), "");
}

TEST(Interpreter, GivesAScriptEachPartOfItsEventThatItNames) {
    Stage stage(R"toml(
        effect.ward.before.hurt = "amount = 1"
        effect.bell.on.hurt     = "emit('bell', amount)"
        effect.horn.on.hurt     = "tell(other, 'hear')"
        kind.being.on.told.hear = "emit('heard')")toml");
    const ActorId victim = stage.spawn("being");
    const ActorId attacker = stage.spawn("being", 5);
    for (const char* effect : {"bell", "horn"}) stage.apply(victim, effect);
    stage.hit(victim, 7, attacker);
    stage.apply(victim, "ward");
    stage.hit(victim, 7);
    EXPECT_EQ(stage.marks(victim), "0:bell=7 0:bell=1");
    EXPECT_EQ(stage.marks(attacker), "0:heard");
}

TEST(Interpreter, IsProfiledFromTheFirstRunAfterAProfileBegins) {
    World world = must(World::create(must(compile_over_basics(R"toml(kind.thing.states.idle = "wait 1")toml"))));
    must(world.spawn("thing"));
    world.step(3);
    const testkit::Profiler profiler(world);
    world.step(5);
    ASSERT_EQ(profiler.costs().scripts.size(), 1U);
    EXPECT_EQ(profiler.costs().scripts[0].count, 5U);
}

TEST(Interpreter, SetsAnActorsOwnTimersInOrderWhateverElseItHas) {
    Stage stage(R"toml(
        [kind.thing]
        on.told.wind   = "tell(self, 'first', after: 3); tell(self, 'second', after: 3); tell(self, 'soon', after: 0)"
        on.told.first  = "emit('first', 1 if other == self else 0)"
        on.told.second = "emit('second')"
        on.told.soon   = "emit('soon')")toml");
    const ActorId bare = stage.spawn("thing");
    const ActorId detailed = stage.spawn("thing", 0, 0, {{"n", Number(1)}});
    for (const ActorId each : {bare, detailed}) stage.tell(each, "wind");
    stage.step(9);
    for (const ActorId each : {bare, detailed}) EXPECT_EQ(stage.marks(each), "1:soon 3:first=1 3:second");
}

TEST(Interpreter, SetsATimerByTheRollThatItsScriptSees) {
    Stage stage(R"toml(
        [kind.thing]
        on.told.wind = "let delay = random(-2, 5); tell(self, 'ring', after: delay); n = delay"
        on.told.ring = "emit('ring')")toml");
    std::vector<ActorId> things(60);
    for (ActorId& each : things) stage.tell(each = stage.spawn("thing"), "wind");
    stage.step(6);
    std::set<double> rolls;
    for (const ActorId each : things) {
        rolls.insert(stage.number(each, "n"));
        EXPECT_EQ(stage.last(EventType::emitted, each).tick, std::max(1.0, stage.number(each, "n")));
    }
    EXPECT_EQ(rolls, (std::set<double>{-2, -1, 0, 1, 2, 3, 4, 5}));
}

}  // namespace
}  // namespace mobwright::test
