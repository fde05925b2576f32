// Who answers for what is spawned, what is known of a life that has ended, and work that would never end.
#include <gtest/gtest.h>

#include <algorithm>

#include "support/stage.hpp"

namespace mobwright::test {
namespace {

constexpr std::string_view artillery = R"toml(
[kind.tower]
on.told.fire = "spawn('shell', { target = other })"
on.kill = "if other is 'orc' and other is 'dead' and other.kind == 'orc': n += other.power + other.n"
[kind.shell]
on.spawn = "damage(target, 500); remove(self)"
[kind.orc]
extends = "being"
stats   = { power = 7 }
[effect.fuse]
lasts  = 2
on.end = "spawn('shell', { target = self })"
)toml";

TEST(Credit, ATowerIsCreditedForItsShellAndCanReadItsVictim) {
    Stage stage(artillery);
    const ActorId tower = stage.spawn("tower");
    const ActorId orc = stage.spawn("orc", 3, 0, {{"n", 30}});
    stage.tell(tower, "fire", orc);
    EXPECT_EQ(stage.last(EventType::died, orc).other, tower);
    EXPECT_EQ(stage.number(tower, "n"), 37);
    stage.tell(tower, "fire", stage.spawn("being", 6));
    EXPECT_EQ(stage.count(EventType::died), 2U);
    EXPECT_EQ(stage.number(tower, "n"), 37);
}

TEST(Credit, WhatAnEffectSpawnsAnswersToItsSource) {
    Stage stage(artillery);
    const ActorId hero = stage.spawn("hero");
    const ActorId orc = stage.spawn("orc", 3);
    stage.apply(orc, "fuse", hero);
    stage.step(2);
    EXPECT_EQ(stage.last(EventType::died, orc).other, hero);
}

TEST(Credit, ASummonThatRespawnsStaysBoundAndIsLostOnlyForGood) {
    Stage stage(R"toml(
[kind.hero]
on.spawn = "spawn('imp', bound: true)"
on.lose  = "n += other.power"
[kind.imp]
extends = "being"
respawn = 2
)toml");
    const ActorId keeps = stage.spawn("hero");
    const ActorId imp = stage.only("imp");
    stage.kill(imp);
    stage.step(2);
    ASSERT_EQ(stage.info(imp).life, 2U);
    EXPECT_EQ(stage.info(imp).master, keeps);
    EXPECT_EQ(stage.number(keeps, "n"), 0);
    stage.kill(keeps);
    EXPECT_FALSE(stage.exists(imp));

    const ActorId loses = stage.spawn("hero", 9);
    must(stage->remove(stage.only("imp")));
    EXPECT_EQ(stage.number(loses, "n"), 1);
}

TEST(Home, IsRememberedByAKindWithNoScriptOfItsOwn) {
    Stage stage("[kind.hero]\non.told.ask = 'n = other.home.x'");
    const ActorId hero = stage.spawn("hero");
    const ActorId thing = stage.spawn("thing", 4);
    must(stage->place(thing, {"field", {9, 9}}));
    stage.tell(hero, "ask", thing);
    EXPECT_EQ(stage.number(hero, "n"), 4);
}

TEST(Runaway, MessagesThatMultiplyBetweenLevelsEndInAFault) {
    Stage stage("[level.cave]\n[kind.thing]\non.told.echo = \"for i in range(1000): tell(other, 'echo')\"");
    const ActorId here = must(stage->spawn("thing", {.level = "field"}));
    const ActorId there = must(stage->spawn("thing", {.level = "cave"}));
    stage.tell(here, "echo", there);
    EXPECT_EQ(stage.count(EventType::fault), 1U);
    EXPECT_TRUE(contains(stage.faults(), "flooded other levels"));
}

TEST(Runaway, SleepersWhoSendAKeeperBackAndForthLetTimeGoOn) {
    Stage stage(R"toml(
[game]
sleep = { level = true }
[level.cave]
actors = [{ kind = "bouncer", at = [0, 0], vars = { to = "spot('field', 0, 0)" } }]
[level.field]
actors = [{ kind = "bouncer", at = [0, 0], vars = { to = "spot('cave', 0, 0)" } }]
[kind.bouncer]
vars    = { to = "nowhere" }
on.wake = "place(near(9, it is 'player').first, to)"
)toml");
    stage.spawn("hero");
    EXPECT_EQ(stage.count(EventType::arrived), 102U);
    stage.step(2);
    EXPECT_GT(stage.count(EventType::arrived), 202U);
    EXPECT_EQ(stage.population("hero"), 1U);
}

TEST(Runaway, SpawningWithoutEndOverManyTicksStopsAtAHeap) {
    Stage stage("[kind.thing]\nstates.idle = \"wait 1; spawn('thing'); wait 1\"");
    stage.spawn("thing");
    stage->step(40);
    EXPECT_EQ(stage.population("thing"), 500U);
    EXPECT_TRUE(contains(stage.faults(), "500 actors are already within one unit"));
}

TEST(Runaway, SearchesForAPathCountAgainstTheBudget) {
    std::string rows;
    for (int row = 0; row < 40; ++row) rows += std::string(38, '.') + "#.\n";
    Stage stage("[level.field]\nrows = '''\n" + rows + "'''\n[kind.hero]\n" +
                "on.told.seek = \"for i in range(1000000): reaches(spot('field', 39.5, 1.5), limit: 256); n += 1\"");
    const ActorId hero = stage.spawn("hero", 1.5, 1.5);
    stage.tell(hero, "seek");
    EXPECT_TRUE(contains(stage.faults(), "5,000,000 turns"));
    EXPECT_GT(stage.number(hero, "n"), 1000);
    EXPECT_LT(stage.number(hero, "n"), 5000);
}

TEST(Runaway, ACrowdsSearchesAreSpreadOverTicksAndNobodyIsLeftOut) {
    std::string rows;
    for (int row = 0; row < 40; ++row) rows += std::string(38, '.') + (row == 20 ? "#.#" : "###") + "\n";
    rows.replace(std::size_t{42} * 38, 5, "#####");
    Stage stage("[level.field]\nrows = '''\n" + rows + R"toml('''
[kind.seeker]
body        = { speed = 0 }
states.idle = "wait 1; walk(spot('field', 39.5, 20.5), limit: 256); wait never"
before.move = "n = 1"
[kind.hero]
states.idle = "wait 1; walk(spot('field', 0.5, 39.5)); wait never"
)toml");
    std::vector<ActorId> crowd;
    crowd.reserve(100);
    for (int count = 0; count < 100; ++count) crowd.push_back(stage.spawn("seeker", 1.5, 1.5));
    const ActorId hero = stage.spawn("hero", 0.5, 37.5);
    const auto planned = [&] {
        return std::ranges::count_if(crowd, [&](ActorId each) { return stage.number(each, "n") == 1; });
    };
    stage.step(2);
    EXPECT_GT(planned(), 30);
    EXPECT_LT(planned(), 80);
    EXPECT_EQ(stage.at(hero), (Point{0.5, 37.5}));
    stage.step(20);
    EXPECT_EQ(planned(), 100);
    EXPECT_EQ(stage.at(hero), (Point{0.5, 39.5}));
}

TEST(Check, SeesNumbersAndCallsThatCannotBeMeant) {
    const auto findings = [](const std::string& toml) {
        const Result<Content> content = compile_over_basics(toml);
        return to_string(content ? Error{content->warnings()} : content.error());
    };
    EXPECT_TRUE(contains(findings("[kind.hero]\non.spawn = 'if chance(25): n = 1'"), "write a percentage as 25%"));
    EXPECT_TRUE(contains(findings("[effect.e]\nlasts = '-2s'"), "'lasts' cannot be negative"));
    EXPECT_TRUE(contains(findings("[ability.a]\nrange = 3\n[kind.hero]\non.spawn = \"use('a')\""), "without a target"));
    EXPECT_TRUE(contains(findings("[kind.hero]\non.hurt = 'other.health += 2'"), "damage, heal, apply or tell"));
    EXPECT_FALSE(contains(findings("[kind.hero]\non.spawn = 'if n = 1: n = 2'"), "expected a flag"));
}

}  // namespace
}  // namespace mobwright::test
