// A server's update, into a peer's world.
#include <algorithm>
#include <utility>

#include "net/delta.hpp"
#include "net/news.hpp"
#include "net/outpost.hpp"
#include "net/records.hpp"

namespace mobwright::net {
namespace {

class Updating {
public:
    Updating(Outpost& outpost, Tick tick, const Update& update)
        : outpost_(outpost),
          stream_(outpost.stream),
          state_(outpost.state()),
          tick_(tick),
          update_(update),
          placing_(state_) {}

    std::string_view run() {
        if (update_.epoch != 0) begin_epoch();
        take_head();
        take_events();
        take_departures();
        take_deltas();
        for (const Entry& entry : update_.appeared) {
            const ActorId id = entry.actor.core.ref.id();
            if (stream_.holding.committed.contains(id)) fail("it sends a copy of what the peer owns");
            if (put(entry.actor, entry.level, true)) stream_.copies[id] = {entry.actor, entry.level, entry.point};
        }
        take_lease();
        placing_.finish();
        return fault_;
    }

private:
    void fail(std::string_view fault) {
        if (fault_.empty()) fault_ = fault;
    }

    /// Whatever it did and had not committed never happened.
    void begin_epoch() {
        state_.for_each_level([&](const sim::Level& level) {
            for (const sim::SlotOfId& each : level.actors.by_id()) {
                if (!stream_.copies.contains({each.id})) leaving_.insert({each.id});
            }
        });
        stream_.holding = {.epoch = update_.epoch};
        stream_.released.clear();
        world::Border& border = outpost_.border;
        border.letters.clear();
        border.travellers.clear();
        border.log.clear();
        std::ranges::fill(state_.worker.minted, 0);
    }

    void take_head() {
        if (update_.character) outpost_.border.character = update_.character;
        if (update_.level && open(update_.level) != nullptr) outpost_.level = update_.level;
        if (update_.acknowledged > outpost_.acknowledged + outpost_.requests.size())
            return fail("it acknowledges what was never sent");
        for (; outpost_.acknowledged < update_.acknowledged; ++outpost_.acknowledged) {
            outpost_.requests.pop_front();
            stream_.requests_sent -= stream_.requests_sent > 0 ? 1 : 0;
        }
    }

    void take_events() {
        for (const News& news : update_.events)
            could_be_news(news, tick_) ? report(state_, news, tick_) : fail("an event cannot have happened");
        // They are not this peer's to commit.
        state_.reading.skip_fresh();
    }

    void take_departures() {
        for (const ActorId actor : update_.vanished) {
            if (stream_.copies.erase(actor) == 0) fail("an actor vanishes that was not in view");
            leaving_.insert(actor);
        }
        std::erase_if(stream_.released, [&](const auto& each) {
            return each.second <= update_.turns && leaving_.insert(each.first).first != leaving_.end();
        });
        // One that comes back in the same update is replaced, and so keeps its key.
        for (const std::vector<Entry>* coming : {&update_.appeared, &update_.granted}) {
            for (const Entry& entry : *coming) leaving_.erase(entry.actor.core.ref.id());
        }
        for (const ActorId actor : leaving_) placing_.remove(actor);
    }

    void take_deltas() {
        base::Reader in(update_.deltas);
        for (auto next = stream_.copies.begin(); !in.rest().empty(); ++next) {
            for (std::uint64_t skip = in.varint(); skip > 0 && next != stream_.copies.end(); --skip) ++next;
            if (next == stream_.copies.end()) return fail("a delta is for nobody");
            Copy& copy = next->second;
            const Point was_at = copy.actor.body.at;
            get_delta(in, *outpost_.lexicon, tick_, copy.actor, copy.drift);
            copy.drift = copy.actor.body.at - was_at;
            if (in.failed() || copy.actor.core.ref.id() != next->first) return fail("a delta cannot be read");
            put(copy.actor, copy.level, true);
        }
    }

    void take_lease() {
        Holding& holding = stream_.holding;
        for (const Issuer& issuer : update_.issuers) {
            sim::Level* level = open(issuer.level);
            if (level == nullptr || issuer.number == 0 || issuer.number > base::last_issuer || is_in_use(issuer.number))
                return fail("it has no issuer to give");
            state_.change_issuer(*level, issuer.number);
            state_.tuning.seed = update_.seed;
        }
        for (const Entry& entry : update_.granted) {
            const sim::Level* level = open(entry.level);
            const ActorId id = entry.actor.core.ref.id();
            if (level == nullptr || level->record.issuer == 0 || stream_.copies.contains(id))
                return fail("a grant has no issuer, or is of a copy");
            if (put(entry.actor, entry.level, false)) holding.committed[id] = entry.actor;
        }
        for (const ActorId actor : update_.recalled) {
            if (holding.committed.contains(actor)) holding.recalled.insert(actor);
        }
        for (const Mail& mail : update_.mail) {
            if (!could_be_sent(mail, state_)) return fail("nobody could have sent a command");
            // The server has sent on whatever was for an actor that this peer gave up.
            if (holding.committed.contains(mail.receiver())) holding.unread.push_back(mail);
        }
    }

    [[nodiscard]] bool is_in_use(std::uint32_t issuer) const {
        return std::ranges::any_of(state_.foreigners,
                                   [&](const auto& each) { return base::issuer_of({each.first}) == issuer; }) ||
               (issuer < state_.issuers.size() && state_.issuers[issuer]);
    }

    /// Until it is granted anything there, a level has no issuer.
    sim::Level* open(LevelId name) {
        if (!name || !state_.tuning.open_levels[name.index]) return nullptr;
        return state_.levels[name.index] ? state_.levels[name.index].get() : &state_.open(record::Level{.name = name});
    }

    bool put(const record::Actor& actor, LevelId where, bool as_copy) {
        sim::Level* level = open(where);
        if (level == nullptr) fail("an actor is in no level");
        if (level != nullptr) fail(fault_in(state_, actor, *level));
        const ActorId id = actor.core.ref.id();
        if (level != nullptr && base::issuer_of(id) == level->record.issuer &&
            base::serial_of(id) > level->record.serial)
            fail("an actor has an id that this peer has yet to give");
        if (!fault_.empty()) return false;
        placing_.put(*level, actor, as_copy);
        stream_.released.erase(id);
        return true;
    }

    Outpost& outpost_;
    Stream& stream_;
    world::State& state_;
    Tick tick_;
    const Update& update_;
    Placing placing_;
    std::set<ActorId> leaving_;
    std::string_view fault_;
};

}  // namespace

Result<> apply(Outpost& outpost, Tick tick, const Update& update) {
    outpost.stream.heard = outpost.last_heard = tick;
    const std::string_view fault = Updating(outpost, tick, update).run();
    if (!fault.empty()) return malformed(fault);
    read_mail(outpost);
    return {};
}

void read_mail(Outpost& outpost) {
    Holding& holding = outpost.stream.holding;
    // Mail for an actor that has just ended or left must stay unread, for the server to send on.
    while (!holding.unread.empty() && outpost.state().find(holding.unread.front().receiver())) {
        const Mail mail = std::move(holding.unread.front());
        holding.unread.pop_front();
        holding.read = mail.number;
        deliver(outpost.state(), mail);
    }
}

}  // namespace mobwright::net
