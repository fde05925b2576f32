#include "testkit/network/puppeteer.hpp"

#include <algorithm>

#include "world/state.hpp"

namespace mobwright::testkit {

void Puppeteer::get_up(Peer& peer, ActorId actor) {
    const auto body = bodies_.find(actor);
    if (body == bodies_.end()) return;
    if (body->second.ignores > 0) {
        --body->second.ignores;
        return;
    }
    body->second.lies_at.reset();
    static_cast<void>(peer.body_stood(actor));
}

std::string Puppeteer::attend(Peer& peer) {
    if (peer.world() == nullptr) return {};
    for (const Notice& notice : peer.notices()) {
        if (notice.type == NoticeType::vanished) bodies_.erase(notice.actor);
        if (notice.type == NoticeType::stand_up) get_up(peer, notice.actor);
        if (notice.type != NoticeType::appeared) continue;
        if (!bodies_.try_emplace(notice.actor).second) return "actor " + to_string(notice.actor) + " appeared twice";
        // It may have vanished again, further down the list.
        static_cast<void>(peer.body_made(notice.actor, notice.kind));
    }
    for (Event event : peer.world()->events()) {
        if (!event.text.empty()) event.text = log.keep(std::string(event.text));
        log.events.push_back(event);
        if (event.type == EventType::rose) get_up(peer, event.actor);
    }
    return watch(peer);
}

bool Puppeteer::trip(Peer& peer, ActorId actor, std::int64_t ignores) {
    if (!bodies_.contains(actor) || !peer.body_fell(actor)) return false;
    bodies_[actor].ignores = ignores;
    return true;
}

std::string Puppeteer::watch(Peer& peer) {
    const world::State& state = world::state_of(*peer.world());
    std::string wrong;
    lies_apart_ = false;
    state.for_each_level([&](const sim::Level& level) {
        if (!peer.world()->view({state.game[level.record.name].name}, view_)) return;
        for (const ActorView& shown : view_.actors) {
            const auto body = bodies_.find(shown.id);
            if (body == bodies_.end()) continue;
            std::optional<Vector>& lies_at = body->second.lies_at;
            if (shown.status != Status::down) lies_at.reset();
            if (shown.status != Status::down) continue;
            if (!lies_at) lies_at = shown.at;
            for (const Vector& at : {shown.at, shown.previous}) {
                if (at.x != lies_at->x || at.y != lies_at->y || at.z != lies_at->z)
                    wrong = "actor " + to_string(shown.id) + " was moved while it was shown down";
            }
            lies_apart_ = lies_apart_ || peer.world()->position(shown.id)->x.to_double() != shown.at.x;
        }
    });
    return wrong;
}

}  // namespace mobwright::testkit
