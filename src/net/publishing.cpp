#include "net/publishing.hpp"

#include <algorithm>
#include <utility>

#include "net/audience.hpp"
#include "net/editions.hpp"
#include "net/interest.hpp"
#include "net/news.hpp"
#include "net/records.hpp"

namespace mobwright::net {
namespace {

using record::Seen;

/// An event's position among the tidings.
struct Mention {
    ActorId actor{};
    std::size_t position = 0;

    friend auto operator<=>(const Mention&, const Mention&) = default;
};

/// Takes the entries of one actor off the front of a sorted list. A view is walked in the same order, and most of its
/// actors have no entry, so that mostly costs one comparison.
template <class Item>
std::span<const Item> take_those_of(ActorId actor, std::span<const Item>& rest) {
    if (!rest.empty() && rest.front().actor < actor)
        rest = {std::ranges::lower_bound(rest, actor, {}, &Item::actor), rest.end()};
    std::size_t count = 0;
    while (count < rest.size() && rest[count].actor == actor) ++count;
    return std::exchange(rest, rest.subspan(count)).first(count);
}

/// Sends a field only when it differs from what the peer was last told.
template <class Type>
void tell(Link& link, Update& update, Type Update::* field, Type value) {
    if (std::exchange(link.told.*field, value) != value) update.*field = value;
}

class Publisher {
public:
    explicit Publisher(Ledger& ledger) : ledger_(ledger), state_(ledger.state()), interest_(ledger) {
        for (std::size_t at = 0; at < ledger.tidings.size(); ++at)
            mentions_.push_back({ledger.tidings[at].event.actor, at});
        std::ranges::sort(mentions_);
        std::ranges::sort(ledger.changes, {}, &Change::actor);
    }

    void update(Link& link) {
        const Player* player = ledger_.player_of(link);
        character_ = player != nullptr ? player->character : ActorId{};
        // Whoever may own an actor runs rules that read its neighbours.
        trusted_ = (ledger_.terms.coop && player != nullptr) || !link.lease.issuers.empty();
        if (const world::Found found = state_.find(character_)) link.eye = state_.scene(*found.level).spot(found.slot);

        Update update;
        tell(link, update, &Update::epoch, link.lease.epoch);
        tell(link, update, &Update::acknowledged, player != nullptr ? player->acknowledged : link.acknowledged);
        tell(link, update, &Update::turns, link.turns);
        tell(link, update, &Update::character, character_);
        tell(link, update, &Update::level, link.eye.level);
        heard_.clear();
        add_view(link, update);
        add_lease(link, update);
        add_events(link, update);
        if (std::exchange(link.told_at, state_.now) != state_.now || update != Update{})
            put(link.outgoing, ledger_.lexicon, state_.now, update);
    }

private:
    [[nodiscard]] Seen audience_for(ActorId actor) const {
        return trusted_ || actor == character_ ? Seen::controller : Seen::everyone;
    }

    Watch show(ActorId actor, Update& update) {
        const Watch watch{actor, audience_for(actor)};
        const Edition& edition = begin_watching(ledger_, watch);
        update.appeared.push_back({edition.actor, edition.level, edition.drift});
        return watch;
    }

    void listen_to(ActorId actor, std::span<const Mention>& mentions) {
        for (const Mention& mention : take_those_of(actor, mentions)) heard_.push_back(mention.position);
    }

    void add_view(Link& link, Update& update) {
        const std::vector<ActorId>& wanted = interest_.of(link, character_);
        std::span<const Change> changes = ledger_.changes;
        std::span<const Mention> mentions = mentions_;
        base::Writer deltas;
        std::size_t unchanged = 0;
        auto next = wanted.begin();
        const auto appear_before = [&](const Watch* limit) {
            for (; next != wanted.end() && (limit == nullptr || *next < limit->actor); ++next) {
                view_.push_back(show(*next, update));
                listen_to(*next, mentions);
            }
        };
        for (const Watch& watch : link.view) {
            appear_before(&watch);
            listen_to(watch.actor, mentions);
            const std::span<const Change> its = take_those_of(watch.actor, changes);
            const auto change = std::ranges::find(its, watch.audience, &Change::audience);
            const bool left = change != its.end() && change->size == 0;
            if (left || next == wanted.end() || *next != watch.actor || watch.audience != audience_for(watch.actor)) {
                update.vanished.push_back(watch.actor);
                if (!left) stop_watching(ledger_, watch);
                continue;
            }
            if (change != its.end()) {
                deltas.varint(std::exchange(unchanged, 0));
                deltas.raw(ledger_.deltas.bytes().subspan(change->first, change->size));
                ++ledger_.census.updates;
            } else {
                ++unchanged;
            }
            view_.push_back(watch);
            ++next;
        }
        appear_before(nullptr);
        link.view.swap(view_);
        view_.clear();
        update.deltas = std::move(deltas).take();
    }

    void add_lease(Link& link, Update& update) {
        const Lease& lease = link.lease;
        update.issuers.assign(lease.issuers.begin() + static_cast<std::ptrdiff_t>(link.issuers_sent),
                              lease.issuers.end());
        link.issuers_sent = lease.issuers.size();
        if (!update.issuers.empty()) update.seed = state_.record.seed;
        for (const ActorId actor : std::exchange(link.to_grant, {})) {
            const world::Found found = state_.find(actor);
            copy_out(found, update.granted.emplace_back(Entry{.level = found.level->record.name}).actor);
        }
        update.recalled = std::exchange(link.to_recall, {});
        for (const Mail& mail : lease.inbox) {
            if (mail.number > link.mail_sent) update.mail.push_back(mail);
        }
        link.mail_sent = link.mailed;
        std::span<const Mention> mentions = mentions_;
        for (const ActorId actor : lease.actors) listen_to(actor, mentions);
        for (const ActorId actor : std::exchange(link.given_up, {})) listen_to(actor, mentions = mentions_);
    }

    void add_events(const Link& link, Update& update) {
        std::ranges::sort(heard_);
        heard_.erase(std::unique(heard_.begin(), heard_.end()), heard_.end());
        for (const std::size_t at : heard_) {
            const auto& [event, from] = ledger_.tidings[at];
            const content::Kind& kind = state_.game[state_.game[event.kind].kind];
            if (from != link.id && (link.events >> static_cast<unsigned>(event.type) & 1U) != 0 &&
                audience_of(event.type, kind) <= audience_for(event.actor))
                update.events.push_back(news_of(event, state_.game, state_.now));
        }
    }

    Ledger& ledger_;
    const world::State& state_;
    Interest interest_;
    std::vector<Mention> mentions_;
    std::vector<Watch> view_;

    // Of the peer in hand.
    ActorId character_;
    bool trusted_ = false;
    std::vector<std::size_t> heard_;
};

}  // namespace

void publish(Ledger& ledger) {
    Publisher publisher(ledger);
    for (auto& [id, link] : ledger.links) {
        if (link.phase == Link::Phase::joined) publisher.update(link);
    }
    ledger.changes.clear();
    ledger.deltas = {};
    ledger.tidings.clear();
    ledger.border.log.clear();
}

void close_view(Ledger& ledger, Link& link) {
    for (const Watch& watch : link.view) stop_watching(ledger, watch);
    link.view.clear();
}

}  // namespace mobwright::net
