// The game at a peer's end, as an engine with bodies of its own would be: it makes a body for each actor, replays falls
// on it, and stands it up when told. It also watches that no body is moved while it lies.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "mobwright/net.hpp"
#include "sim/event_log.hpp"

namespace mobwright::testkit {

class Puppeteer {
public:
    /// Reads the peer's notices and events. It gives what is wrong, or "".
    std::string attend(Peer& peer);

    /// The body falls by itself, and will pay no heed to the next few calls to get up.
    bool trip(Peer& peer, ActorId actor, std::int64_t ignores);

    /// Whether any body lies apart from where its actor now is.
    [[nodiscard]] bool lies_apart() const { return lies_apart_; }

    sim::EventLog log;  ///< All that the peer has reported.

private:
    struct Body {
        std::optional<Vector> lies_at{};
        std::int64_t ignores = 0;
    };

    void get_up(Peer& peer, ActorId actor);
    std::string watch(Peer& peer);

    std::map<ActorId, Body> bodies_;
    View view_;
    bool lies_apart_ = false;
};

}  // namespace mobwright::testkit
