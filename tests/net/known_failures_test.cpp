// What players of other co-op games and mods have reported. Each test brings about the situation, and finds it
// harmless.
#include <set>

#include "net/census.hpp"
#include "net/table.hpp"

namespace mobwright::test {
namespace {

using enum EventType;

TEST(Elsewhere, EachGameDrawsItsOwnKindFromAList) {
    Table table(R"toml(
pool.rogues.one_of = { rat = 1, bandit = 1, being = 1 }
kind.camp = { extends = "being", on.told.muster = "for k in range(12): spawn(pick('rogues'))" })toml");
    table.join(0);
    table.join(30);
    const ActorId camp = table.spawn("camp", 5);
    table.await_owner(camp, 0);
    must(table.world(0).tell(camp, "muster"));
    table.step(3);
    std::set<std::string> kinds;
    ASSERT_EQ(table.ledger().actors().size(), 15U);
    for (const ActorId actor : table.ledger().actors()) {
        const std::string kind = must(table.ledger().describe(actor)).kind;
        kinds.insert(kind);
        EXPECT_EQ(must(table.world(1).describe(actor)).kind, kind);
        const Result<> made = table.peer(1).body_made(actor, kind == "rat" ? "bandit" : "rat");
        ASSERT_EQ(outcome(made), "wrong_kind");
        EXPECT_THAT(made.error().findings[0].message, testing::HasSubstr("is a '" + kind + "'"));
    }
    EXPECT_EQ(kinds.size(), 5U);
}

TEST(Elsewhere, AQuestDragonIsSpawnedFourTimes) {
    Table table(R"toml(
kind.dragon.extends = "being"
kind.herald = { extends = "being", senses = { range = 9, notice = "it is 'player'" }, on.see = "if n == 0: n = 1; spawn('dragon')" })toml");
    const ActorId herald = table.spawn("herald", 100);
    for (int seat = 0; seat < 4; ++seat) table.join(2 * seat);
    table.await_owner(herald, 3);
    table->quality = {.delay = 2};
    for (std::size_t seat = 0; seat < 4; ++seat)
        table.ledger().place(table.peer(seat).character(), {"field", {104, 2 * seat}});
    table.step(60);
    EXPECT_EQ(table.ledger().actors("dragon").size(), 1U);
    for (std::size_t seat = 0; seat < 4; ++seat)
        EXPECT_EQ(table.world(seat).actors("dragon"), table.ledger().actors("dragon"));
}

TEST(Elsewhere, OneKillDropsTwoPilesAndOneCannotBePickedUp) {
    Table table;
    const ActorId first = table.join(0);
    const ActorId second = table.join(2.1);
    const ActorId rat = table.spawn("rat", 1);
    table.await_owner(rat, 0);
    table.await_owner(second, 1);
    table->quality = {.delay = 2};
    must(table.world(0).damage(rat, 1000, {.by = first}));
    must(table.world(1).damage(rat, 1000, {.by = second}));
    table.step(10);
    EXPECT_EQ(net::census_of(table.server()).requests, 1U);
    EXPECT_EQ(table.count(died, rat), 1U);
    const std::vector<ActorId> corpses = table.ledger().actors("corpse");
    ASSERT_EQ(corpses.size(), 1U);
    for (const std::size_t seat : {0U, 1U}) {
        EXPECT_EQ(table.world(seat).actors("corpse"), corpses);
        EXPECT_EQ(carried_in(table.world(seat), corpses[0], "coin"), 5);
        must(table.world(seat).loot(table.peer(seat).character(), corpses[0]));
    }
    table.step(15);
    EXPECT_THAT((std::vector{carried_in(table.ledger(), first, "coin"), carried_in(table.ledger(), second, "coin")}),
                testing::UnorderedElementsAre(0, 5));
}

TEST(Elsewhere, ItIsDeadForOnePlayerAndAliveForAnother) {
    Table table;
    table.join(0);
    table.join(20);
    const ActorId rat = table.spawn("rat", 1);
    table.await_owner(rat, 0);
    // The kill is made, and never reaches the server.
    must(table.world(0).damage(rat, 1000));
    ASSERT_FALSE(table.shown(0, rat));
    table->disconnect(0, 5);
    table.step(10);
    for (const std::size_t seat : {0U, 1U}) {
        EXPECT_EQ(table.shown(seat, rat).value().status, Status::alive);
        EXPECT_TRUE(table.world(seat).actors("corpse").empty());
    }
    must(table.ledger().damage(rat, 1000));
    table.step(3);
    for (const std::size_t seat : {0U, 1U}) EXPECT_FALSE(table.shown(seat, rat));
    EXPECT_EQ(table.count(died), 1U);
}

TEST(Elsewhere, PlayersWhoArriveTogetherBothOwnIt) {
    Table table({}, {.coop = true, .view_range = 30});
    const ActorId rat = table.spawn("rat", 100);
    const ActorId first = table.join(0);
    const ActorId second = table.join(2);
    table->quality = {.delay = 1, .jitter = 2};
    table.ledger().place(first, {"field", {95, 0}});
    table.ledger().place(second, {"field", {105, 0}});
    int owned = 0;
    for (int tick = 0; tick < 100; ++tick) {
        table.step();
        ASSERT_FALSE(table.peer(0).owns(rat) && table.peer(1).owns(rat));
        owned += table.peer(0).owns(rat) || table.peer(1).owns(rat) ? 1 : 0;
    }
    EXPECT_GT(owned, 80);
}

TEST(Elsewhere, AStaleUpdateUndoesAHandOver) {
    Table table;
    table.join(0);
    table.join(20);
    const ActorId rat = table.spawn("rat", 1);
    table.await_owner(rat, 0);
    must(table.world(0).damage(rat, 50));
    const std::vector<std::byte> stale = table.peer(0).output();
    table->stall(0, 40);
    table.await_owner(rat, 1);
    must(table.world(1).damage(rat, 7));
    table.step();
    must(table.server().receive(table->seats[0].id, stale));
    EXPECT_EQ(number_in(table.ledger(), rat, "health"), 93);
    EXPECT_EQ(table.owner(rat), 1U);
    table.step(40);
    EXPECT_EQ(number_in(table.world(0), rat, "health"), 93);
}

TEST(Elsewhere, AHitAndAnItemGoToTheFormerOwnerAndAreLost) {
    Table table("kind.hero.items = { coin = 3 }\nkind.hero.on.told.pay = \"give(other, 'coin', 3, from: self)\"", {});
    const ActorId hero = table.join(0);
    table.join(20);
    const ActorId rat = table.spawn("rat", 1);
    must(table->hand_over(rat, 0));
    table.await_owner(rat, 0);
    table->quality = {.delay = 3};
    must(table->hand_over(rat, 1));
    table.step();
    must(table.ledger().damage(rat, 10));
    must(table.ledger().tell(hero, "pay", {.from = rat}));
    table.await_owner(rat, 1);
    EXPECT_EQ(net::census_of(table.server()).rerouted, 2U);
    EXPECT_EQ(number_in(table.world(1), rat, "health"), 90);
    EXPECT_EQ(carried_in(table.world(1), rat, "coin"), 3);
    EXPECT_EQ(carried_in(table.ledger(), hero, "coin"), 0);
}

TEST(Elsewhere, AStalledOwnersCreatureCannotBeHurt) {
    Table table;
    table.join(0);
    const ActorId hunter = table.join(20);
    const ActorId rat = table.spawn("rat", 1);
    table.await_owner(rat, 0);
    table->stall(0, 100);
    must(table.world(1).damage(rat, 10, {.by = hunter}));
    table.step(19);
    EXPECT_EQ(number_in(table.ledger(), rat, "health"), 100);
    table.step(3);
    EXPECT_EQ(number_in(table.world(1), rat, "health"), 90);
    // It wakes with the hit still in its inbox.
    table.step(100);
    EXPECT_EQ(table.count(damaged, rat), 1U);
}

TEST(Elsewhere, ActorsAreLeftBehindOnADisconnection) {
    Table table;
    table.join(0);
    const ActorId rat = table.spawn("rat", 1);
    table.await_owner(rat, 0);
    must(table.world(0).apply(rat, "poison"));
    table.step(35);
    EXPECT_EQ(table.count(damaged, rat), 3U);
    table->crash(0, 1000);
    EXPECT_EQ(net::census_of(table.server()).leased, 0U);
    table.step(100);
    EXPECT_EQ(table.count(damaged, rat), 10U);
}

TEST(Elsewhere, TheDeadStandUpForALateJoiner) {
    Table table("kind.ghoul = { extends = 'being', respawn = '1min' }");
    table.join(0);
    const ActorId ghoul = table.spawn("ghoul", 1);
    const ActorId bandit = table.spawn("bandit", 3);
    table.await_owner(bandit, 0);
    for (const ActorId victim : {ghoul, bandit}) must(table.world(0).damage(victim, 1000));
    table.step(2);
    table.join(20);
    EXPECT_FALSE(table.shown(1, ghoul));
    EXPECT_EQ(table.world(1).actors("corpse").size(), 1U);
    EXPECT_EQ(table.shown(1, bandit).value().status, Status::down);
    table.step(20);
    EXPECT_EQ(table.shown(1, bandit).value().status, Status::alive);
}

TEST(Elsewhere, ParalysisHoldsOnOneSideOnly) {
    Table table;
    table.join(0);
    const ActorId caster = table.join(20);
    const ActorId rat = table.spawn("rat", 1);
    table.await_owner(rat, 0);
    must(table.world(1).apply(rat, "frozen", {.by = caster}));
    EXPECT_EQ(table.shown(1, rat).value().effect_count, 0U);
    table.step(2);
    for (const std::size_t seat : {0U, 1U}) EXPECT_EQ(table.shown(seat, rat).value().effect_count, 1U);
    EXPECT_EQ(outcome(table.world(0).move(rat, 90)), "cancelled");
    table.step(30);
    for (const std::size_t seat : {0U, 1U}) EXPECT_EQ(table.shown(seat, rat).value().effect_count, 0U);
}

TEST(Elsewhere, AFallenBodySlidesAfterAChangeOfOwner) {
    Table table({}, {});
    table.join(0);
    table.join(20);
    const ActorId bandit = table.spawn("bandit", 5, 5);
    must(table->hand_over(bandit, 0));
    table.await_owner(bandit, 0);
    must(table.world(0).walk(bandit, {40, 5}));
    table.step(2);
    ASSERT_TRUE(table->seats[1].host.trip(table.peer(1), bandit, 0));
    const double lay_at = table.shown(1, bandit).value().at.x;
    must(table->hand_over(bandit, 1));
    table.step(14);
    ASSERT_EQ(table.owner(bandit), 1U);
    EXPECT_GT(must(table.world(1).position(bandit)).x.to_double(), lay_at + 10);
    EXPECT_EQ(table.shown(1, bandit).value().at.x, lay_at);
    EXPECT_EQ(table.shown(1, bandit).value().status, Status::down);
    table.step();
    EXPECT_EQ(table.shown(1, bandit).value().status, Status::alive);
}

}  // namespace
}  // namespace mobwright::test
