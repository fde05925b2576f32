#include "net/publishing.hpp"

#include <algorithm>
#include <utility>

#include "net/audience.hpp"
#include "net/delta.hpp"
#include "net/interest.hpp"
#include "net/news.hpp"
#include "net/records.hpp"

namespace mobwright::net {
namespace {

using record::Seen;

std::uint64_t edition_key(ActorId actor, Seen audience) {
    return actor.value << 1 | (audience == Seen::everyone ? 0U : 1U);
}

void stop_watching(Ledger& ledger, Watch& watch) {
    const bool last = watch.edition.use_count() == 2 && !watch.edition->withdrawn;
    if (last) ledger.editions.erase(edition_key(watch.actor, watch.audience));
    watch.edition.reset();
}

/// Sends a field only when it differs from what the peer was last told.
template <class Type>
void tell(Link& link, Update& update, Type Update::* field, Type value) {
    if (std::exchange(link.told.*field, value) != value) update.*field = value;
}

class Publisher {
public:
    explicit Publisher(Ledger& ledger) : ledger_(ledger), state_(ledger.state()), interest_(ledger) {
        ++ledger.round;
        for (std::size_t at = 0; at < ledger.tidings.size(); ++at)
            tidings_of_.emplace_back(ledger.tidings[at].event.actor, at);
        std::ranges::sort(tidings_of_);
    }

    void revise(ActorId actor, Seen audience) {
        const auto known = ledger_.editions.find(edition_key(actor, audience));
        if (known == ledger_.editions.end() || known->second->round == ledger_.round) return;
        Edition& edition = *known->second;
        const world::Found found = state_.find(actor);
        if (!found || found.level->record.name != edition.level) {
            edition.withdrawn = true;
            ledger_.editions.erase(known);
            return;
        }
        copy_out(found, scratch_);
        withhold(scratch_, audience, state_.game);
        if (scratch_ == edition.actor) return;
        const Point move = scratch_.body.at - edition.actor.body.at;
        edition.delta = {};
        put_delta(edition.delta, ledger_.lexicon, state_.now, edition.actor, edition.drift, scratch_);
        edition.drift = move;
        edition.round = ledger_.round;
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

    Watch begin_watching(ActorId actor, Update& update) {
        Watch watch{actor, audience_for(actor)};
        std::shared_ptr<Edition>& edition = ledger_.editions[edition_key(actor, watch.audience)];
        if (!edition) {
            const world::Found found = state_.find(actor);
            edition = std::make_shared<Edition>(Edition{.level = found.level->record.name});
            copy_out(found, edition->actor);
            withhold(edition->actor, watch.audience, state_.game);
        }
        update.appeared.push_back({edition->actor, edition->level, edition->drift});
        watch.edition = edition;
        return watch;
    }

    void listen_to(ActorId actor) {
        auto each = std::ranges::lower_bound(tidings_of_, std::pair(actor, std::size_t{0}));
        for (; each != tidings_of_.end() && each->first == actor; ++each) heard_.push_back(each->second);
    }

    void add_view(Link& link, Update& update) {
        const std::vector<ActorId>& wanted = interest_.of(link, character_);
        base::Writer deltas;
        std::size_t unchanged = 0;
        auto next = wanted.begin();
        const auto appear_before = [&](const Watch* limit) {
            for (; next != wanted.end() && (limit == nullptr || *next < limit->actor); ++next) {
                view_.push_back(begin_watching(*next, update));
                listen_to(*next);
            }
        };
        for (Watch& watch : link.view) {
            appear_before(&watch);
            listen_to(watch.actor);
            const Edition& edition = *watch.edition;
            if (next == wanted.end() || *next != watch.actor || edition.withdrawn ||
                watch.audience != audience_for(watch.actor)) {
                update.vanished.push_back(watch.actor);
                stop_watching(ledger_, watch);
                continue;
            }
            if (edition.round == ledger_.round) {
                deltas.varint(std::exchange(unchanged, 0));
                deltas.raw(edition.delta.bytes());
                ++ledger_.census.updates;
            } else {
                ++unchanged;
            }
            view_.push_back(std::move(watch));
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
        for (const ActorId actor : lease.actors) listen_to(actor);
        for (const ActorId actor : std::exchange(link.given_up, {})) listen_to(actor);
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
    std::vector<std::pair<ActorId, std::size_t>> tidings_of_;
    record::Actor scratch_;
    std::vector<Watch> view_;

    // Of the peer in hand.
    ActorId character_;
    bool trusted_ = false;
    std::vector<std::size_t> heard_;
};

}  // namespace

void publish(Ledger& ledger, std::span<const sim::Touch> touched) {
    Publisher publisher(ledger);
    for (const sim::Touch& touch : touched) {
        for (const Seen audience : {Seen::everyone, Seen::controller}) publisher.revise(touch.actor, audience);
    }
    for (auto& [id, link] : ledger.links) {
        if (link.phase == Link::Phase::joined) publisher.update(link);
    }
    ledger.tidings.clear();
    ledger.border.log.clear();
}

void close_view(Ledger& ledger, Link& link) {
    for (Watch& watch : link.view) stop_watching(ledger, watch);
    link.view.clear();
}

}  // namespace mobwright::net
