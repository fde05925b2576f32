// What is done to an actor against its will: stuns, fears, charms, falls and throws.
#include <gtest/gtest.h>

#include "support/stage.hpp"

namespace mobwright::test {
namespace {

using enum EventType;

constexpr const char* tricks = R"toml(
[game]
stats = { team = "'wild'" }
[kind.hero]
abilities = ["spell"]
items     = { hat = 1 }
[kind.clock]
extends     = "being"
states.idle = "emit('a'); wait 2; emit('b'); wait 2"
[kind.being.on.told]
trip = "knock_down(self, 10)"
[ability.spell]
cast = 3
do   = "emit('spell')"
[item.hat]
slot = "head"
[effect]
stun  = { controls = true, lasts = 5 }
fear  = { controls = true, lasts = 10, every = 1, on.tick = "step(0, 1)" }
charm = { lasts = 5, modify = "team = source.team" }
)toml";

std::string attempts(Stage& stage, ActorId hero) {
    std::string all;
    for (const Result<>& result : {stage->walk(hero, {0, 9}), stage->move(hero, 90), stage->use(hero, "spell"),
                                   stage->wear(hero, "hat"), stage->take_off(hero, "hat"), stage->drop(hero, "hat")})
        all += outcome(result) + " ";
    return all;
}

TEST(Control, StopsAWalkAndACastAndRefusesAPlayerUntilItEnds) {
    Stage stage(tricks);
    const ActorId walker = stage.spawn("hero");
    const ActorId caster = stage.spawn("hero", 0, -2);
    must(stage->walk(walker, {9, 0}));
    must(stage->use(caster, "spell"));
    stage.step(2);
    for (const ActorId each : {walker, caster}) stage.apply(each, "stun");
    stage.step(4);
    EXPECT_EQ(attempts(stage, walker), "controlled controlled controlled controlled controlled controlled ");
    stage.step(4);
    EXPECT_EQ(stage.at(walker), (Point{2, 0}));
    EXPECT_EQ(stage.trace(cast_stopped) + stage.marks(), "2:spell");
    EXPECT_EQ(attempts(stage, walker), "ok ok ok ok ok ok ");
}

TEST(Control, HoldsAStateWhichStartsAgainHoweverItEnds) {
    for (const bool cured : {false, true}) {
        Stage stage(tricks);
        const ActorId clock = stage.spawn("clock");
        stage.step();
        must(stage->apply(clock, "stun", {.lasts = cured ? 99 : 5}));
        stage.step(5);
        must(stage->cure(clock, "stun"));
        stage.step(2);
        EXPECT_EQ(stage.marks(), "0:a 6:a 8:b") << cured;
    }
}

TEST(Control, BelongsToTheNewestEffect) {
    Stage stage(tricks);
    const ActorId clock = stage.spawn("clock");
    stage.apply(clock, "fear");
    stage.step(2);
    stage.apply(clock, "stun");
    stage.step(4);
    EXPECT_EQ(stage.at(clock), (Point{2, 0}));
    stage.step(4);
    EXPECT_EQ(stage.at(clock), (Point{6, 0}));
    EXPECT_EQ(stage.marks(), "0:a 10:a");
}

TEST(Control, EndsWithALife) {
    Stage stage(R"toml(
        kind.clock  = { extends = "being", respawn = 1, states.idle = "emit('a')" }
        effect.stun = { controls = true })toml");
    const ActorId clock = stage.spawn("clock");
    stage.apply(clock, "stun");
    stage.kill(clock);
    stage.step(2);
    EXPECT_EQ(stage.marks(), "0:a 1:a");
    EXPECT_EQ(outcome(stage->move(clock, 0)), "ok");
}

TEST(Charm, ChangesAStatThatIsANameForAWhile) {
    Stage stage(std::string(tricks) + "[kind.bard]\nstats.team = \"'town'\"");
    const ActorId wolf = stage.spawn("being");
    stage.apply(wolf, "charm", stage.spawn("bard"));
    stage.step(4);
    EXPECT_TRUE(stage.value(wolf, "team") == Value(std::string("town")));
    stage.step();
    EXPECT_TRUE(stage.value(wolf, "team") == Value(std::string("wild")));
    EXPECT_EQ(outcome(compile_over_basics(std::string(tricks) + "odd.modify = \"team += 'town'\"")), "wrong_type");
}

TEST(KnockDown, LeavesItsVictimHelplessButMortal) {
    Stage stage(tricks);
    const ActorId hero = stage.spawn("hero");
    stage.tell(hero, "trip");
    EXPECT_EQ(attempts(stage, hero), "down down down down down down ");
    stage.hit(hero, 60);
    EXPECT_EQ(stage.health(hero), 40);
    stage.hit(hero, 60);
    stage.step(20);
    EXPECT_EQ(stage.trace(died), "0");
    EXPECT_EQ(stage.count(rose), 0U);
}

TEST(KnockDown, GivesWayToALongerFallWhenHealthRunsOut) {
    Stage stage("kind.hero = { down.lasts = 20, on.told.trip = 'knock_down(self, 5)' }");
    const ActorId hero = stage.spawn("hero");
    stage.tell(hero, "trip");
    stage.step(2);
    stage.kill(hero);
    EXPECT_EQ(outcome(stage->damage(hero, 1)), "down");
    stage.step(30);
    EXPECT_EQ(stage.trace(rose), "22");
    EXPECT_EQ(stage.health(hero), 100);
}

TEST(Throws, OutlastANewStateUnlikeAnActorsOwnCharge) {
    for (const bool own : {false, true}) {
        Stage stage(R"toml(
            [kind.being.on.told]
            throw = "launch(other, 0, speed: 10, range: 5)"
            think = "goto idle")toml");
        const ActorId being = stage.spawn("being");
        stage.tell(own ? being : stage.spawn("hero", 0, 2), "throw", being);
        stage.step(2);
        stage.reload();
        stage.tell(being, "think");
        stage.step(9);
        EXPECT_EQ(stage.at(being), (Point{own ? 2 : 5, 0}));
    }
}

TEST(Piercing, TouchesEachBodyOnceInOrderUpToAWall) {
    for (const int speed : {3, 1000}) {
        Stage stage(R"toml(
            level.field.rows = "......#.."
            kind.hero.on.told.shoot = "launch(spawn('lance'), 0, speed: n, through: true)"
            kind.lance = { on.touch = "emit('hit', other.at.x)", on.land = "emit('land')" })toml");
        for (const double x : {7.5, 4.5, 2.5}) stage.spawn("being", x, 0.5);
        stage.tell(stage.spawn("hero", 0.5, 0.5, {{"n", Number(speed)}}), "shoot");
        stage.step(30);
        EXPECT_EQ(stage.marks(), speed == 3 ? "6:hit=2.5 13:hit=4.5 19:land" : "1:hit=2.5 1:hit=4.5 1:land");
    }
}

TEST(Curing, BySourceLeavesWhatOthersApplied) {
    for (const std::string mode : {"parallel", "queue"}) {
        Stage stage("kind.hero.on.told.undo = \"cure(other, 'hex', by: self)\"\neffect.hex.stack.mode = '" + mode +
                    "'");
        const ActorId victim = stage.spawn("being");
        const ActorId first = stage.spawn("hero", 2);
        const ActorId second = stage.spawn("hero", 4);
        for (const ActorId source : {first, second, first}) stage.apply(victim, "hex", source);
        stage.tell(first, "undo", victim);
        ASSERT_EQ(stage.info(victim).effects.size(), 1U) << mode;
        EXPECT_EQ(stage.info(victim).effects.front().source, second);
        EXPECT_FALSE(stage.info(victim).effects.front().paused);
    }
}

TEST(Healing, CanBeCutOrCancelled) {
    Stage stage(R"toml(
        effect.wound.before.heal = "amount *= 50%; if other == self: cancel"
        kind.being.on.told.tend  = "heal(other, 10)")toml");
    const ActorId hero = stage.spawn("hero", 0, 0, {{"health", Number(1)}});
    stage.apply(hero, "wound");
    stage.tell(hero, "tend", hero);
    stage.tell(stage.spawn("being", 2), "tend", hero);
    EXPECT_EQ(stage.trace(refused) + " " + stage.trace(healed), "0:cancelled 0=5");
}

}  // namespace
}  // namespace mobwright::test
