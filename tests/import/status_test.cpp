// Poison, food and the other statuses, and the failures that Stendhal's own server has with them.
#include <algorithm>
#include <tuple>

#include "play.hpp"

namespace mobwright::test {
namespace {

using enum EventType;
using Statuses = Play;

TEST_F(Statuses, APoisonSpendsItsTotalAtItsOwnPace) {
    for (const auto& [item, sum, bite, period] :
         {std::tuple{"poison", 40, 2, 30}, {"greater poison", 60, 3, 15}, {"mega poison", 500, 30, 10}}) {
        const ActorId post = spawn("post", 10, 10);
        consume(post, item);
        const Tick start = world->tick();
        step(1000);
        const Log bites = log(damaged, post, "poison");
        ASSERT_EQ(std::ssize(bites), (sum + bite - 1) / bite) << item;
        EXPECT_EQ(total(bites), sum);
        EXPECT_EQ(bites.front().amount, bite);
        EXPECT_FALSE(bites.front().other) << "nobody is blamed";
        EXPECT_EQ(bites.back().tick - start, period * std::ssize(bites));
        EXPECT_EQ(stacks(post, "poison"), 0);
    }
}

TEST_F(Statuses, SevenPoisonsTickTogetherAndMoreAreDropped) {
    const ActorId post = spawn("post", 10, 10);
    for (int i = 0; i < 5; ++i) consume(post, "poison");
    for (int i = 0; i < 5; ++i) consume(post, "greater poison");
    EXPECT_EQ(stacks(post, "poison"), 7);
    step(30);
    EXPECT_EQ(total(log(damaged, post)), (5 * 2) + (2 * 2 * 3));
    step(1000);
    EXPECT_EQ(total(log(damaged, post)), (5 * 40) + (2 * 60));
}

TEST_F(Statuses, VenomIsRolledOnAMissAndResistancesAddUp) {
    const ActorId viper = spawn("viper", 10, 10);
    const ActorId post = spawn("post", 11, 10);
    const auto share_poisoned = [&] {
        double poisoned = 0;
        for (int i = 0; i < 1500; ++i) {
            EXPECT_TRUE(attacks(viper, post, 1).empty()) << "with no atk it never hits";
            poisoned += static_cast<double>(log(effect_applied, post, "poison").size());
            world->cure(post, "poison");
        }
        return poisoned / 1500;
    };
    EXPECT_NEAR(share_poisoned(), 0.4, 0.04);
    equip(post, "antivenom ring");
    EXPECT_NEAR(share_poisoned(), 0.2, 0.035);
    equip(post, "ice shield");
    EXPECT_EQ(share_poisoned(), 0);
}

TEST_F(Statuses, ARatWithSevenStrongPoisonsDiesOnce) {
    const ActorId rat = spawn("rat", 10, 10);
    for (int i = 0; i < 7; ++i) consume(rat, "mega poison");
    ASSERT_EQ(stacks(rat, "poison"), 7);
    step(500);
    ASSERT_EQ(log(died, rat).size(), 1U);
    EXPECT_FALSE(log(died, rat).front().other);
    EXPECT_EQ(log(damaged, rat).size(), 1U);
    EXPECT_EQ(world->actors("corpse").size(), 1U);
}

TEST_F(Statuses, APoisonedPlayerDiesOnceAndIsWholeInTheAfterlife) {
    const ActorId hero = player(10, 10);
    ASSERT_TRUE(world->damage(hero, 99));
    for (int i = 0; i < 7; ++i) consume(hero, "mega poison");
    step(500);
    EXPECT_EQ(log(died, hero).size(), 1U);
    EXPECT_EQ(info(hero).life, 2U);
    EXPECT_EQ(info(hero).level, "int_afterlife");
    EXPECT_EQ(hp(hero), 100);
}

TEST_F(Statuses, AnAntidoteCuresAndAnotherDoseRestartsIt) {
    const ActorId hero = player(10, 10);
    consume(hero, "poison");
    consume(hero, "poison");
    consume(hero, "antidote");
    EXPECT_EQ(stacks(hero, "poison"), 0);
    step(100);
    consume(hero, "antidote");
    step(399);
    consume(hero, "poison");
    EXPECT_EQ(stacks(hero, "poison"), 0);
    step(1);
    consume(hero, "poison");
    EXPECT_EQ(stacks(hero, "poison"), 1);
}

TEST_F(Statuses, EachImmunityEndsOnTimeEvenAcrossADeath) {
    const ActorId hero = player(10, 10);
    consume(hero, "antidote");
    step(50);
    consume(hero, "sedative");
    EXPECT_FALSE(world->apply(hero, "shock"));
    step(50);
    kill(hero);
    step(10);
    forget();
    step(1000);
    ASSERT_EQ(log(effect_ended, hero).size(), 2U);
    EXPECT_EQ(log(effect_ended, hero, "poison immunity").at(0).tick, 400);
    EXPECT_EQ(log(effect_ended, hero, "shock immunity").at(0).tick, 450);
}

TEST_F(Statuses, OnlyTheBestDishIsDigested) {
    const ActorId hero = player(10, 10, 20);
    ASSERT_TRUE(world->damage(hero, 250));
    consume(hero, "cheese");
    consume(hero, "ham");
    step(280);  // 80 hp at 6 in 20 turns
    EXPECT_EQ(total(log(healed, hero, "eating")), 80);
    EXPECT_EQ(log(healed, hero, "eating").front().amount, 6);
    step(300);  // 20 hp at 1 in 15
    EXPECT_EQ(total(log(healed, hero, "eating")), 100);
    EXPECT_EQ(stacks(hero, "eating"), 0);
}

TEST_F(Statuses, APlayerAtFullHealthLosesTheQueueAndAPotionWorksAtOnce) {
    const ActorId hero = player(10, 10, 20);
    ASSERT_TRUE(world->damage(hero, 110));
    consume(hero, "potion");
    EXPECT_EQ(hp(hero), 290);
    for (int i = 0; i < 3; ++i) consume(hero, "meat");
    step(20);
    EXPECT_EQ(stacks(hero, "eating"), 3);
    step(20);
    EXPECT_EQ(hp(hero), 300);
    EXPECT_EQ(stacks(hero, "eating"), 0);
}

TEST_F(Statuses, OvereatingWarnsThenChokesThenEmptiesTheStomach) {
    const ActorId hero = player(10, 10, 100);
    for (int queued = 0; queued <= 9; ++queued) {
        ASSERT_EQ(stacks(hero, "eating"), queued);
        const double before = hp(hero);
        forget();
        consume(hero, "cheese");
        EXPECT_EQ(log(emitted, hero, "full").size(), queued == 5 ? 1U : 0U);
        EXPECT_EQ(log(damaged, hero).size(), queued >= 6 ? 1U : 0U);
        EXPECT_LT(before - hp(hero), before * (queued == 9 ? 2 : 1) / 3);
    }
    EXPECT_EQ(log(emitted, hero, "vomit").size(), 1U);
    EXPECT_EQ(stacks(hero, "eating"), 0);
    EXPECT_LT(hp(hero), 1100);
}

TEST_F(Statuses, EachBeerLastsTwoMinutes) {
    const ActorId hero = player(10, 10);
    for (int i = 0; i < 8; ++i) {
        consume(hero, "beer");
        step(10);
    }
    EXPECT_EQ(stacks(hero, "drunk"), 7);
    step(320);
    EXPECT_EQ(stacks(hero, "drunk"), 6);
}

TEST_F(Statuses, PoisonAndConfusionReverseKeysAndForbidWalks) {
    const ActorId hero = player(10, 10);
    consume(hero, "poison");
    consume(hero, "poison");
    ASSERT_TRUE(world->apply(hero, "confusion"));
    for (int round = 0; round < 2; ++round) {
        const double before = x(hero);
        world->move(hero, 0);
        step(1);
        world->walk(hero, {20.5, 10.5});
        step(9);
        EXPECT_NEAR(x(hero), before - 1, 0.001);
        world->cure(hero, "poison");
    }
    EXPECT_FALSE(world->apply(hero, "confusion"));
    step(180);
    EXPECT_EQ(log(effect_ended, hero, "confusion").at(0).tick, 200);
    EXPECT_TRUE(world->walk(hero, {20.5, 10.5}));
    step(20);
    EXPECT_NEAR(x(hero), 20.5, 0.001);
}

TEST_F(Statuses, ShockStopsAWalkAfterFiveSteps) {
    const ActorId hero = player(10, 10);
    ASSERT_TRUE(world->apply(hero, "shock"));
    for (const double end : {15.5, 20.5}) {
        ASSERT_TRUE(world->walk(hero, {30.5, 10.5}));
        step(20);
        EXPECT_NEAR(x(hero), end, 0.001);
    }
}

TEST_F(Statuses, StatusAttacksNeedAHitAndResistanceShortensShock) {
    const ActorId sorcerer = spawn("sorcerer", 10, 10);
    const ActorId post = spawn("post", 11, 10);
    for (const double exposed : {1.0, 0.34}) {
        double confusions = 0;
        std::vector<double> shocks;
        for (int i = 0; i < 2500; ++i) {
            attacks(sorcerer, post, 1);
            for (const EffectInfo& effect : info(post).effects) {
                if (effect.name == "confusion") ++confusions;
                if (effect.name == "shock") shocks.push_back(static_cast<double>(effect.ticks_left.value() + 5) * 0.3);
                world->cure(post, effect.name);
            }
        }
        EXPECT_NEAR(confusions / 2500, 0.55 * 0.2, 0.02);
        ASSERT_NEAR(static_cast<double>(shocks.size()) / 2500, 0.55 * 0.2 * exposed, 0.02);
        EXPECT_NEAR(std::ranges::min(shocks) / exposed, 39, 10);
        EXPECT_NEAR(std::ranges::max(shocks) / exposed, 291, 10);
        if (exposed == 1) equip(post, "insulated ring");
    }
}

TEST_F(Statuses, CuringOnePlayersShockLeavesAnothersToEndOnTime) {
    const ActorId a = player(10, 10);
    const ActorId b = player(12, 10);
    ASSERT_TRUE(world->apply(a, "shock"));
    ASSERT_TRUE(world->apply(b, "shock"));
    const Tick due = info(b).effects.at(0).ticks_left.value();
    consume(a, "sedative");
    EXPECT_EQ(stacks(a, "shock"), 0);
    step(1001);
    EXPECT_EQ(log(effect_ended, b, "shock").at(0).tick, due);
}

TEST_F(Statuses, TwoWhoAreSlowedEachReturnToTheirOwnSpeed) {
    const ActorId hero = player(10, 10);
    const ActorId cat = spawn("cat", 20, 20);
    ASSERT_TRUE(world->apply(hero, "zombie"));
    ASSERT_TRUE(world->apply(cat, "heavy"));
    EXPECT_EQ(number(hero, "pace"), 0.5);
    EXPECT_EQ(number(cat, "pace"), 0.25);
    step(1001);
    EXPECT_EQ(number(hero, "pace"), 1);
    EXPECT_EQ(number(cat, "pace"), 0.9);
}

TEST_F(Statuses, ATimerThatAnotherCancelsInTheSameTurnDoesNotFire) {
    // Both poisons are due in turn 30. The first kills, which cancels the second.
    const ActorId rat = spawn("rat", 10, 10);
    ASSERT_TRUE(world->damage(rat, 18));
    consume(rat, "poison");
    consume(rat, "poison");
    forget();
    step(100);
    ASSERT_EQ(log(damaged, rat).size(), 1U);
    EXPECT_EQ(log(damaged, rat).front().tick, 30);
    EXPECT_EQ(log(died, rat).size(), 1U);
}

}  // namespace
}  // namespace mobwright::test
