// Who owns what, and what becomes of commands on the way.
#include "net/census.hpp"
#include "net/table.hpp"

namespace mobwright::test {
namespace {

using enum EventType;

TEST(Owners, ByDefaultTheServerOwnsAllAndAPlayerOnlyAsks) {
    Table table({}, {});
    const ActorId hero = table.join(0);
    const ActorId rat = table.spawn("rat", 3, 3);
    table.step(10);
    EXPECT_EQ(net::census_of(table.server()).leased, 0U);
    World& world = table.world(0);
    must(world.walk(hero, {5, 0}));
    EXPECT_EQ(table.peer(0).unacknowledged(), 1U);
    for (const Result<>& call : {world.walk(rat, {}), world.damage(rat, 1, {.by = hero}), world.give(hero, "coin"),
                                 world.heal(hero, 1), world.place(hero, {"field", {}}), world.set(hero, "n", 5)})
        EXPECT_EQ(outcome(call), "not_owner");
    EXPECT_EQ(outcome(world.spawn("rat")), "not_owner");
    table.step(10);
    EXPECT_EQ(table.peer(0).unacknowledged(), 0U);
    EXPECT_EQ(must(world.position(hero)), (Point{5, 0}));
}

TEST(Owners, TheNearestPlayerOwnsACreatureButNotBeforeItsTenureIsOver) {
    Table table({}, {.coop = true, .view_range = 30});
    const ActorId first = table.join(0);
    const ActorId second = table.join(8);
    const ActorId rat = table.spawn("rat", 2);
    const ActorId far = table.spawn("rat", 0, 25);
    const ActorId chest = table.spawn("thing", 1);
    table.await_owner(rat, 0);
    must(table.world(0).place(rat, {"field", {7, 0}}));
    table.step(28);
    EXPECT_EQ(table.owner(rat), 0U);
    table.step(6);
    EXPECT_EQ(table.owner(rat), 1U);
    EXPECT_EQ(table.owner(first), 0U);
    EXPECT_EQ(table.owner(second), 1U);
    EXPECT_FALSE(table.server().owner(far) || table.server().owner(chest));
    must(table.world(1).place(rat, {"field", {70, 0}}));
    table.await_owner(rat, Table::nobody);
}

TEST(Owners, ATimerRingsOnceThoughItsActorChangesHandsAllTheTime) {
    Table table("kind.rat.on.told.ring = \"n += 1; if n < 20: tell(self, 'ring', after: 0.3s)\"", {});
    table.join(0);
    table.join(20);
    const ActorId rat = table.spawn("rat", 1);
    must(table.ledger().tell(rat, "ring"));
    must(table.ledger().apply(rat, "poison"));
    table->quality = {.delay = 1, .jitter = 2, .loss = 0.1};
    for (std::size_t round = 0; round < 30; ++round) {
        must(table->hand_over(rat, round % 2));
        table.await_owner(rat, round % 2);
    }
    ASSERT_GT(table.ledger().tick(), 120);
    EXPECT_EQ(number_in(table.ledger(), rat, "n"), 20);
    EXPECT_EQ(table.count(damaged, rat), 10U);
}

TEST(Owners, ARequestIsCarriedOutOnceThoughItIsSentAgain) {
    Table table({}, {});
    const ActorId hero = table.join(0);
    table->quality = {.delay = 2};
    // The first is lost on its way up, and the second's acknowledgement on its way down.
    for (const Tick before_the_break : {1, 4}) {
        must(table.world(0).say(hero, "hello"));
        const std::size_t heard = table.count(said);
        table.step(before_the_break);
        ASSERT_EQ(table.count(said) - heard, before_the_break == 1 ? 0U : 1U);
        ASSERT_EQ(table.peer(0).unacknowledged(), 1U);
        table->disconnect(0, 2);
        table.step(20);
        EXPECT_EQ(table.count(said), heard + 1);
        EXPECT_EQ(table.peer(0).unacknowledged(), 0U);
    }
}

TEST(Owners, ACharacterTakesItsItemsAndEffectsToAnotherLevelAndIsItsPlayersAgain) {
    Table table("level.cave = {}");
    const ActorId hero = table.join(0);
    table.await_owner(hero, 0);
    must(table.world(0).give(hero, "coin", 4));
    must(table.world(0).apply(hero, "poison"));
    must(table.world(0).place(hero, {"cave", {3, 3}}));
    table.step(2);
    table.await_owner(hero, 0);
    EXPECT_EQ(table.world(0).content().text(table.peer(0).level()), "cave");
    EXPECT_EQ(carried_in(table.world(0), hero, "coin"), 4);
    EXPECT_EQ(table.count(arrived, hero, 0), 1U);
    table.step(100);
    EXPECT_EQ(table.count(damaged, hero), 10U);
}

TEST(Owners, AnOwnerThatKeepsWhatIsRecalledLosesItsLease) {
    Table table({}, {});
    table.join(0);
    const ActorId rat = table.spawn("rat", 1);
    must(table->hand_over(rat, 0));
    table.await_owner(rat, 0);
    table.step(50);
    EXPECT_EQ(net::census_of(table.server()).lapses, 0U);
    table->stall(0, 30);
    must(table->hand_over(rat, Table::nobody));
    table.await_owner(rat, Table::nobody);
    EXPECT_EQ(net::census_of(table.server()).lapses, 1U);
    table.step(15);
    EXPECT_FALSE(table.peer(0).owns(rat));
}

TEST(Owners, DrawWhatTheServerWouldHaveDrawn) {
    const auto drawn = [](std::size_t owner) {
        Table table("kind.rat.on.told.roll = 'n = random(1, 1000000)'", {});
        table.join(0);
        const ActorId rat = table.spawn("rat", 1);
        must(table->hand_over(rat, owner));
        table.await_owner(rat, owner);
        must(table.ledger().tell(rat, "roll"));
        table.step(2);
        return number_in(table.ledger(), rat, "n");
    };
    EXPECT_EQ(drawn(0), drawn(Table::nobody));
    EXPECT_GT(drawn(0), 0);
}

TEST(Players, GoNoFasterForAskingMoreOften) {
    Table table({}, {});
    const ActorId hero = table.join(0);
    for (int tick = 0; tick < 20; ++tick) {
        for (int call = 0; call < 10; ++call) must(table.world(0).move(hero, 0));
        table.step();
    }
    EXPECT_EQ(net::census_of(table.server()).requests, 200U);
    EXPECT_THAT(must(table.ledger().position(hero)).x.to_double(), testing::DoubleNear(21, 1));
}

TEST(Players, CallsMadeDuringAnOutageArriveAndAreNoFlood) {
    Table table;
    const ActorId hero = table.join(0);
    table.await_owner(hero, 0);
    table->disconnect(0, 10);
    table.peer(0).reconnect();
    for (int call = 0; call < 1000; ++call) must(table.world(0).say(hero, "hello"));
    EXPECT_EQ(outcome(table.world(0).say(hero, "hello")), "limit");
    table.step(100);
    EXPECT_EQ(table.count(said), 1000U);
}

/// One player, who is not on a table, so that its server can be replaced.
struct Alone {
    void join(Server& server) {
        peer.reconnect();
        id = must(server.connect({.player = "ann"}));
        play(server, 2);
    }

    void play(Server& server, int ticks) {
        for (; ticks > 0; --ticks) {
            must(server.receive(id, peer.output()));
            server.step();
            const ServerOutput output = server.output();
            pages.insert(pages.end(), output.pages.begin(), output.pages.end());
            must(peer.receive(output.parcels.at(0).bytes));
            must(peer.step());
        }
    }

    Peer peer;
    PeerId id;
    std::vector<Page> pages;
};

TEST(Players, StartAfreshWithAServerThatHasGoneBack) {
    for (const int calls : {0, 3}) {
        Server server = must(Server::create(must(World::create(shared_game())), {.pages = true}));
        Alone ann;
        ann.join(server);
        const std::vector<Page> backup = ann.pages;
        for (int call = 0; call < calls; ++call) must(ann.peer.world()->say(ann.peer.character(), "hello"));
        ann.play(server, 50);
        server = must(Server::restore(shared_game(), backup));
        for (int tick = 0; calls > 0 && tick < 100; ++tick) server.step();
        ann.join(server);
        must(ann.peer.world()->say(ann.peer.character(), "again"));
        ann.play(server, 2);
        EXPECT_EQ(net::census_of(server).requests, 1U);
        EXPECT_NEAR(static_cast<double>(ann.peer.world()->tick()), static_cast<double>(server.world().tick()), 1);
    }
}

TEST(Pages, KeepTheClockOfAServerInWhichNothingHappens) {
    Server server = must(Server::create(must(World::create(shared_game())), {.pages = true}));
    std::vector<Page> pages = server.output().pages;
    const auto stored_after = [&](Tick ticks) {
        for (Tick tick = 0; tick < std::max<Tick>(ticks, 1); ++tick) {
            if (ticks > 0) server.step();
            for (const Page& page : server.output().pages) pages.push_back(page);
        }
        return must(Server::restore(shared_game(), pages)).world().tick();
    };
    EXPECT_EQ(stored_after(15), 0);
    EXPECT_EQ(stored_after(0), 15);
    EXPECT_EQ(stored_after(60), 66);
}

TEST(Players, WhoAreAwayAreAdaptedToChangedContentAtTheRestore) {
    const ServerOptions options{.linger_seconds = 0, .pages = true};
    Server server = must(Server::create(must(World::create(shared_game("item.hat = {}"))), options));
    Alone ann;
    ann.join(server);
    must(server.world().give(ann.peer.character(), "hat"));
    const auto keep = [&] {
        for (const Page& page : server.output().pages) ann.pages.push_back(page);
    };
    server.disconnect(ann.id);
    server.step();
    keep();
    ASSERT_TRUE(server.world().actors().empty());
    EXPECT_THAT(to_string(Server::restore(shared_game(), ann.pages).error()),
                testing::HasSubstr("for the player 'ann'"));
    EXPECT_EQ(outcome(Server::restore(shared_game(), ann.pages, {}, {.drop_unknown = true})), "ok");
    server = must(Server::restore(shared_game("item.cap = {}\nsaves.rename.item.hat = 'cap'"), ann.pages, options));
    keep();
    server = must(Server::restore(shared_game("item.cap = {}"), ann.pages));
    ann.join(server);
    EXPECT_EQ(carried_in(server.world(), ann.peer.character(), "cap"), 1);
}

TEST(Players, WhoNeverReturnAfterACrashLeaveTheWorld) {
    Table table({}, {.linger_seconds = 1});
    table.join(0);
    table->stall(0, 100);
    table->crash_server();
    EXPECT_EQ(table.ledger().actors().size(), 1U);
    table.step(11);
    EXPECT_TRUE(table.ledger().actors().empty());
}

TEST(Players, ACharacterLeavesWithItsPetAndReturnsAsItWas) {
    Table table("kind.hero.on.told.call = \"spawn('rat', bound: true)\"", {.coop = true, .linger_seconds = 1});
    const ActorId hero = table.join(0);
    table.join(3);
    must(table.ledger().tell(hero, "call"));
    must(table.ledger().give(hero, "coin", 2));
    must(table.ledger().apply(hero, "poison"));
    table.step(5);
    must(table->hand_over(table.ledger().actors("rat").at(0), 1));
    table.await_owner(table.ledger().actors("rat").at(0), 1);
    table->crash(0, 300);
    table.step(9);
    EXPECT_EQ(table.ledger().actors("hero").size(), 2U);
    table.step(25);
    EXPECT_EQ(table.ledger().actors().size(), 1U);
    table->crash_server();
    table.step(400);
    const ActorId again = table.peer(0).character();
    EXPECT_NE(again, hero);
    EXPECT_EQ(carried_in(table.ledger(), again, "coin"), 2);
    EXPECT_EQ(number_in(table.ledger(), again, "health"), 90);
    EXPECT_EQ(must(table.ledger().describe(table.ledger().actors("rat").at(0))).master, again);
}

TEST(Pages, HoldWhatWasAcknowledgedAndStillInAnInbox) {
    Table table;
    table.join(0);
    const ActorId hunter = table.join(20);
    const ActorId rat = table.spawn("rat", 1);
    table.await_owner(rat, 0);
    table->stall(0, 15);
    must(table.world(1).damage(rat, 10, {.by = hunter}));
    table.step(3);
    ASSERT_EQ(table.peer(1).unacknowledged(), 0U);
    ASSERT_EQ(table.count(damaged), 0U);
    table->crash_server();
    EXPECT_EQ(number_in(table.ledger(), rat, "health"), 90);
    table->crash_server();
    table.step(40);
    EXPECT_EQ(table.count(damaged), 1U);
    EXPECT_EQ(table.peer(1).character(), hunter);
}

TEST(Pages, StayBoundedAndOpenUnderChangedContent) {
    Server server = must(Server::create(must(World::create(shared_game())), {.pages = true}));
    const ActorId rat = must(server.world().spawn("rat"));
    must(server.world().launch(rat, {0.5, 0}));
    std::vector<Page> pages;
    for (int tick = 0; tick < 3000; ++tick) {
        server.step();
        for (Page& page : server.output().pages) {
            std::erase_if(pages, [&](const Page& old) { return page.whole && old.shelf == page.shelf; });
            pages.push_back(std::move(page));
        }
        ASSERT_LT(pages.size(), 400U);
    }
    EXPECT_EQ(must(Server::restore(shared_game(), pages)).world().hash(), server.world().hash());

    const Result<Server> changed = Server::restore(shared_game("kind.rat.stats.max_health = 40"), pages);
    ASSERT_EQ(outcome(changed), "ok");
    EXPECT_EQ(number_in(changed->world(), rat, "health"), 40);
    EXPECT_EQ(outcome(Server::restore(must(compile_over_basics("")), pages)), "unknown_name");
    for (const std::string shelf : {"game", "world", "level:field"}) {
        std::vector<Page> fewer = pages;
        std::erase_if(fewer, [&](const Page& page) { return page.shelf == shelf; });
        EXPECT_EQ(outcome(Server::restore(shared_game(), fewer)), "damaged") << shelf;
    }
    pages.back().bytes.pop_back();
    EXPECT_EQ(outcome(Server::restore(shared_game(), pages)), "damaged");
}

}  // namespace
}  // namespace mobwright::test
