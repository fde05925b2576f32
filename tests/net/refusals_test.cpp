// What a server refuses, and that nobody else notices.

#include "net/census.hpp"
#include "net/delta.hpp"
#include "net/outpost.hpp"
#include "net/table.hpp"

namespace mobwright::test {
namespace {

using testing::HasSubstr;
using world::Act;

/// A third player, whose messages the test writes itself.
class Refusals : public testing::Test {
protected:
    Refusals() {
        table.join(0);
        theirs = table.spawn("rat", 1);
        table.await_owner(theirs, 0);
    }

    ~Refusals() override {
        table.step(5);
        EXPECT_EQ(table.owner(theirs), 0U);
        EXPECT_EQ(number_in(table.ledger(), theirs, "health"), 100);
    }

    void join(const JoinOptions& options = {.player = "stranger"}) {
        peer = Peer({table.ledger().content()});
        id = must(table.server().connect(options));
        must(table.server().receive(id, peer.output()));
        if (!options.player.empty()) must(table.server().hand_over(table.server().character(id), id));
        must(answer());
    }

    /// What the server has to say to it.
    Result<> answer() {
        Result<> last;
        for (const Parcel& parcel : table.server().output().parcels) {
            if (parcel.to == id) last = peer.receive(parcel.bytes);
            if (parcel.to != id) must(table.peer(0).receive(parcel.bytes));
        }
        return last;
    }

    template <class Message>
    Result<> send(const Message& message) {
        base::Writer out;
        net::put(out, lexicon, table.ledger().tick(), message);
        return table.server().receive(id, out.bytes());
    }

    /// The refusal that the peer gets for this commit.
    std::string refusal_of(const net::Commit& commit) {
        const Result<> taken = send(net::Turn{.epoch = 1, .commit = commit});
        const Result<> told = answer();
        EXPECT_EQ(outcome(taken), outcome(told));
        return told ? "ok" : to_string(told.error());
    }

    net::Revision revision(ActorId actor, const std::function<void(record::Actor&)>& change) {
        record::Actor known;
        if (const world::Found found = world::state_of(table.ledger()).find(actor))
            found.level->actors.copy_out(found.slot, known);
        record::Actor changed = known;
        change(changed);
        base::Writer out;
        net::put_delta(out, lexicon, table.ledger().tick(), known, {}, changed);
        return {actor, std::move(out).take()};
    }

    Table table;
    net::Lexicon lexicon{content::game_of(table.ledger().content())};
    ActorId theirs;
    Peer peer;
    PeerId id;
};

TEST_F(Refusals, OtherContentIsRefusedByNameOrElseThePackIsSent) {
    const auto told = [&](const PeerOptions& options) {
        peer = Peer(options);
        id = must(table.server().connect());
        table.server().receive(id, peer.output());
        const Result<> answered = answer();
        return answered ? "ok" : to_string(answered.error());
    };
    EXPECT_THAT(told({shared_game("game.name = 'Other'")}), HasSubstr("the server plays 'Test', not 'Other'"));
    EXPECT_THAT(told({shared_game("kind.rat.stats.power = 9")}), HasSubstr("another version of 'Test'"));
    EXPECT_EQ(peer.world(), nullptr);
    ASSERT_EQ(told({}), "ok");
    EXPECT_EQ(must(peer.world()->describe(theirs)).kind, "rat");

    peer = Peer();
    id = must(table.server().connect());
    EXPECT_EQ(outcome(send(net::Hello{.rules = 99, .takes_pack = true})), "other_rules");
    EXPECT_THAT(to_string(answer().error()), HasSubstr("version 99 of the rules"));
}

TEST_F(Refusals, BytesThatAreNoMessageOrTooMany) {
    const auto refusal_for = [&](std::initializer_list<unsigned> values) {
        join();
        base::Writer out;
        for (const unsigned value : values) out.varint(value);
        table.server().receive(id, out.bytes());
        return outcome(answer());
    };
    EXPECT_EQ(refusal_for({3, 4, 0, 99}), "malformed");
    EXPECT_EQ(refusal_for({2, 77, 0}), "malformed");
    EXPECT_EQ(refusal_for({3, 3, 0, 0}), "malformed");
    EXPECT_EQ(refusal_for({(1U << 20) + 1}), "limit");
    EXPECT_EQ(outcome(table.server().receive(id, {})), "no_peer");
    EXPECT_EQ(refusal_for({1U << 20}), "ok");
}

TEST_F(Refusals, AFloodAndASilence) {
    join();
    const world::Input stop{Act::stop, peer.character()};
    std::uint64_t sent = 0;
    while (sent < 10'000 && send(net::Turn{.epoch = 1, .first_request = sent + 1, .requests = {stop}})) ++sent;
    EXPECT_THAT(sent, testing::AllOf(testing::Ge(400U), testing::Le(600U)));
    EXPECT_EQ(outcome(answer()), "flood");

    id = must(table.server().connect());
    table.step(100);
    EXPECT_EQ(net::census_of(table.server()).refusals, 1U);
    table.step();
    EXPECT_EQ(net::census_of(table.server()).refusals, 2U);
}

TEST_F(Refusals, LongSpeechIsAFloodSooner) {
    join();
    const world::Input speech{.act = Act::say, .actor = peer.character(), .text = std::string(4096, 'a')};
    std::uint64_t sent = 0;
    while (sent < 1000 && send(net::Turn{.epoch = 1, .first_request = sent + 1, .requests = {speech}})) ++sent;
    EXPECT_EQ(sent, 9U);
}

TEST_F(Refusals, AnOwnerThatAnswersButNeverReadsItsMailLosesItsLease) {
    join();
    const ActorId own = peer.character();
    must(table.ledger().damage(own, 1));
    for (int tick = 0; tick < 21; ++tick) {
        ASSERT_EQ(table.server().owner(own), id);
        must(send(net::Turn{.epoch = 1, .heard = {table.ledger().tick()}}));
        table.step();
    }
    EXPECT_EQ(number_in(table.ledger(), own, "health"), 99);
}

TEST_F(Refusals, AnActorOfTheHostsIsLentOnlyToOnePlayerWhoHasNoOther) {
    const auto joining = [&](const char* player, ActorId character) {
        id = must(table.server().connect({.player = player, .character = character}));
        return outcome(table.server().receive(id, Peer().output()));
    };
    const ActorId companion = table.spawn("bandit", 50);
    EXPECT_EQ(joining("player 0", companion), "has_character");
    EXPECT_EQ(joining("ann", table.peer(0).character()), "has_character");
    EXPECT_EQ(joining("ann", companion), "ok");
    EXPECT_EQ(table.server().character(id), companion);
    EXPECT_EQ(joining("bea", companion), "has_character");
}

TEST_F(Refusals, APlayerCommandsOnlyWhatItOwns) {
    join();
    const ActorId victim = table.peer(0).character();
    const Name coin = table.ledger().content().name("coin");
    const std::vector<world::Input> requests{
        {.act = Act::say, .actor = victim, .text = "not mine"},
        {.act = Act::damage, .actor = theirs, .other = victim, .amount = 5},
        {.act = Act::give, .actor = peer.character(), .name = coin, .amount = 5},
        {.act = Act::remove, .actor = theirs, .other = peer.character()},
        {.act = Act::damage, .actor = victim, .other = peer.character(), .amount = 3}};
    must(send(net::Turn{.epoch = 1, .first_request = 1, .requests = requests}));
    table.server().disconnect(id);
    table.step(3);
    EXPECT_EQ(table.count(EventType::said) + table.count(EventType::item_gained) + table.count(EventType::removed), 0U);
    EXPECT_EQ(number_in(table.ledger(), victim, "health"), 97);

    join({});
    EXPECT_EQ(outcome(peer.world()->say(victim, "boo")), "not_owner");
    EXPECT_EQ(outcome(send(net::Turn{.epoch = 1, .first_request = 1, .requests = requests})), "not_owner");
}

TEST_F(Refusals, ACommitIsTakenWholeOrNotAtAll) {
    const auto wound = [](record::Actor& actor) { actor.core.vital = 1; };
    const auto with_own_wound = [&](net::Commit commit) {
        join();
        const ActorId own = peer.character();
        commit.changed.insert(commit.changed.begin(), revision(own, wound));
        const std::string refusal = refusal_of(commit);
        EXPECT_EQ(number_in(table.ledger(), own, "health"), refusal == "ok" ? 1 : 100);
        return refusal;
    };
    const Ref life = Ref::to(theirs, 1);
    const KindId rat = world::state_of(table.ledger()).find(theirs).core().kind;
    const ActorId unborn = base::make_id(base::issuer_of(theirs), 500);
    const auto born = [&](record::Actor& actor) { actor.core = {Ref::to(unborn, 1), 5, 0, rat, Status::alive}; };
    for (const net::Commit& forged :
         {net::Commit{.changed = {revision(theirs, wound)}}, net::Commit{.ended = {theirs}},
          net::Commit{.released = {theirs}}, net::Commit{.changed = {revision(unborn, born)}}})
        EXPECT_THAT(with_own_wound(forged), HasSubstr("does not own"));
    EXPECT_THAT(with_own_wound({.events = {{static_cast<std::uint8_t>(EventType::died), life, rat}}}),
                HasSubstr("not its own to report"));
    EXPECT_THAT(with_own_wound({.letters = {{.order = static_cast<std::uint8_t>(sim::Order::apply), .to = life}}}),
                HasSubstr("no rule could have sent"));
    EXPECT_THAT(with_own_wound({.read = 5}), HasSubstr("never sent"));
    join();
    EXPECT_THAT(
        refusal_of({.changed = {revision(peer.character(), [](record::Actor& actor) { actor.core.vital = 0; })}}),
        HasSubstr("alive with nothing left"));
    EXPECT_EQ(with_own_wound({}), "ok");
}

TEST_F(Refusals, APlayerWhoJoinsAgainReplacesItself) {
    join();
    Peer first = std::move(peer);
    const PeerId first_id = id;
    peer = Peer();
    id = must(table.server().connect({.player = "stranger"}));
    must(table.server().receive(id, peer.output()));
    for (const Parcel& parcel : table.server().output().parcels) {
        Peer& to = parcel.to == first_id ? first : parcel.to == id ? peer : table.peer(0);
        EXPECT_EQ(outcome(to.receive(parcel.bytes)), parcel.to == first_id ? "replaced" : "ok");
        EXPECT_EQ(parcel.last, parcel.to == first_id);
    }
    EXPECT_EQ(outcome(first.step()), "replaced");
    EXPECT_EQ(peer.character(), first.character());
}

TEST(Peer, TakesARefusalWithNoReasonForDamage) {
    base::Writer out;
    net::Lexicon none;
    net::put(out, none, 0, net::Farewell{});
    EXPECT_EQ(outcome(Peer().receive(out.bytes())), "malformed");
}

TEST(ServerOptions, ThatMakeNoSenseAreRefused) {
    for (const ServerOptions& options : {ServerOptions{.view_range = 0}, ServerOptions{.lease_seconds = -1},
                                         ServerOptions{.tenure_seconds = 1e6}, ServerOptions{.requests_a_second = 0}})
        EXPECT_EQ(outcome(Server::create(must(World::create(shared_game())), options)), "out_of_range");
    Server server = must(Server::create(must(World::create(shared_game()))));
    EXPECT_EQ(outcome(server.connect({.level = "feild"})), "unknown_name");
    EXPECT_EQ(outcome(server.connect({.player = "\xFF"})), "bad_name");
    EXPECT_EQ(outcome(server.connect({.kind = "heor"})), "unknown_name");
    EXPECT_EQ(outcome(server.world().reload(shared_game())), "shared");
}

}  // namespace
}  // namespace mobwright::test
