#include "play/guest.hpp"

#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "world/input.hpp"

namespace mobwright::play {

Guest::Guest(const Content& content, Role role, Outlet outlet, Shelf& shelf, Acquaintance known)
    : role_(role), peer_({content}), screen_(role, std::move(outlet), shelf), known_(std::move(known)) {
    Message message("source");
    message.json.field("what", "server").field("name", content.info().name).field("evidence", "");
    message.add_findings({});
    screen_.send(std::move(message).finish());
}

Perform Guest::performer() {
    return [this](const world::Input& input) { return world::perform(world::state_of(*peer_.world()), input); };
}

Result<> Guest::act(const Request& request) {
    if (!Pilot::is_an_act(request)) {
        return base::error("not_allowed",
                           "a server does not offer " + base::quoted(base::first_characters(request.verb(), 40)),
                           "a designer's controls are in 'mobwright play'");
    }
    if (role_ == Role::viewer) return base::error("not_owner", "a viewer cannot act", "join with a player's token");
    if (peer_.world() == nullptr) return base::error("not_joined", "the server has not answered yet");
    return pilot_.take(request, *peer_.world(), peer_.character(), performer());
}

void Guest::take(const Request& request) {
    if (screen_.take(request)) return;
    if (const Result<> done = act(request); !done)
        screen_.send(failure_message(base::first_characters(request.verb(), 40), done.error()));
}

Bytes Guest::output() {
    // Until a call is acknowledged the copy does not show it, and the pilot would make it again.
    if (peer_.world() != nullptr && (pilot_.order().verb == "move" || peer_.unacknowledged() == 0))
        pilot_.steer(*peer_.world(), peer_.character(), performer());
    return peer_.output();
}

Result<> Guest::step(double seconds) {
    if (Result<> stepped = peer_.step(); !stepped) return stepped;
    World* world = peer_.world();
    if (world == nullptr || !peer_.level()) return {};
    static_cast<void>(peer_.notices());
    screen_.note(*world, world->events());
    screen_.note_tick(world->tick(), seconds, world->census().awake);
    if (!screen_.wants_frame()) return {};
    screen_.show({.ends = {{"", world}},
                  .level = std::string(world->content().text(peer_.level())),
                  .player = peer_.character(),
                  .order = pilot_.order(),
                  .owner_of = known_.owner_of,
                  .player_of = known_.player_of});
    return {};
}

}  // namespace mobwright::play
