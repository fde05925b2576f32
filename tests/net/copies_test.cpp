// What a peer is sent, and how it shows it.
#include <limits>

#include "net/table.hpp"

namespace mobwright::test {
namespace {

using enum EventType;

TEST(Copies, DecideNothing) {
    Table table("kind.rat.states.idle = \"n += 1; emit('beat'); wait 1\"", {});
    table.join(0);
    const ActorId rat = table.spawn("rat", 3);
    must(table.ledger().apply(rat, "poison"));
    table.step(5);
    const std::size_t beats = table.count(emitted, rat, 0);
    EXPECT_EQ(beats, 6U);
    table->disconnect(0, 100);
    table.step(50);
    EXPECT_EQ(table.count(emitted, rat, 0), beats);
    EXPECT_EQ(number_in(table.world(0), rat, "health"), 100);
    EXPECT_EQ(number_in(table.ledger(), rat, "health"), 95);
}

TEST(SharedWorlds, AreSteppedOnlyByTheirServerOrPeer) {
    Table table;
    table.join(0);
    for (World* world : {&table.ledger(), &table.world(0)}) {
        const Tick before = world->tick();
        EXPECT_EQ(outcome(world->step(1000)), "shared");
        EXPECT_EQ(world->tick(), before);
    }
}

TEST(SharedWorlds, OfAPeerAreNeitherSavedNorRecorded) {
    Table table;
    table.join(0);
    World& world = table.world(0);
    const Result<World> loaded = World::load(world.content(), world.save());
    ASSERT_EQ(outcome(loaded), "shared");
    EXPECT_THAT(to_string(loaded.error()), testing::HasSubstr("a peer's world, which cannot be saved"));
    EXPECT_EQ(outcome(world.record()), "shared");
    EXPECT_TRUE(world.recording().empty());
    EXPECT_EQ(outcome(World::load(world.content(), table.ledger().save())), "ok");
}

TEST(SharedWorlds, TakeNoNaNAmongTheirOptions) {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    for (const ServerOptions& options : {ServerOptions{.view_range = nan}, ServerOptions{.lease_seconds = nan}})
        EXPECT_EQ(outcome(Server::create(must(World::create(shared_game())), options)), "not_finite");
}

TEST(Copies, AreOfThoseInViewAndKeepTheHostsOwnKeys) {
    Table table({}, {.view_range = 16});
    table.join(0);
    const ActorId rat = table.spawn("rat", 17);
    must(table.ledger().set_key(rat, 111));
    const auto in_view_from = [&](double x) {
        must(table.ledger().place(rat, {"field", {x, 0}}));
        table.step();
        return table.shown(0, rat).has_value();
    };
    EXPECT_FALSE(in_view_from(17));
    ASSERT_TRUE(in_view_from(16));
    EXPECT_EQ(table.shown(0, rat)->key, 0U);
    must(table.world(0).set_key(rat, 222));
    must(table->hand_over(rat, 0));
    table.await_owner(rat, 0);
    must(table.world(0).damage(rat, 1));
    must(table->hand_over(rat, Table::nobody));
    table.await_owner(rat, Table::nobody);
    EXPECT_EQ(table.shown(0, rat).value().key, 222U);
    EXPECT_EQ(must(table.ledger().describe(rat)).key, 111U);
    EXPECT_TRUE(in_view_from(17.5));
    EXPECT_FALSE(in_view_from(19));
    must(table.ledger().say(rat, "unheard"));
    table.step();
    EXPECT_EQ(table.count(said, rat, 0), 0U);
}

TEST(Copies, HaveNoFieldThatTheirPeerMayNotSee) {
    Table table(R"toml(
game.vars = { secret = 0, banner = { start = 0, shown = true }, rank = 0, plan = { start = 0, shown = false } }
item.helm.slot = "head"
kind.hero.stats.power = "1 + rank + plan"
kind.hero.on.told.whisper = "secret += 1")toml",
                {});
    const ActorId hero = table.join(0);
    table.join(5);
    for (const char* var : {"secret", "banner", "rank", "plan"}) must(table.ledger().set(hero, var, 7));
    must(table.ledger().give(hero, "coin", 9));
    must(table.ledger().give(hero, "helm", 3));
    must(table.ledger().wear(hero, "helm"));
    must(table.ledger().tell(hero, "whisper", {.after = 100}));
    table.ledger().drop(hero, "coin", 50);
    table.step(2);
    const auto seen_by = [&](std::size_t seat) {
        const World& world = table.world(seat);
        std::vector<double> seen;
        for (const char* var : {"secret", "banner", "rank", "plan"}) seen.push_back(number_in(world, hero, var));
        for (const char* item : {"coin", "helm"}) seen.push_back(static_cast<double>(carried_in(world, hero, item)));
        for (const std::size_t count : {must(world.describe(hero)).timers.size(), table.count(item_gained, hero, seat),
                                        table.count(refused, hero, seat), table.count(wore, hero, seat)})
            seen.push_back(static_cast<double>(count));
        return seen;
    };
    EXPECT_THAT(seen_by(0), testing::ElementsAre(7, 7, 7, 7, 9, 3, 0, 2, 1, 1));
    EXPECT_THAT(seen_by(1), testing::ElementsAre(0, 7, 7, 0, 0, 1, 0, 0, 0, 1));
}

TEST(Copies, MoveEvenlyThoughUpdatesComeUnevenly) {
    Table table({}, {});
    table.join(0);
    const ActorId rat = table.spawn("rat", 0, 5);
    table->quality = {.delay = 1, .jitter = 1};
    must(table.ledger().launch(rat, {0.5, 0}));
    table.step(20);
    int even = 0;
    for (int tick = 0; tick < 100; ++tick) {
        const double was_at = table.shown(0, rat).value().at.x;
        table.step();
        const ActorView now = table.shown(0, rat).value();
        ASSERT_EQ(now.previous.x, was_at);
        even += now.at.x - was_at == 0.5 ? 1 : 0;
    }
    EXPECT_GE(even, 90);
    must(table.ledger().place(rat, {"field", {0, 9}}));
    while (table.shown(0, rat).value().at.y != 9) table.step();
    EXPECT_EQ(table.shown(0, rat)->previous.y, 9);
}

TEST(Copies, LieUntilTheirBodiesStandAndThenCatchUpSmoothly) {
    Table table({}, {});
    table.join(0);
    const ActorId bandit = table.spawn("bandit", 0, 5);
    must(table.ledger().damage(bandit, 1000));
    table.step();
    // It ignores its owner's getting up, and the first call to stand.
    ASSERT_TRUE(table->seats[0].host.trip(table.peer(0), bandit, 2));
    while (table.count(rose, bandit, 0) == 0) table.step();
    must(table.ledger().walk(bandit, {60, 5}));
    Tick lay = 0;
    for (; table.shown(0, bandit).value().status == Status::down; ++lay) {
        ASSERT_EQ(table.shown(0, bandit)->at.x, 0);
        table.step();
    }
    EXPECT_EQ(lay, 15);
    EXPECT_EQ(must(table.ledger().position(bandit)).x, Number(15));
    for (int tick = 0; tick < 10; ++tick) {
        table.step();
        const ActorView shown = table.shown(0, bandit).value();
        EXPECT_THAT(shown.at.x - shown.previous.x, testing::AllOf(testing::Ge(1), testing::Le(2.7)));
    }
    EXPECT_EQ(table.shown(0, bandit)->at.x, 25);
}

TEST(Copies, OfThingsAreNeverToldToStandAndNoticesWaitToBeRead) {
    Server server = must(Server::create(must(World::create(shared_game()))));
    Peer peer;
    const PeerId id = must(server.connect());
    must(server.receive(id, peer.output()));
    const ActorId corpse = must(server.world().spawn("corpse"));
    must(peer.receive(server.output().parcels.at(0).bytes));
    must(peer.body_fell(corpse));
    for (int tick = 0; tick < 30; ++tick) must(peer.step());
    const std::span<const Notice> notices = peer.notices();
    EXPECT_THAT(std::vector(notices.begin(), notices.end()),
                testing::ElementsAre(testing::Field(&Notice::type, NoticeType::appeared)));
}

TEST(Copies, OfAPlayerWithNoVitalVarDoNotShowItsItemsAsAChestDoes) {
    Table table("kind.spirit = { tags = ['player'], items = { coin = 2 } }\nkind.chest.items = { coin = 2 }", {});
    table.join(0);
    const ActorId spirit = table.spawn("spirit", 2);
    const ActorId chest = table.spawn("chest", 4);
    EXPECT_EQ(carried_in(table.world(0), spirit, "coin"), 0);
    EXPECT_EQ(carried_in(table.world(0), chest, "coin"), 2);
}

TEST(Copies, OfASteadyMoverCostTwoBytesATick) {
    Server server = must(Server::create(must(World::create(shared_game()))));
    Peer peer;
    const PeerId id = must(server.connect());
    must(server.receive(id, peer.output()));
    for (int row = 0; row < 100; ++row) must(server.world().launch(must(server.world().spawn("thing")), {0.123, row}));
    std::size_t size = 0;
    for (int tick = 0; tick < 3; ++tick) {
        server.step();
        const std::vector<std::byte> bytes = server.output().parcels.at(0).bytes;
        size = bytes.size();
        must(peer.receive(bytes));
        must(peer.step());
    }
    EXPECT_LE(size, 210U);
    const ActorId last = server.world().actors().back();
    EXPECT_EQ(must(peer.world()->position(last)), must(server.world().position(last)));
}

}  // namespace
}  // namespace mobwright::test
