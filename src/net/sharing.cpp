#include "net/sharing.hpp"

#include <algorithm>

#include "base/maths.hpp"
#include "net/owners.hpp"
#include "rules/indexes.hpp"

namespace mobwright::net {
namespace {

/// So that a commit fits in a message.
constexpr std::size_t most_leased = 2000;

struct Claim {
    Number distance{};
    PeerId peer{};
};

using Claims = std::map<ActorId, Claim>;

/// Each player that can own claims the creatures that are awake around its character, and the nearest wins.
void claim_around(const Ledger& ledger, const Link& link, const world::Found& character, Claims& claims) {
    const sim::Scene scene = ledger.state().scene(*character.level);
    const Point centre = scene.body(character.slot).at;
    const Number range = ledger.terms.own_range.value_or(base::largest);
    rules::bodies(scene).centres_in({centre, range, range}, [&](sim::Slot slot) {
        const Number distance = base::length(scene.body(slot).at - centre);
        if (distance > range || !scene.kind(slot).vital || scene.core(slot).asleep()) return;
        const auto [claim, first] = claims.try_emplace(scene.ref(slot).id(), Claim{distance, link.id});
        if (!first && distance < claim->second.distance) claim->second = {distance, link.id};
    });
}

Claims claims_of_players(Ledger& ledger) {
    Claims claims;
    if (!ledger.terms.coop) return claims;
    std::vector<std::pair<ActorId, PeerId>> characters;
    for (const auto& [id, link] : ledger.links) {
        const Player* player = link.phase == Link::Phase::joined ? ledger.player_of(link) : nullptr;
        const world::Found character = player != nullptr ? ledger.state().find(player->character) : world::Found{};
        if (!character) continue;
        const bool able = can_own(ledger, link);
        if (able) claim_around(ledger, link, character, claims);
        characters.emplace_back(player->character, able ? id : PeerId{});
    }
    for (const std::string& name : ledger.lingering) characters.emplace_back(ledger.players[name].character, PeerId{});
    // No player owns another's character.
    for (const auto& [character, peer] : characters) claims[character] = {0, peer};
    return claims;
}

void move_towards(Ledger& ledger, ActorId actor, PeerId wanted) {
    if (const auto deed = ledger.deeds.find(actor); deed != ledger.deeds.end()) {
        if (deed->second.owner != wanted) recall(ledger, actor);
        return;
    }
    const auto link = ledger.links.find(wanted);
    const world::Found found = ledger.state().find(actor);
    if (link != ledger.links.end() && found && can_be_leased(found) && can_own(ledger, link->second) &&
        link->second.lease.actors.size() < most_leased)
        grant(ledger, link->second, actor);
}

/// A missile stays with whoever shot it, and in co-op any creature stays for its tenure.
bool stays_put(const Ledger& ledger, ActorId actor, const Deed& deed) {
    const world::Found found = ledger.state().find(actor);
    const sim::Scene scene = ledger.state().scene(*found.level);
    if (!scene.kind(found.slot).vital) return scene.body(found.slot).flight > 0;
    return ledger.terms.coop && scene.now - deed.since < ledger.terms.tenure;
}

}  // namespace

bool can_be_leased(const world::Found& actor) {
    const record::Detail& detail = actor.level->actors.extra(actor.slot).detail;
    return actor.core().status != Status::dead && !detail.fixing && !detail.corpse_of;
}

void share(Ledger& ledger, bool by_distance) {
    std::erase_if(ledger.pins, [&](const auto& pin) {
        return !ledger.state().find(pin.first) || (pin.second && !ledger.links.contains(pin.second));
    });
    for (const auto& [actor, peer] : ledger.pins) move_towards(ledger, actor, peer);
    if (!by_distance) return;
    Claims claims = claims_of_players(ledger);
    for (const auto& [actor, deed] : ledger.deeds) {
        if (stays_put(ledger, actor, deed)) {
            claims.erase(actor);
        } else {
            claims.try_emplace(actor);
        }
    }
    for (const auto& [actor, claim] : claims) {
        if (!ledger.pins.contains(actor)) move_towards(ledger, actor, claim.peer);
    }
}

}  // namespace mobwright::net
