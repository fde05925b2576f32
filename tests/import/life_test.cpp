// Experience, corpses, respawning, summons and pets.
#include <algorithm>
#include <cmath>
#include <map>

#include "play.hpp"

namespace mobwright::test {
namespace {

using enum EventType;
using Life = Play;

TEST_F(Life, ExperienceIsSplitByDamageAndPoisonEarnsNone) {
    const ActorId victim = spawn("boxer", 10, 10);
    const ActorId most = player(11, 10);
    const ActorId some = player(9, 10);
    const ActorId least = player(10, 11);
    consume(victim, "mega poison");
    step(170);
    ASSERT_EQ(hp(victim), 500);
    ASSERT_TRUE(world->damage(victim, 1, {.by = least}));
    ASSERT_TRUE(world->damage(victim, 300, {.by = most}));
    ASSERT_TRUE(world->damage(victim, 99, {.by = spawn("summoned rat", 20, 20)}));
    kill(victim, some);
    EXPECT_EQ(number(most, "xp"), 60);
    EXPECT_EQ(number(some, "xp"), 20);
    EXPECT_EQ(number(least, "xp"), 1);
    EXPECT_EQ(number(most, "level"), 1);
    EXPECT_EQ(hp(most), 110);
}

TEST_F(Life, ACorpseRotsThroughFiveStages) {
    const ActorId hoarder = spawn("hoarder", 10, 10);
    kill(hoarder);
    const ActorId corpse = corpse_of(hoarder);
    for (int stage = 0; stage < 5; ++stage) {
        step(599);
        EXPECT_EQ(number(corpse, "stage"), stage);
        step(1);
    }
    EXPECT_FALSE(world->describe(corpse));
    EXPECT_TRUE(world->actors("pile").empty());
}

TEST_F(Life, ItemsOnTheGroundLastTenMinutes) {
    const ActorId hero = player(10, 10);
    ASSERT_TRUE(world->give(hero, "key"));
    ASSERT_TRUE(world->drop(hero, "key"));
    step(1999);
    EXPECT_EQ(world->actors("pile").size(), 1U);
    step(1);
    EXPECT_TRUE(world->actors("pile").empty());
}

TEST_F(Life, ACorpseIsReservedForTheTopDamagerForFiveSeconds) {
    const ActorId hoarder = spawn("hoarder", 10, 10);
    const ActorId worker = player(11, 10);
    const ActorId thief = player(9, 10);
    ASSERT_TRUE(world->damage(hoarder, 900, {.by = worker}));
    kill(hoarder, thief);
    step(16);
    world->loot(thief, corpse_of(hoarder));
    EXPECT_EQ(carried(thief, "ham"), 0);
    step(1);
    world->loot(thief, corpse_of(hoarder));
    EXPECT_EQ(carried(thief, "ham"), 1);
}

TEST_F(Life, ButFirstForAPlayerThatItAttackedMoreThanThreeTimes) {
    for (const int blows : {3, 4}) {
        const ActorId hoarder = spawn("hoarder", 10, 5 * blows);
        const ActorId shield = player(11, 5 * blows);
        attacks(hoarder, shield, blows);
        kill(hoarder, player(9, 5 * blows));
        world->loot(shield, corpse_of(hoarder));
        EXPECT_EQ(carried(shield, "ham"), blows > 3 ? 1 : 0);
    }
}

TEST_F(Life, APlayerWhoDiesLosesATenthAndDropsUpToThreeThings) {
    std::map<std::size_t, int> dropped;
    for (int i = 0; i < 200; ++i) {
        const ActorId hero = player(10, 10, 5);
        for (const char* item : {"dagger", "cap", "key", "emerald ring"}) ASSERT_TRUE(world->give(hero, item));
        ASSERT_TRUE(world->give(hero, "money", 100));
        const bool ringed = i % 2 == 0 && world->wear(hero, "emerald ring");
        kill(hero);
        step(1);
        const ActorId corpse = corpse_of(hero);
        ++dropped[info(corpse).items.size()];
        const std::int64_t money = carried(corpse, "money");
        EXPECT_TRUE(money == 0 || (money >= 25 && money <= 74)) << money;
        EXPECT_EQ(carried(hero, "money"), 100 - money);
        EXPECT_EQ(carried(hero, "emerald ring"), 1);
        EXPECT_EQ(number(hero, "xp"), ringed ? 792 : 720);
        EXPECT_EQ(number(hero, "level"), 4);
        world->remove(hero);
        forget();
    }
    EXPECT_EQ(dropped.size(), 4U);
    for (std::size_t count = 0; count <= 3; ++count) EXPECT_NEAR(dropped[count], 50, 20) << count;
}

TEST_F(Life, ASpawnPointRefillsAfterAnExponentialDelayWithVariedCreatures) {
    constexpr int lives = 500;
    std::vector<double> delays;
    double spread = 0;
    for (int i = 0; i < lives; ++i) {
        ASSERT_EQ(world->actors("ox").size(), 1U);
        const ActorId ox = world->actors("ox").front();
        EXPECT_EQ(x(ox), 24.5);
        EXPECT_EQ(y(ox), 4);
        spread += std::pow((number(ox, "defence") / 20) - 1, 2) / lives;
        const Tick death = world->tick();
        kill(ox);
        while (world->actors("ox").empty()) step(world->next_deadline().value() - world->tick());
        delays.push_back(static_cast<double>(world->tick() - death));
        forget();
    }
    std::ranges::sort(delays);
    EXPECT_EQ(delays.front(), 33);
    EXPECT_NEAR(delays[lives / 2], 900 * std::log(2), 120);
    EXPECT_NEAR(delays[lives * 9 / 10], 900 * std::log(10), 360);
    EXPECT_NEAR(std::sqrt(spread), 0.1, 0.012);
}

TEST_F(Life, AScrollSummonsAWeakCommonCreatureThatDropsNothing) {
    const ActorId hero = player(10, 10);
    std::map<std::string, int> kinds;
    for (int i = 0; i < 100; ++i) {
        consume(hero, "summon scroll");
        const ActorId summon = world->actors("summoned").at(0);
        ++kinds[info(summon).kind];
        kill(summon);
        EXPECT_TRUE(info(corpse_of(summon)).items.empty());
    }
    EXPECT_EQ(kinds.size(), 2U);
    EXPECT_NEAR(kinds["summoned snake"], 50, 16);
    consume(hero, "brute scroll");
    EXPECT_EQ(world->actors("summoned brute").size(), 1U);
}

TEST_F(Life, AScrollFailsOnAProtectedTileOrInACrowd) {
    const ActorId sheltered = player(2, 2);
    const ActorId hero = player(10, 10);
    for (const ActorId reader : {sheltered, hero}) ASSERT_TRUE(world->give(reader, "summon scroll", 2));
    EXPECT_FALSE(world->use(sheltered, "summon scroll"));
    for (int i = 0; i < 49; ++i) spawn("post", i % 40, 20 + (i / 40));
    EXPECT_TRUE(world->use(hero, "summon scroll"));
    EXPECT_FALSE(world->use(hero, "summon scroll"));
    EXPECT_EQ(carried(hero, "summon scroll"), 1);
}

TEST_F(Life, ASummonFightsWhoeverAttacksItsMasterAndKeepsTheZoneAwake) {
    const ActorId hero = player(10, 10, 50);
    const ActorId bystander = spawn("boxer", 10, 13);
    consume(hero, "brute scroll");
    const ActorId brute = world->actors("summoned").at(0);
    step(30);
    EXPECT_TRUE(log(used, brute).empty());
    const ActorId wolf = spawn("wolf", 14, 10);
    step(400);
    EXPECT_EQ(log(died, wolf).size(), 1U);
    EXPECT_EQ(number(hero, "xp"), 1'189'500) << "what level 50 needs, and no more";
    world->remove(hero);
    step(10);
    EXPECT_TRUE(info(bystander).awake);
}

TEST_F(Life, ASummonedSnakesPoisonKillsOnce) {
    const ActorId snake = spawn("summoned snake", 10, 10);
    const ActorId ox = spawn("wolf", 11, 10);
    for (int i = 0; i < 200 && stacks(ox, "poison") < 7; ++i) step(1);
    ASSERT_EQ(stacks(ox, "poison"), 7);
    world->remove(snake);
    ASSERT_TRUE(world->damage(ox, hp(ox) - 5));
    step(2000);
    EXPECT_EQ(log(died, ox).size(), 1U);
    EXPECT_EQ(log(damaged, ox).back().name, "poison");
    EXPECT_EQ(log(damaged, ox).back().tick, log(died, ox).at(0).tick);
    EXPECT_EQ(world->actors("corpse").size(), 1U);
}

TEST_F(Life, APlayerHasOnePetAndOneSheepWhichFollowIt) {
    const ActorId hero = player(10, 10);
    const ActorId cat = spawn("cat", 11, 10);
    const ActorId dragon = spawn("purple dragon", 9, 10);
    const ActorId sheep = spawn("sheep", 10, 11);
    for (const ActorId stray : {cat, dragon, sheep}) ASSERT_TRUE(world->interact(hero, stray));
    ASSERT_TRUE(world->give(hero, "summon pet scroll"));
    EXPECT_FALSE(world->use(hero, "summon pet scroll"));
    ASSERT_TRUE(world->walk(hero, {20.5, 10.5}));
    step(80);
    EXPECT_LT(distance(hero, cat), 3.5);
    EXPECT_LT(distance(hero, sheep), 3.5);
    consume(hero, "home scroll");
    step(1);
    for (const ActorId one : {hero, cat, sheep}) EXPECT_EQ(info(one).level, "0_east");
    EXPECT_EQ(info(dragon).level, "arena");

    kill(hero);
    step(1);
    consume(hero, "summon pet scroll");
    EXPECT_EQ(world->actors("baby dragon").size(), 1U);
}

TEST_F(Life, APetHungersOnlyBesidePlayersThenEatsOrStarves) {
    const ActorId dragon = spawn("baby dragon", 10, 10);
    step(1000);
    EXPECT_TRUE(info(dragon).awake);
    EXPECT_EQ(number(dragon, "hunger"), 0);
    const ActorId hero = player(30, 20);
    step(750);
    EXPECT_EQ(number(dragon, "hunger"), 750);
    step(5);
    EXPECT_EQ(number(dragon, "hunger"), 377);
    EXPECT_EQ(hp(dragon), 498);

    ASSERT_TRUE(world->place(hero, {"arena", {x(dragon) + 3, y(dragon)}}));
    ASSERT_TRUE(world->give(hero, "ham", 2));
    ASSERT_TRUE(world->drop(hero, "ham", 2));
    step(100);
    EXPECT_EQ(number(dragon, "weight"), 1);
    EXPECT_LT(number(dragon, "hunger"), 100);
    EXPECT_EQ(carried(world->actors("pile").at(0), "ham"), 1);
}

TEST_F(Life, ASheepFattensOnBerriesAndLeavesMeat) {
    const ActorId sheep = world->actors("sheep").at(0);
    spawn("player", 28, 0, "den");
    step(200);
    EXPECT_GE(number(sheep, "weight"), 2);
    ASSERT_TRUE(world->set(sheep, "weight", Number{250}));
    kill(sheep);
    EXPECT_EQ(carried(corpse_of(sheep), "meat"), 11);
}

}  // namespace
}  // namespace mobwright::test
