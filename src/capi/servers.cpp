// The server of a shared world.
#include "capi/call.hpp"

using namespace mobwright;
using namespace mobwright::capi;

namespace {

ServerOptions server_options(Call& in, const mw_server_options* options) {
    const mw_server_options given = in.options(options);
    ServerOptions chosen{.coop = given.coop, .pages = given.pages};
    const auto seconds = [&](const double* from, double& into, const char* name) {
        into = optional_of(from).value_or(into);
        in.number(into, name);
    };
    if (given.view_range != nullptr) chosen.view_range = in.number(*given.view_range, "view_range");
    seconds(given.lease_seconds, chosen.lease_seconds, "lease_seconds");
    seconds(given.tenure_seconds, chosen.tenure_seconds, "tenure_seconds");
    seconds(given.linger_seconds, chosen.linger_seconds, "linger_seconds");
    chosen.requests_a_second = optional_of(given.requests_a_second).value_or(chosen.requests_a_second);
    chosen.largest_message = optional_of(given.largest_message).value_or(chosen.largest_message);
    return chosen;
}

std::vector<Page> pages_of(Call& in, const mw_list& list) {
    std::vector<Page> pages;
    for (const mw_page& page : in.items<mw_page>(list, "pages")) {
        const std::span<const std::byte> bytes = in.bytes(page.bytes.data, page.bytes.size, "page.bytes");
        pages.push_back({std::string(in.text(page.shelf, "page.shelf")), {bytes.begin(), bytes.end()}, page.whole});
    }
    return pages;
}

mw_server_output server_output(Store& store, const ServerOutput& output) {
    const auto page = [&](const Page& each) {
        return mw_page{store.text(each.shelf), to_c(store, each.bytes), each.whole};
    };
    const auto parcel = [&](const Parcel& each) {
        return mw_parcel{each.to.value, to_c(store, each.bytes), each.last};
    };
    return {sizeof(mw_server_output), list_of(store, output.pages, page), list_of(store, output.parcels, parcel)};
}

}  // namespace

const mw_error* mw_create_server(mw_world* world, const mw_server_options* options, mw_server** server) {
    return guarded([&](Call& in) {
        in.out(server, "server");
        World* running = in.world(world);
        if (running != nullptr && !std::holds_alternative<World>(world->home->held))
            in.fail("shared", "world", "is a server's or a peer's already", "give a world of your own");
        const ServerOptions chosen = server_options(in, options);
        const auto take = [&](Server made) {
            world->home->held = std::move(made);
            *server = give_handle<mw_server>(world->home);
        };
        in.ask(take, [&] { return Server::create(std::move(*running), chosen); });
    });
}

const mw_error* mw_restore_server(const mw_content* content, mw_list pages, const mw_server_options* options,
                                  const mw_load_options* load, mw_server** server) {
    return guarded([&](Call& in) {
        in.out(server, "server");
        const Content* game = in.content(content);
        const std::vector<Page> stored = pages_of(in, pages);
        const ServerOptions chosen = server_options(in, options);
        const LoadOptions loading = load_options(in.options(load, "load"));
        const auto take = [&](Server made) {
            *server = give_handle<mw_server>(std::make_shared<Home>(std::move(made)));
        };
        in.ask(take, [&] { return Server::restore(*game, stored, chosen, loading); });
    });
}

const mw_error* mw_server_world(mw_server* server, mw_world** world) {
    return guarded([&](Call& in) {
        in.out(world, "world");
        in.server(server);
        if (in.sound()) *world = give_handle<mw_world>(server->home);
    });
}

const mw_error* mw_server_connect(mw_server* server, const mw_join_options* options, mw_peer_id* peer) {
    return guarded([&](Call& in) {
        in.out(peer, "peer");
        const mw_join_options given = in.options(options);
        const JoinOptions chosen{.player = std::string(in.optional_text(given.player, "player")),
                                 .kind = std::string(in.optional_text(given.kind, "kind")),
                                 .level = std::string(in.optional_text(given.level, "level")),
                                 .character = ActorId{given.character}};
        in.ask([&](PeerId id) { *peer = id.value; }, &Server::connect, in.server(server), chosen);
    });
}

const mw_error* mw_server_receive(mw_server* server, mw_peer_id from, const void* bytes, size_t size) {
    return guarded(
        [&](Call& in) { in.run(&Server::receive, in.server(server), PeerId{from}, in.bytes(bytes, size, "bytes")); });
}

const mw_error* mw_server_disconnect(mw_server* server, mw_peer_id peer) {
    return guarded([&](Call& in) { in.run(&Server::disconnect, in.server(server), PeerId{peer}); });
}

const mw_error* mw_server_step(mw_server* server) {
    return guarded([&](Call& in) { in.run(&Server::step, in.server(server)); });
}

const mw_error* mw_server_take_output(mw_server* server, mw_server_output** output) {
    return guarded([&](Call& in) {
        in.out(output, "output");
        const auto take = [&](const ServerOutput& taken) {
            *output = give([&](Store& store) { return server_output(store, taken); });
        };
        in.ask(take, &Server::output, in.server(server));
    });
}

const mw_error* mw_server_hand_over(mw_server* server, mw_actor actor, mw_peer_id to) {
    return guarded([&](Call& in) { in.run(&Server::hand_over, in.server(server), ActorId{actor}, PeerId{to}); });
}

const mw_error* mw_server_owner(const mw_server* server, mw_actor actor, mw_peer_id* owner) {
    return guarded([&](Call& in) {
        in.out(owner, "owner");
        in.ask([&](PeerId id) { *owner = id.value; }, &Server::owner, in.server(server), ActorId{actor});
    });
}

const mw_error* mw_server_character(const mw_server* server, mw_peer_id peer, mw_actor* character) {
    return guarded([&](Call& in) {
        in.out(character, "character");
        in.ask([&](ActorId id) { *character = id.value; }, &Server::character, in.server(server), PeerId{peer});
    });
}
