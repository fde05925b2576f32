// A player's or a viewer's end of a shared world.
#include "capi/call.hpp"

using namespace mobwright;
using namespace mobwright::capi;

static_assert(MW_NOTICE_STAND_UP == static_cast<int>(NoticeType::stand_up));

const mw_error* mw_create_peer(const mw_peer_options* options, mw_peer** peer) {
    return guarded([&](Call& in) {
        in.out(peer, "peer");
        const mw_peer_options given = in.options(options);
        PeerOptions chosen{.events = event_types(~given.unwanted_events)};
        if (given.content != nullptr) chosen.content = given.content->content;
        if (in.sound()) *peer = give_handle<mw_peer>(std::make_shared<Home>(Peer(chosen)));
    });
}

const mw_error* mw_peer_reconnect(mw_peer* peer) {
    return guarded([&](Call& in) { in.run(&Peer::reconnect, in.peer(peer)); });
}

const mw_error* mw_peer_receive(mw_peer* peer, const void* bytes, size_t size) {
    return guarded([&](Call& in) { in.run(&Peer::receive, in.peer(peer), in.bytes(bytes, size, "bytes")); });
}

const mw_error* mw_peer_step(mw_peer* peer) {
    return guarded([&](Call& in) { in.run(&Peer::step, in.peer(peer)); });
}

const mw_error* mw_peer_take_output(mw_peer* peer, mw_bytes** bytes) {
    return guarded([&](Call& in) { in.ask(in.owned(bytes, "bytes"), &Peer::output, in.peer(peer)); });
}

const mw_error* mw_peer_world(mw_peer* peer, mw_world** world) {
    return guarded([&](Call& in) {
        in.out(world, "world");
        in.peer(peer);
        if (in.sound() && peer->home->world() != nullptr) *world = give_handle<mw_world>(peer->home);
    });
}

const mw_error* mw_peer_has_content(const mw_peer* peer, const mw_content* content, bool* has) {
    return guarded([&](Call& in) {
        in.out(has, "has");
        in.peer(peer);
        const Content* game = in.content(content);
        if (!in.sound()) return;
        // Copies of one content share their info. A fingerprint would not do, as it leaves out the order of names.
        const World* world = peer->home->world();
        *has = world != nullptr && &world->content().info() == &game->info();
    });
}

const mw_error* mw_peer_character(const mw_peer* peer, mw_actor* character) {
    return guarded([&](Call& in) {
        in.out(character, "character");
        in.ask([&](ActorId id) { *character = id.value; }, &Peer::character, in.peer(peer));
    });
}

const mw_error* mw_peer_level(const mw_peer* peer, mw_name* level) {
    return guarded([&](Call& in) {
        in.out(level, "level");
        in.ask([&](Name name) { *level = name.index; }, &Peer::level, in.peer(peer));
    });
}

const mw_error* mw_peer_owns(const mw_peer* peer, mw_actor actor, bool* owns) {
    return guarded([&](Call& in) {
        in.out(owns, "owns");
        in.ask([&](bool found) { *owns = found; }, &Peer::owns, in.peer(peer), ActorId{actor});
    });
}

const mw_error* mw_peer_unacknowledged(const mw_peer* peer, size_t* calls) {
    return guarded([&](Call& in) {
        in.out(calls, "calls");
        in.ask([&](std::size_t count) { *calls = count; }, &Peer::unacknowledged, in.peer(peer));
    });
}

const mw_error* mw_peer_read_notices(mw_peer* peer, const mw_list** notices) {
    return guarded([&](Call& in) {
        in.out(notices, "notices");
        Peer* running = in.peer(peer);
        if (!in.sound()) return;
        peer->notices.clear();
        for (const Notice& notice : running->notices()) {
            peer->notices.push_back({.type = static_cast<std::int32_t>(notice.type),
                                     .kind = notice.kind.index,
                                     .actor = notice.actor.value,
                                     .key = notice.key});
        }
        peer->notice_list = lend(peer->notices);
        *notices = &peer->notice_list;
    });
}

const mw_error* mw_peer_body_made(mw_peer* peer, mw_actor actor, const char* kind) {
    return guarded([&](Call& in) { in.run(&Peer::body_made, in.peer(peer), ActorId{actor}, in.text(kind, "kind")); });
}

const mw_error* mw_peer_body_fell(mw_peer* peer, mw_actor actor) {
    return guarded([&](Call& in) { in.run(&Peer::body_fell, in.peer(peer), ActorId{actor}); });
}

const mw_error* mw_peer_body_stood(mw_peer* peer, mw_actor actor) {
    return guarded([&](Call& in) { in.run(&Peer::body_stood, in.peer(peer), ActorId{actor}); });
}
