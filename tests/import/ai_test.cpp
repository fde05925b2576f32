// Each AI profile, and hibernation.
#include <algorithm>
#include <cmath>
#include <set>

#include "play.hpp"

namespace mobwright::test {
namespace {

using enum EventType;
using Ai = Play;

TEST_F(Ai, AWorldWithNoPlayerHasNothingToDo) {
    spawn("troll", 10, 10);
    step(10);
    EXPECT_EQ(world->census().awake, 0U);
    EXPECT_EQ(world->next_deadline(), std::nullopt);
}

TEST_F(Ai, AWholeZoneWakesWithAPlayerAndForgetsItsTargetsAfterwards) {
    const ActorId far = spawn("watchman", 38, 28);
    const ActorId wolf = spawn("wolf", 8, 5);
    const ActorId hero = player(5, 5);
    step(20);
    EXPECT_TRUE(info(far).awake);
    EXPECT_EQ(info(wolf).target, hero);
    ASSERT_TRUE(world->place(hero, {"vault", {1.5, 1.5}}));
    step(5);
    EXPECT_FALSE(info(far).awake);
    EXPECT_FALSE(info(wolf).awake);
    EXPECT_FALSE(info(wolf).target);
}

TEST_F(Ai, AHurtCreatureHealsInAnEmptyZoneAndThenRests) {
    const ActorId troll = spawn("troll", 10, 10);
    ASSERT_TRUE(world->damage(troll, 22));
    step(100);
    EXPECT_FALSE(info(troll).awake);
    EXPECT_EQ(hp(troll), 988);
    step(150);
    EXPECT_EQ(hp(troll), 1000);
    EXPECT_EQ(world->next_deadline(), std::nullopt);
}

TEST_F(Ai, TheOffensiveNoticeAtSevenTilesAndGiveUpAtTwelve) {
    const ActorId wolf = spawn("wolf", 10, 20);
    const ActorId hero = player(19, 20);
    step(30);
    EXPECT_FALSE(info(wolf).target);
    ASSERT_TRUE(world->place(hero, {"arena", {18.5, 20.5}}));
    step(60);
    EXPECT_EQ(info(wolf).target, hero);
    const Log blows = log(used, wolf, "attack");
    ASSERT_GE(blows.size(), 5U);
    EXPECT_EQ(blows[4].tick - blows[0].tick, 20);
    ASSERT_TRUE(world->place(hero, {"arena", {x(wolf) + 12, 20.5}}));
    step(6);
    EXPECT_EQ(info(wolf).target, hero);
    ASSERT_TRUE(world->place(hero, {"arena", {x(wolf) + 17, 20.5}}));
    step(6);
    EXPECT_FALSE(info(wolf).target);
}

TEST_F(Ai, ACreaturePassesOverAPlayerThatItCannotReach) {
    const ActorId wolf = spawn("wolf", 32, 5);
    player(35, 5);
    step(30);
    EXPECT_FALSE(info(wolf).target);
    const ActorId further = player(26, 5);
    step(10);
    EXPECT_EQ(info(wolf).target, further);
}

TEST_F(Ai, CreaturesAttackOnDifferentBeats) {
    std::set<Tick> beats;
    for (int i = 0; i < 40; ++i) {
        spawn("wolf", i, 20);
        player(i, 21);
    }
    step(20);
    for (const Happening& blow : log(used, {}, "attack")) beats.insert(blow.tick % 5);
    EXPECT_EQ(beats.size(), 5U);
}

TEST_F(Ai, OthersOnlyHitBackAndNeverAtEachOther) {
    const ActorId ox = spawn("boxer", 10, 10);
    const ActorId post = spawn("post", 12, 10);
    const ActorId hero = player(11, 10, 50);
    ASSERT_TRUE(world->damage(ox, 1, {.by = spawn("brute", 9, 10)}));
    step(30);
    EXPECT_TRUE(log(used).empty());
    attacks(hero, post, 3);
    EXPECT_TRUE(log(used, post).empty());
    attacks(hero, ox, 1);
    step(10);
    EXPECT_EQ(log(used, ox).at(0).other, hero);
}

TEST_F(Ai, APatrolStaysWithinThreeTiles) {
    const ActorId watchman = spawn("watchman", 20, 20);
    const ActorId still = spawn("wolf", 30, 20);
    player(2, 2);
    double furthest = 0;
    for (int i = 0; i < 300; ++i) {
        step(1);
        furthest = std::max({furthest, std::abs(x(watchman) - 20.5), std::abs(y(watchman) - 20.5)});
    }
    EXPECT_NEAR(furthest, 3, 0.01);
    EXPECT_EQ(x(still), 30.5);
}

TEST_F(Ai, CowardsFleeAndStupidOnesOnlyFromLevelSeven) {
    const auto flees = [&](std::string_view kind, int level) {
        const ActorId creature = spawn(kind, 20, 15);
        const ActorId hero = player(19, 15, level);
        attacks(hero, creature, 1);
        step(30);
        const bool fled = distance(creature, hero) > 6;
        EXPECT_EQ(log(used, creature).empty(), fled);
        world->remove(creature);
        world->remove(hero);
        return fled;
    };
    EXPECT_TRUE(flees("hare", 0));
    EXPECT_FALSE(flees("oaf", 6));
    EXPECT_TRUE(flees("oaf", 7));
}

TEST_F(Ai, SomeTurnToTheWeakestNextToThem) {
    int row = 2;
    for (const std::string_view kind : {"wolf", "bully", "shifter"}) {
        const ActorId creature = spawn(kind, 20, row);
        const ActorId strong = player(19, row, 9);
        step(15);
        ASSERT_EQ(info(creature).target, strong);
        const ActorId weak = player(21, row, 2);
        step(15);
        EXPECT_EQ(info(creature).target, kind == "wolf" ? strong : weak) << kind;
        row += 12;
    }
}

TEST_F(Ai, AnArcherShootsFromItsRangeAndBacksAway) {
    const ActorId bowman = spawn("bowman", 10, 15);
    const ActorId hero = player(18, 15, 50);
    step(40);
    EXPECT_GE(log(used, bowman, "shoot").size(), 4U);
    EXPECT_NEAR(distance(bowman, hero), 5.5, 0.51);
    ASSERT_TRUE(world->place(hero, {"arena", {x(bowman) + 1, y(bowman)}}));
    attacks(hero, bowman, 1);
    step(60);
    EXPECT_GE(distance(bowman, hero), 2.9);
    EXPECT_GE(log(used, bowman, "shoot").size(), 8U) << "`archer` outranks `coward`";
    EXPECT_TRUE(log(used, bowman, "attack").empty());
}

TEST_F(Ai, ADualAttackerShootsOnItsWayIntoMelee) {
    const ActorId wyrm = spawn("wyrm", 10, 15);
    const ActorId hero = player(18, 15, 50);
    step(50);
    const Log blows = log(used, wyrm);
    ASSERT_GE(blows.size(), 2U);
    EXPECT_EQ(blows.front().name, "shoot");
    EXPECT_EQ(blows.back().name, "attack");
    EXPECT_LE(distance(wyrm, hero), 1.5);
}

TEST_F(Ai, ACreatureSaysItsLinesAsTheyWereWritten) {
    const ActorId beast = spawn("b\u00E9te d'or", 10, 10);
    player(2, 2);
    step(1000);
    EXPECT_EQ(log(said, beast).at(0).text, R"(It's "me" \ #1)");
}

TEST_F(Ai, ABotSeeksKillsLootsAndDresses) {
    const ActorId bot = spawn("bot", 1, 28);
    const ActorId rat = spawn("rat", 30, 12);
    step(2);
    ASSERT_EQ(number(bot, "weapon"), 12);
    for (int i = 0; i < 500 && log(died, rat).empty(); ++i) step(1);
    ASSERT_EQ(log(died, rat).at(0).other, bot);
    for (const char* item : {"great sword", "dagger"}) ASSERT_TRUE(world->give(corpse_of(rat), item));
    step(20);
    EXPECT_EQ(number(bot, "weapon"), 40);
    EXPECT_EQ(carried(bot, "dagger"), 0);
}

TEST_F(Ai, ABotLooksAfterItselfAndComesBackInItsZone) {
    const ActorId bot = spawn("bot", 10, 10);
    step(2);
    consume(bot, "poison");
    ASSERT_TRUE(world->damage(bot, 80));
    step(100);
    for (const char* item : {"antidote", "potion", "ham"}) EXPECT_FALSE(log(used, bot, item).empty()) << item;
    kill(bot);
    step(3);
    EXPECT_EQ(info(bot).life, 2U);
    EXPECT_EQ(info(bot).level, "arena");
    spawn("post", 12, 10);
    step(3000);
    EXPECT_EQ(log(used, bot, "summon scroll").size(), 1U);
}

}  // namespace
}  // namespace mobwright::test
