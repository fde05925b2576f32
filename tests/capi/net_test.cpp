// A server and its peers in one process, through the C API alone.
#include <array>
#include <deque>
#include <limits>
#include <vector>

#include "capi/both.hpp"
#include "mobwright/net.h"

namespace mobwright::test {
namespace {

/// What a function gives through its last parameter.
template <class Out, class Function, class... Arguments>
Out asked(Function function, const Arguments&... arguments) {
    Out out{};
    ok(function(arguments..., &out));
    return out;
}

double number(const mw_world* world, mw_actor actor, const char* name) {
    return asked<mw_value>(mw_get, world, actor, name).number;
}

struct Seat {
    Owned<mw_peer> peer;
    Owned<mw_world> world;
    mw_peer_id id = 0;
    mw_actor character = 0;
    std::vector<mw_notice> notices;

    [[nodiscard]] int count(int type, mw_actor actor) const {
        int found = 0;
        for (const mw_notice& notice : notices) found += notice.type == type && notice.actor == actor ? 1 : 0;
        return found;
    }

    [[nodiscard]] int shown_status(mw_actor actor) const {
        const auto* view = asked<const mw_view*>(mw_read_view, world, nullptr);
        for (std::size_t index = 0; index < view->actors.count; ++index) {
            if (const auto& seen = at<mw_actor_view>(view->actors, index); seen.id == actor) return seen.status;
        }
        return -1;
    }
};

/// Ann has the game, and Bob is sent it.
class Net : public Both {
protected:
    void SetUp() override {
        auto options = sized<mw_server_options>();
        options.pages = true;
        ok(mw_create_server(world, &options, &server));
        auto with_game = sized<mw_peer_options>();
        with_game.content = content;
        with_game.unwanted_events = MW_EVENTS(MW_EVENT_DAMAGED);
        ok(mw_create_peer(&with_game, &ann.peer));
        ok(mw_create_peer(nullptr, &bob.peer));
        connect(ann, "ann");
        connect(bob, "bob", rival);
        play(3);
        for (Seat& seat : seats) {
            ok(mw_peer_world(seat.peer, &seat.world));
            ok(mw_peer_character(seat.peer, &seat.character));
            ASSERT_TRUE(seat.world != nullptr && seat.character != 0);
        }
    }

    void connect(Seat& seat, const char* player, mw_actor character = 0) {
        const mw_join_options options{sizeof options, player, nullptr, nullptr, character};
        ok(mw_server_connect(server, &options, &seat.id));
    }

    void play(int ticks) {
        for (; ticks > 0; --ticks) {
            for (const Seat& seat : seats) {
                Owned<mw_bytes> bytes;
                ok(mw_peer_take_output(seat.peer, &bytes));
                ok(mw_server_receive(server, seat.id, bytes->data, bytes->size));
            }
            ok(mw_server_step(server));
            Owned<mw_server_output>& output = outputs.emplace_back();
            ok(mw_server_take_output(server, &output));
            for (std::size_t index = 0; index < output->pages.count; ++index)
                pages.push_back(at<mw_page>(output->pages, index));
            for (Seat& seat : seats) deliver(output->parcels, seat);
        }
    }

    static void deliver(const mw_list& parcels, Seat& seat) {
        for (std::size_t index = 0; index < parcels.count; ++index) {
            const auto& parcel = at<mw_parcel>(parcels, index);
            if (parcel.to == seat.id) ok(mw_peer_receive(seat.peer, parcel.bytes.data, parcel.bytes.size));
        }
        ok(mw_peer_step(seat.peer));
        const auto* notices = asked<const mw_list*>(mw_peer_read_notices, seat.peer);
        for (std::size_t index = 0; index < notices->count; ++index)
            seat.notices.push_back(at<mw_notice>(*notices, index));
    }

    [[nodiscard]] mw_list stored() const { return {pages.data(), pages.size(), sizeof(mw_page)}; }

    Owned<mw_server> server;
    std::array<Seat, 2> seats;
    Seat& ann = seats[0];
    Seat& bob = seats[1];
    std::deque<Owned<mw_server_output>> outputs;
    std::vector<mw_page> pages;
};

TEST_F(Net, TwoPeersJoinAndOneLeaves) {
    EXPECT_EQ(bob.character, rival);
    EXPECT_EQ(asked<mw_actor>(mw_server_character, server, ann.id), ann.character);
    EXPECT_EQ(asked<mw_name>(mw_peer_level, ann.peer), mw_name_of(content, "field"));
    EXPECT_TRUE(asked<bool>(mw_peer_has_content, ann.peer, content));
    EXPECT_FALSE(asked<bool>(mw_peer_has_content, bob.peer, content));
    EXPECT_EQ(bob.count(MW_NOTICE_APPEARED, ann.character), 1);
    EXPECT_EQ(bob.shown_status(ann.character), MW_STATUS_ALIVE);
    ok(mw_remove(world, chest));
    play(3);
    ASSERT_EQ(ann.count(MW_NOTICE_VANISHED, chest), 1);
    EXPECT_EQ(ann.notices.back().kind, mw_name_of(content, "chest"));
    ok(mw_server_disconnect(server, bob.id));
    EXPECT_EQ(asked<mw_actor>(mw_server_character, server, bob.id), 0U);
}

TEST_F(Net, APlayersCallArrives) {
    ok(mw_use(bob.world, rival, "zap", hero));
    EXPECT_EQ(asked<std::size_t>(mw_peer_unacknowledged, bob.peer), 1U);
    EXPECT_EQ(number(world, hero, "health"), 100);
    std::size_t seen_by_ann = 0;
    std::size_t seen_by_bob = 0;
    for (int tick = 0; tick < 4; ++tick) {
        play(1);
        seen_by_ann += asked<const mw_list*>(mw_read_events, ann.world, MW_EVENTS(MW_EVENT_DAMAGED))->count;
        seen_by_bob += asked<const mw_list*>(mw_read_events, bob.world, MW_EVENTS(MW_EVENT_DAMAGED))->count;
    }
    EXPECT_EQ(number(world, hero, "health"), 93);
    EXPECT_EQ(number(ann.world, hero, "health"), 93);
    EXPECT_EQ(seen_by_ann, 0U);
    EXPECT_EQ(seen_by_bob, 1U);
    EXPECT_EQ(asked<std::size_t>(mw_peer_unacknowledged, bob.peer), 0U);
    EXPECT_EQ(code_of(mw_damage(bob.world, hero, 1, nullptr)), "not_owner");
}

TEST_F(Net, AnActorIsHandedOverAndBack) {
    EXPECT_FALSE(asked<bool>(mw_peer_owns, ann.peer, hero));
    ok(mw_server_hand_over(server, hero, ann.id));
    play(4);
    EXPECT_EQ(asked<mw_peer_id>(mw_server_owner, server, hero), ann.id);
    EXPECT_TRUE(asked<bool>(mw_peer_owns, ann.peer, hero));
    EXPECT_EQ(ann.count(MW_NOTICE_GRANTED, hero), 1);
    ok(mw_damage(ann.world, hero, 5, nullptr));
    ok(mw_server_hand_over(server, hero, 0));
    play(5);
    EXPECT_EQ(asked<mw_peer_id>(mw_server_owner, server, hero), 0U);
    EXPECT_EQ(ann.count(MW_NOTICE_REVOKED, hero), 1);
    EXPECT_EQ(number(bob.world, hero, "health"), 95);
}

TEST_F(Net, AFallenBodyIsToldToStand) {
    EXPECT_EQ(code_of(mw_peer_body_made(ann.peer, hero, "chest")), "wrong_kind");
    ok(mw_peer_body_made(ann.peer, hero, "hero"));
    ok(mw_peer_body_fell(ann.peer, hero));
    play(14);
    EXPECT_EQ(ann.shown_status(hero), MW_STATUS_DOWN);
    EXPECT_EQ(ann.count(MW_NOTICE_STAND_UP, hero), 0);
    play(2);
    EXPECT_EQ(ann.count(MW_NOTICE_STAND_UP, hero), 2);
    ok(mw_peer_body_stood(ann.peer, hero));
    play(2);
    EXPECT_EQ(ann.count(MW_NOTICE_STAND_UP, hero), 2);
    EXPECT_EQ(ann.shown_status(hero), MW_STATUS_ALIVE);
}

TEST_F(Net, PagesRestoreAServer) {
    ok(mw_damage(world, ann.character, 30, nullptr));
    play(1);
    ok(mw_restore_server(content, stored(), nullptr, nullptr, &server));
    ok(mw_server_world(server, &world));
    EXPECT_EQ(asked<mw_actor>(mw_server_character, server, ann.id), 0U);
    EXPECT_EQ(number(world, ann.character, "health"), 70);
    for (const Seat& seat : seats) ok(mw_peer_reconnect(seat.peer));
    connect(ann, "ann");
    connect(bob, "bob");
    ok(mw_heal(world, ann.character, 5, 0));
    play(4);
    EXPECT_EQ(asked<mw_actor>(mw_server_character, server, ann.id), ann.character);
    EXPECT_EQ(number(bob.world, ann.character, "health"), 75);
}

TEST_F(Net, HandlesAreFreedInAnyOrder) {
    Owned<mw_world> second;
    ok(mw_server_world(server, &second));
    ok(mw_damage(second, hero, 1, nullptr));
    EXPECT_EQ(number(world, hero, "health"), 99);
    ok(mw_create(content, nullptr, &world));  // Each of these frees the handle that was there.
    play(3);
    ok(mw_create_server(world, nullptr, &server));
    ok(mw_create_peer(nullptr, &ann.peer));
    ok(mw_damage(second, hero, 1, nullptr));
    EXPECT_EQ(number(second, hero, "health"), 98);
    EXPECT_EQ(asked<mw_tick>(mw_now, second), 6);
    EXPECT_EQ(number(ann.world, hero, "health"), 99);
}

template <class... Parameters>
std::string code_with_zeros(const mw_error* (*function)(Parameters...)) {
    return code_of(function(Parameters{}...));
}

TEST_F(Net, NullsAreErrors) {
    const auto refuse_zeros = [](auto... functions) {
        int index = 0;
        for (const std::string& code : {code_with_zeros(functions)...}) EXPECT_EQ(code, "null") << index++;
    };
    refuse_zeros(mw_create_server, mw_restore_server, mw_server_world, mw_server_connect, mw_server_receive,
                 mw_server_disconnect, mw_server_step, mw_server_take_output, mw_server_hand_over, mw_server_owner,
                 mw_server_character, mw_create_peer, mw_peer_reconnect, mw_peer_receive, mw_peer_step,
                 mw_peer_take_output, mw_peer_world, mw_peer_has_content, mw_peer_character, mw_peer_level,
                 mw_peer_owns, mw_peer_unacknowledged, mw_peer_read_notices, mw_peer_body_made, mw_peer_body_fell,
                 mw_peer_body_stood);
    EXPECT_EQ(code_of(mw_server_receive(server, ann.id, nullptr, 1)), "null");
    EXPECT_EQ(code_of(mw_peer_body_made(ann.peer, hero, nullptr)), "null");
    Owned<mw_server> other;
    pages.back().shelf = nullptr;
    EXPECT_EQ(code_of(mw_restore_server(content, stored(), nullptr, nullptr, &other)), "null");
}

TEST_F(Net, ARefusedServerLeavesItsWorld) {
    Owned<mw_server> other;
    EXPECT_EQ(code_of(mw_create_server(world, nullptr, &other)), "shared");
    EXPECT_EQ(code_of(mw_create_server(ann.world, nullptr, &other)), "shared");
    Owned<mw_world> own;
    ok(mw_create(content, nullptr, &own));
    const std::uint64_t before = hash_of(own);
    for (const auto field : {&mw_server_options::view_range, &mw_server_options::lease_seconds,
                             &mw_server_options::tenure_seconds, &mw_server_options::linger_seconds}) {
        double bad = std::numeric_limits<double>::quiet_NaN();
        auto options = sized<mw_server_options>();
        options.*field = &bad;
        EXPECT_EQ(code_of(mw_create_server(own, &options, &other)), "not_finite");
        bad = -1;
        EXPECT_EQ(code_of(mw_create_server(own, &options, &other)), "out_of_range");
    }
    const mw_server_options unsized{};
    EXPECT_EQ(code_of(mw_create_server(own, &unsized, &other)), "bad_size");
    EXPECT_TRUE(other == nullptr);
    EXPECT_EQ(hash_of(own), before);
}

TEST_F(Net, BadInputHarmsNobodyElse) {
    mw_peer_id id = 1;
    const mw_join_options cut_name{sizeof cut_name, "\xC3", nullptr, nullptr, 0};
    EXPECT_EQ(code_of(mw_server_connect(server, &cut_name, &id)), "encoding");
    EXPECT_EQ(id, 0U);
    EXPECT_EQ(code_of(mw_server_hand_over(server, hero, 99)), "no_peer");
    Owned<mw_server> other;
    EXPECT_EQ(code_of(mw_restore_server(content, {pages.data(), 1, 8}, nullptr, nullptr, &other)), "bad_size");
    for (mw_page& page : pages) page.bytes.size /= 2;
    EXPECT_NE(mw_restore_server(content, stored(), nullptr, nullptr, &other), nullptr);

    Seat stranger;
    ok(mw_create_peer(nullptr, &stranger.peer));
    ok(mw_peer_world(stranger.peer, &stranger.world));
    EXPECT_TRUE(stranger.world == nullptr);
    EXPECT_EQ(code_of(mw_peer_body_fell(stranger.peer, hero)), "not_joined");
    connect(stranger, "eve");
    const std::string noise(64, '\xFF');
    const std::string refusal = code_of(mw_server_receive(server, stranger.id, noise.data(), noise.size()));
    EXPECT_NE(refusal, "ok");
    play(1);
    const mw_list& parcels = outputs.back()->parcels;
    const auto& parcel = at<mw_parcel>(parcels, parcels.count - 1);
    EXPECT_TRUE(parcel.to == stranger.id && parcel.last);
    EXPECT_EQ(code_of(mw_peer_receive(stranger.peer, parcel.bytes.data, parcel.bytes.size)), refusal);
    for (const Seat& seat : seats) EXPECT_EQ(asked<mw_actor>(mw_server_character, server, seat.id), seat.character);
}

TEST_F(Net, ASharedWorldIsNotSteppedAndAPeersIsNotKept) {
    Owned<mw_bytes> save;
    EXPECT_EQ(code_of(mw_step(world, 1)), "shared");
    EXPECT_EQ(code_of(mw_step(ann.world, 1)), "shared");
    EXPECT_EQ(code_of(mw_record(ann.world, nullptr)), "shared");
    EXPECT_EQ(code_of(mw_save(ann.world, &save)), "shared");
    EXPECT_EQ(code_of(mw_save(world, &save)), "ok");
}

}  // namespace
}  // namespace mobwright::test
