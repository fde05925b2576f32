#include "net/owners.hpp"

#include <algorithm>
#include <utility>

#include "net/records.hpp"

namespace mobwright::net {

void collect(Ledger& ledger, PeerId from, std::size_t committed) {
    world::Border& border = ledger.border;
    while (!border.letters.empty() || !border.inputs.empty()) {
        for (const sim::Letter& letter : std::exchange(border.letters, {})) route(ledger, mail_of(letter));
        for (world::Input& input : std::exchange(border.inputs, {})) route(ledger, {.call = {std::move(input)}});
    }
    for (std::size_t at = 0; at < border.log.events.size(); ++at)
        ledger.tidings.push_back({border.log.events[at], at < committed ? from : PeerId{}});
    border.log.events.clear();
}

void route(Ledger& ledger, Mail mail) {
    const auto deed = ledger.deeds.find(mail.receiver());
    if (deed == ledger.deeds.end()) {
        mint_cargo(ledger.state(), mail);
        return deliver(ledger.state(), mail);
    }
    Link& owner = ledger.links.at(deed->second.owner);
    mail.number = ++owner.mailed;
    if (owner.lease.inbox.empty()) owner.lease.unread_since = ledger.state().now;
    owner.lease.inbox.push_back(std::move(mail));
}

bool can_own(const Ledger& ledger, const Link& link) {
    // Half of all issuers are kept for the server's own levels.
    return link.phase == Link::Phase::joined && link.confirmed &&
           ledger.state().now - link.heard <= ledger.terms.lease &&
           ledger.state().record.issuers < base::last_issuer / 2;
}

void grant(Ledger& ledger, Link& link, ActorId actor) {
    world::State& state = ledger.state();
    const LevelId level = state.find(actor).level->record.name;
    if (std::ranges::find(link.lease.issuers, level, &Issuer::level) == link.lease.issuers.end())
        link.lease.issuers.push_back({level, ++state.record.issuers});
    add_deed(ledger, link, actor);
    link.to_grant.push_back(actor);
    ++ledger.census.grants;
    Placing placing(state);
    placing.set_copy(actor, true);
    placing.finish();
}

void recall(Ledger& ledger, ActorId actor) {
    Deed& deed = ledger.deeds.at(actor);
    if (deed.recalled) return;
    deed.recalled = ledger.state().now;
    ledger.links.at(deed.owner).to_recall.push_back(actor);
}

void add_deed(Ledger& ledger, Link& link, ActorId actor) {
    ledger.deeds[actor] = {link.id, ledger.state().now};
    link.lease.actors.insert(actor);
}

void end_deed(Ledger& ledger, Link& link, ActorId actor) {
    ledger.deeds.erase(actor);
    link.lease.actors.erase(actor);
    link.given_up.push_back(actor);
    std::erase(link.to_grant, actor);
    std::erase(link.to_recall, actor);
}

void reroute(Ledger& ledger, Link& link) {
    std::deque<Mail>& inbox = link.lease.inbox;
    const auto lost = std::stable_partition(
        inbox.begin(), inbox.end(), [&](const Mail& mail) { return link.lease.actors.contains(mail.receiver()); });
    std::vector<Mail> unread(std::make_move_iterator(lost), std::make_move_iterator(inbox.end()));
    inbox.erase(lost, inbox.end());
    ledger.census.rerouted += unread.size();
    for (Mail& mail : unread) route(ledger, std::move(mail));
}

void end_lease(Ledger& ledger, Link& link) {
    collect(ledger);
    if (!link.lease.actors.empty()) ++ledger.census.lapses;
    Placing placing(ledger.state());
    for (const ActorId actor : std::exchange(link.lease.actors, {})) {
        ledger.deeds.erase(actor);
        link.given_up.push_back(actor);
        placing.set_copy(actor, false);
    }
    placing.finish();
    reroute(ledger, link);
    link.lease = {.epoch = link.lease.epoch + 1};
    link.confirmed = false;
    link.to_grant.clear();
    link.to_recall.clear();
    link.issuers_sent = 0;
    collect(ledger);
}

void end_stalled_leases(Ledger& ledger) {
    const Tick oldest = ledger.state().now - ledger.terms.lease;
    const auto withheld = [&](ActorId actor) { return ledger.deeds.at(actor).recalled.value_or(oldest) < oldest; };
    for (auto& [id, link] : ledger.links) {
        const bool deaf = link.heard < oldest || (!link.lease.inbox.empty() && link.lease.unread_since < oldest);
        if (!link.lease.actors.empty() && (deaf || std::ranges::any_of(link.lease.actors, withheld)))
            end_lease(ledger, link);
    }
}

}  // namespace mobwright::net
