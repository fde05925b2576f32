// Items: carried, used, worn, dropped, traded and looted.
#include <gtest/gtest.h>

#include "support/stage.hpp"

namespace mobwright::test {
namespace {

using enum EventType;

constexpr const char* market = R"toml(
[item]
coin   = {}
gem    = {}
bread  = { tags = ["food"], do = "heal(self, 10)" }
apple  = { tags = ["food"], cast = 2, do = "heal(self, 1)" }
sword  = { slot = "hand", tags = ["armed"], modify = "power += 5" }
club   = { slot = "hand", modify = "power += 2" }
helmet = { slot = "head" }
[kind.hero]
on.told.count = "emit(wearing(self, 'hand'), carried(self, 'food') + 10 * items(self).count)"
on.told.pay   = "give(other, 'coin', 4, from: self)"
on.told.dress = "if wear('sword') and take_off('sword') and drop('sword') and not wear('sword'): emit('done')"
[kind.child]
extends  = "being"
capacity = 1
[kind.trader]
extends      = "being"
on.interact  = "take(other, 'coin', 5, reply: 'paid')"
on.told.paid = "give(other, 'gem')"
[kind.chest]
items       = { coin = 3, gem = 1 }
before.take = "if n == 1: cancel"
)toml";

TEST(Items, AreUsedUpOneAtATime) {
    Stage stage(market);
    const ActorId hero = stage.spawn("hero");
    stage.hit(hero, 50);
    must(stage->give(hero, "bread", 2));
    must(stage->give(hero, "coin"));
    for (const char* expected : {"ok", "ok", "lacks"}) EXPECT_EQ(outcome(stage->use(hero, "bread")), expected);
    EXPECT_EQ(outcome(stage->use(hero, "coin")), "unusable");
    EXPECT_EQ(stage.health(hero), 70);
    EXPECT_EQ(stage.items(hero), "coin=1");
    EXPECT_EQ(stage.trace(item_lost), "0:bread=1 0:bread=1");
}

TEST(Items, ThatAreDroppedInMidCastAreNotUsed) {
    Stage stage(market);
    const ActorId hero = stage.spawn("hero");
    must(stage->give(hero, "apple"));
    must(stage->use(hero, "apple"));
    must(stage->drop(hero, "apple"));
    stage.step(3);
    EXPECT_EQ(stage.trace(refused), "2:lacks");
    EXPECT_EQ(stage.total("apple"), 1);
}

TEST(Items, AreWornOneToASlot) {
    Stage stage(market);
    const ActorId hero = stage.spawn("hero");
    EXPECT_EQ(outcome(stage->wear(hero, "sword")), "lacks");
    for (const char* item : {"sword", "club", "helmet", "bread", "apple"}) must(stage->give(hero, item));
    EXPECT_EQ(outcome(stage->wear(hero, "bread")), "unusable");
    EXPECT_EQ(outcome(stage->take_off(hero, "sword")), "lacks");
    EXPECT_FALSE(stage.has_tag(hero, "armed"));
    must(stage->wear(hero, "sword"));
    EXPECT_TRUE(stage.has_tag(hero, "armed"));
    must(stage->wear(hero, "helmet"));
    must(stage->wear(hero, "club"));
    stage.tell(hero, "count");
    EXPECT_EQ(stage.marks(), "0:club=52");
    EXPECT_EQ(stage.items(hero), "sword=1 club=1(worn) helmet=1(worn) bread=1 apple=1");
    EXPECT_EQ(stage.trace(took_off), "0:sword");
    EXPECT_EQ(stage.number(hero, "power"), 3);
    stage.tell(hero, "dress");
    EXPECT_EQ(stage.last(emitted).name, "done");
}

TEST(Items, ComeOffWhenTheLastOneGoes) {
    Stage stage(market);
    const ActorId hero = stage.spawn("hero");
    must(stage->give(hero, "sword", 2));
    must(stage->wear(hero, "sword"));
    for (const double power : {6, 1}) {
        must(stage->drop(hero, "sword"));
        EXPECT_EQ(stage.number(hero, "power"), power);
    }
    EXPECT_EQ(stage.total("sword"), 2);
}

TEST(Items, LieInAPileUntilItIsEmpty) {
    Stage stage(market);
    const ActorId hero = stage.spawn("hero", 2, 2);
    must(stage->give(hero, "coin", 5));
    EXPECT_EQ(outcome(stage->drop(hero, "coin", 6)), "lacks");
    must(stage->drop(hero, "coin", 3));
    const ActorId pile = stage.only("pile");
    EXPECT_EQ(stage.at(pile), (Point{2, 2}));
    EXPECT_EQ(stage.items(pile), "coin=3");
    must(stage->loot(hero, pile));
    EXPECT_EQ(stage.items(hero), "coin=5");
    EXPECT_FALSE(stage.exists(pile));
}

TEST(Items, BeyondACapacityFallOrStayWhereTheyAre) {
    Stage stage(market);
    const ActorId child = stage.spawn("child");
    const ActorId chest = stage.spawn("chest", 1);
    must(stage->loot(child, chest));
    EXPECT_EQ(outcome(stage->loot(child, chest)), "no_room");
    must(stage->give(child, "coin", 2));
    must(stage->give(child, "bread"));
    EXPECT_EQ(stage.items(child), "coin=5");
    EXPECT_EQ(stage.items(chest), "gem=1");
    EXPECT_EQ(stage.items(stage.only("pile")), "bread=1");
}

TEST(Items, AreLootedOnlyFromWillingLifelessHoldersInReach) {
    Stage stage(market);
    const ActorId hero = stage.spawn("hero");
    EXPECT_EQ(outcome(stage->loot(hero, stage.spawn("chest", 1.91))), "range");
    EXPECT_EQ(outcome(stage->loot(hero, stage.spawn("chest", 1, 0, {{"n", Number(1)}}))), "cancelled");
    EXPECT_EQ(outcome(stage->loot(hero, stage.spawn("being", 1))), "alive");
    EXPECT_EQ(stage.items(hero), "");
    const ActorId chest = stage.spawn("chest", 1.9);
    must(stage->loot(hero, chest));
    EXPECT_EQ(stage.items(hero), "coin=3 gem=1");
    EXPECT_EQ(stage.last(item_gained).other, chest);
    EXPECT_TRUE(stage.exists(chest));
}

TEST(Items, AreTradedWholeOrNotAtAll) {
    Stage stage(market);
    const ActorId hero = stage.spawn("hero");
    const ActorId trader = stage.spawn("trader", 1);
    must(stage->give(hero, "coin", 9));
    must(stage->interact(hero, trader));
    must(stage->interact(hero, trader));
    EXPECT_EQ(stage.items(hero), "coin=4 gem=1");
    EXPECT_EQ(stage.trace(refused, trader), "0:lacks");
    stage.tell(hero, "pay", trader);
    stage.tell(hero, "pay", trader);
    EXPECT_EQ(stage.items(trader), "coin=9");
    EXPECT_EQ(stage.trace(refused, hero), "0:lacks");
    EXPECT_EQ(outcome(stage->interact(hero, stage.spawn("trader", 9))), "range");
}

TEST(Items, ThatCannotBeDeliveredFallToTheGround) {
    Stage stage(R"toml(
        item.coin = {}
        kind.hero.items = { coin = 6 }
        kind.hero.on.told.pay = """
        remove(other); give(other, 'coin', 1, from: self)
        give(none, 'coin', 2, from: self)
        """
        level.cave = {})toml");
    const ActorId hero = stage.spawn("hero", 3, 3);
    stage.tell(hero, "pay", stage.spawn("being"));
    stage.tell(hero, "pay", must(stage->spawn("being", {.level = "cave"})));
    EXPECT_EQ(stage.items(hero), "");
    EXPECT_EQ(stage.total("coin"), 6);
    for (const ActorId pile : stage->actors("pile")) EXPECT_EQ(stage.at(pile), (Point{3, 3}));
}

TEST(Loot, FillsTheCorpseInOrderOrFallsWithoutOne) {
    Stage stage(R"toml(
        game.pile = "sack"
        kind.sack = {}
        kind.husk = { capacity = 2 }
        kind.rat   = { extends = "being", corpse = "husk", loot = "hoard" }
        kind.ghost = { extends = "rat", corpse = "" }
        kind.shade = { extends = "ghost", loot = "" }
        item = { a = {}, b = {}, c = {}, d = {} }
        pool.hoard.each_of = [{ item = "c", count = "power + 1" }, { item = "d", chance = 0 }, { item = "a" }, { item = "b" }])toml");
    for (const char* kind : {"rat", "ghost", "shade"}) stage.kill(stage.spawn(kind));
    EXPECT_EQ(stage.items(stage.only("husk")), "c=2 a=1");
    EXPECT_EQ(stage.items(stage.only("sack")), "c=2 a=1 b=1");
}

TEST(Loot, FollowsItsChancesAndWeights) {
    Stage stage(R"toml(
        kind.rat = { extends = "being", loot = "hoard" }
        kind.bat = { extends = "being", loot = "prize" }
        item = { coin = {}, gem = {}, ring = {}, dust = {} }
        pool.hoard.each_of = [{ item = "coin", count = "random(2, 6)", chance = "25%" }]
        pool.prize.one_of  = { gem = 9, ring = 1, dust = 0 })toml");
    for (int each = 0; each < 2000; ++each) stage.kill(stage.spawn(each % 2 == 0 ? "rat" : "bat"));
    EXPECT_NEAR(static_cast<double>(stage.total("coin")), 1000, 200);
    EXPECT_NEAR(static_cast<double>(stage.total("ring")), 100, 35);
    EXPECT_EQ(stage.total("gem") + stage.total("ring"), 1000);
}

}  // namespace
}  // namespace mobwright::test
