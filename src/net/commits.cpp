#include "net/commits.hpp"

#include <algorithm>
#include <utility>

#include "net/delta.hpp"
#include "net/news.hpp"
#include "net/owners.hpp"
#include "net/records.hpp"

namespace mobwright::net {
namespace {

/// Reads a commit, and finds whatever no honest owner could have sent, before anything changes.
class Inspection {
public:
    Inspection(Ledger& ledger, Link& link, Tick made_at)
        : ledger_(ledger), state_(ledger.state()), lease_(link.lease), made_at_(made_at) {}

    std::string_view fault_of(const Commit& commit) {
        std::string_view fault;
        const auto all = [&](const auto& list, auto fault_of_one) {
            for (auto each = list.begin(); fault.empty() && each != list.end(); ++each) fault = fault_of_one(*each);
        };
        all(commit.changed, [&](const Revision& revision) { return read(revision); });
        all(commit.released, [&](ActorId actor) { return owns(actor) || named_.contains(actor) ? "" : not_its_own; });
        const std::set<ActorId> released(commit.released.begin(), commit.released.end());
        const auto leaves = [&](ActorId actor) { return !released.contains(actor) && named_.insert(actor).second; };
        all(commit.ended, [&](ActorId actor) { return owns(actor) && leaves(actor) ? "" : not_its_own; });
        all(commit.travellers, [&](const Entry& traveller) -> std::string_view {
            if (!traveller.level || !state_.levels[traveller.level.index]) return "a traveller has nowhere to go";
            if (traveller.actor.core.status == Status::dead) return "a traveller is dead";
            return leaves(traveller.actor.core.ref.id()) ? fault_in_record(traveller.actor) : not_its_own;
        });
        all(commit.letters, [&](const Mail& letter) {
            return letter.call.empty() && could_be_sent(letter, state_) ? "" : "no rule could have sent a command";
        });
        all(commit.events, [&](const News& news) {
            // Whoever asks a holder for its items is refused where the holder is.
            const bool its_to_tell = static_cast<EventType>(news.type) == EventType::refused || is_its(news.actor.id());
            return could_be_news(news, made_at_) && its_to_tell ? "" : "an event is not its own to report";
        });
        all(commit.made, [](const record::Stack& stack) { return stack.item ? "" : "an item has no name"; });
        return fault;
    }

    std::vector<Entry> records;

private:
    static constexpr const char* not_its_own = "it names an actor that it does not own, or one twice";

    [[nodiscard]] bool owns(ActorId actor) const { return lease_.actors.contains(actor); }

    /// The issuer under which the peer has just made the actor, if it has.
    [[nodiscard]] const Issuer* maker_of(ActorId actor) const {
        const auto issuer = std::ranges::find(lease_.issuers, base::issuer_of(actor), &Issuer::number);
        const bool fresh = issuer != lease_.issuers.end() && base::serial_of(actor) > issuer->serial;
        return fresh && !state_.find(actor) ? &*issuer : nullptr;
    }

    [[nodiscard]] bool is_its(ActorId actor) const { return owns(actor) || maker_of(actor) != nullptr; }

    [[nodiscard]] sim::Level& level_of(ActorId actor) const {
        return owns(actor) ? *state_.find(actor).level : *state_.levels[maker_of(actor)->level.index];
    }

    std::string_view read(const Revision& revision) {
        if (!is_its(revision.actor) || !named_.insert(revision.actor).second) return not_its_own;
        Entry& entry = records.emplace_back(Entry{.level = level_of(revision.actor).record.name});
        if (owns(revision.actor)) copy_out(state_.find(revision.actor), entry.actor);
        base::Reader in(revision.delta);
        get_delta(in, ledger_.lexicon, made_at_, entry.actor, {});
        if (!in.finished() || entry.actor.core.ref.id() != revision.actor) return "a record cannot be read";
        return fault_in_record(entry.actor);
    }

    std::string_view fault_in_record(const record::Actor& actor) {
        const ActorId id = actor.core.ref.id();
        if (!is_its(id)) return not_its_own;
        sim::Level& level = level_of(id);
        if (owns(id) && state_.find(id).core().kind != actor.core.kind) return "an actor has changed its kind";
        // A peer cannot count a level's actors, so it may pass their limit, but not without end.
        if (!owns(id) && level.actors.size() + ++born_ > 2 * state_.game.settings.most_actors)
            return "it has made too many actors";
        if (actor.detail.fixing || (actor.detail.corpse_of && !is_its(actor.detail.corpse_of.id())))
            return "an actor is part of the map, or another's corpse";
        return fault_in(state_, actor, level);
    }

    Ledger& ledger_;
    const world::State& state_;
    const Lease& lease_;
    Tick made_at_;
    std::set<ActorId> named_;
    std::size_t born_ = 0;
};

void note_id(Lease& lease, ActorId actor) {
    const auto issuer = std::ranges::find(lease.issuers, base::issuer_of(actor), &Issuer::number);
    if (issuer != lease.issuers.end()) issuer->serial = std::max(issuer->serial, base::serial_of(actor));
}

void take_events(Ledger& ledger, Link& link, const Commit& commit, Tick made_at) {
    world::State& state = ledger.state();
    for (const News& news : commit.events) {
        report(state, news, made_at);
        note_id(link.lease, news.actor.id());
        const auto type = static_cast<EventType>(news.type);
        if (type != EventType::died && type != EventType::fault) continue;
        const world::Found actor = state.find(news.actor.id());
        record::Level& level = (actor ? *actor.level : *state.levels[link.lease.issuers.front().level.index]).record;
        ++(type == EventType::died ? level.deaths : level.faults);
    }
}

void take_records(Ledger& ledger, Link& link, const Commit& commit, std::span<const Entry> records, Placing& placing) {
    world::State& state = ledger.state();
    std::set<ActorId> released(commit.released.begin(), commit.released.end());
    for (const Entry& entry : records) {
        const ActorId id = entry.actor.core.ref.id();
        placing.put(*state.levels[entry.level.index], entry.actor, true);
        if (!link.lease.actors.contains(id)) add_deed(ledger, link, id);
        note_id(link.lease, id);
    }
    for (const ActorId actor : released) {
        placing.set_copy(actor, false);
        end_deed(ledger, link, actor);
    }
    for (const ActorId actor : commit.ended) {
        placing.remove(actor);
        end_deed(ledger, link, actor);
    }
    for (const Entry& entry : commit.travellers) {
        const ActorId id = entry.actor.core.ref.id();
        sim::Traveller& traveller = state.worker.travellers.emplace_back();
        traveller = {entry.actor, {entry.level, entry.point}};
        const world::Found was = state.find(id);
        traveller.actor.detail.key = was ? was.level->actors.extra(was.slot).detail.key : 0;
        placing.remove(id);
        end_deed(ledger, link, id);
        note_id(link.lease, id);
    }
}

}  // namespace

Result<> accept(Ledger& ledger, Link& link, const Commit& commit, Tick made_at) {
    Inspection inspection(ledger, link, made_at);
    if (const std::string_view fault = inspection.fault_of(commit); !fault.empty()) return malformed(fault);
    world::State& state = ledger.state();
    for (std::deque<Mail>& inbox = link.lease.inbox; !inbox.empty() && inbox.front().number <= commit.read;) {
        mint_cargo(state, inbox.front());
        inbox.pop_front();
        link.lease.unread_since = state.now;
    }
    for (const record::Stack& stack : commit.made) state.worker.mint(stack.item, stack.count);
    take_events(ledger, link, commit, made_at);
    Placing placing(state);
    take_records(ledger, link, commit, inspection.records, placing);
    for (const Mail& letter : commit.letters) state.worker.letters.push_back(letter_of(letter));
    placing.finish();
    reroute(ledger, link);
    collect(ledger, link.id, commit.events.size());
    ++ledger.census.commits;
    return {};
}

}  // namespace mobwright::net
