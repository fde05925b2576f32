// What the opaque types of the C API hold.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "capi/api.hpp"
#include "mobwright/net.hpp"
#include "mobwright/world.hpp"

namespace mobwright::capi {

/// A world, alone or in its server or peer. All the handles on it share this, so they can be freed in any order.
struct Home {
    explicit Home(std::variant<World, Server, Peer> made) : held(std::move(made)) {}

    /// Null for a peer that has yet to join, on whose world there is no handle.
    World* world() {
        if (auto* server = std::get_if<Server>(&held)) return &server->world();
        if (auto* peer = std::get_if<Peer>(&held)) return peer->world();
        return std::get_if<World>(&held);
    }

    std::variant<World, Server, Peer> held;
    bool broken = false;  ///< A call on it was cut short, as by a lack of memory.
};

}  // namespace mobwright::capi

struct mw_content {
    mobwright::Content content;
    mw_game_info info{};
    std::vector<const char*> texts{};  ///< Those of its names, each with a terminating zero.
};

struct mw_world {
    std::shared_ptr<mobwright::capi::Home> home;

    // What has been lent, and what that points to.
    mw_list event_list{};
    std::vector<mw_event> events{};
    std::vector<char> event_texts{};
    mw_list intent_list{};
    std::vector<mw_intent> intents{};
    mw_view view_lists{};
    mobwright::View view{};
    mutable mobwright::Value value{};
};

struct mw_server {
    std::shared_ptr<mobwright::capi::Home> home;
};

struct mw_peer {
    std::shared_ptr<mobwright::capi::Home> home;
    mw_list notice_list{};
    std::vector<mw_notice> notices{};
};

struct mw_pace {
    mobwright::FixedStep step;
};
