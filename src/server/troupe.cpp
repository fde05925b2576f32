#include "server/troupe.hpp"

#include <algorithm>
#include <deque>

#include "base/error.hpp"
#include "base/text.hpp"
#include "net/pace.hpp"
#include "server/habits.hpp"
#include "server/metronome.hpp"
#include "world/state.hpp"

namespace mobwright::server {
namespace {

constexpr double seconds_to_join = 30;
constexpr double seconds_to_be_granted = 5;
constexpr double seconds_to_arrive = 2;
constexpr double seconds_between_looks = 0.02;

struct Member {
    Member(Loop& loop, const TroupeOptions& options, std::size_t position, const PeerOptions& peer)
        : client(loop, options.destination, options.tokens[position], peer), habits(options.seed + position) {}

    Client client;
    Habits habits;
    std::uint64_t arrived = 0;
};

class Troupe {
public:
    explicit Troupe(const TroupeOptions& options) : options_(options) { loop_.catch_signals(); }

    Result<Performance> run() {
        if (const Result<> joined = join_first(); !joined) return joined.error();
        // The others need not be sent the game again.
        const Content content = lead().world()->content();
        while (members_.size() < options_.tokens.size())
            members_.emplace_back(loop_, options_, members_.size(), PeerOptions{content});
        Metronome metronome;
        const Clock::time_point start = Clock::now();
        while (!loop_.signalled() && !over_ && (!options_.seconds || seconds_since(start) < *options_.seconds)) {
            loop_.run_until(metronome.next(content.info().tick_seconds));
            if (const Result<> done = tick(); !done) return done.error();
        }
        return finish();
    }

private:
    Peer& lead() { return members_.front().client.peer; }
    Tick ticks_in(double seconds) { return net::ticks_in(world::state_of(*lead().world()).game, seconds); }

    Result<> join_first() {
        Client& client = members_.emplace_back(loop_, options_, 0, PeerOptions{}).client;
        for (const Clock::time_point start = Clock::now(); client.peer.world() == nullptr;) {
            loop_.run_until(Clock::now() + duration_of(seconds_between_looks));
            if (Result<> stepped = client.step(); !stepped) return stepped;
            if (client.outage()) return *client.outage();
            if (loop_.signalled() || seconds_since(start) > seconds_to_join)
                return base::error("timeout", "the server did not let the bot join",
                                   "check that it is a Mobwright server");
        }
        return {};
    }

    Result<> tick() {
        ++result_.ticks;
        for (Member& member : members_) {
            if (Result<> stepped = member.client.step(); !stepped) return stepped;
            World* world = member.client.peer.world();
            if (world == nullptr) continue;
            for (const Event& event : world->events()) {
                ++result_.events;
                if (event.actor == result_.actor && shows_a_gesture(event)) ++member.arrived;
            }
            if (!options_.part) member.habits.play(member.client.peer);
        }
        Result<> played = options_.part ? play_part(*options_.part) : Result<>{};
        for (Member& member : members_) member.client.flush();
        return played;
    }

    /// One that it owns, and that every watcher has a copy of.
    Result<> cast(const Part& part) {
        const std::string& tag = options_.player_tag.empty() ? part.kind : options_.player_tag;
        World& world = *lead().world();
        for (const ActorId actor : world.actors(tag)) {
            const auto has_it = [&](Member& each) {
                return each.client.peer.world() != nullptr && each.client.peer.world()->position(actor);
            };
            if (!lead().owns(actor) || !std::ranges::all_of(members_, has_it)) continue;
            result_.actor = actor;
            result_.kind = world.describe(actor)->kind;
            start_ = *world.position(actor);
            began_ = result_.ticks;
            return {};
        }
        if (result_.ticks < ticks_in(seconds_to_be_granted)) return {};
        return base::error("no_actor",
                           base::join({"the bot owns no ", base::quoted(tag), " that all its watchers can see"}),
                           "serve with --coop, and have one near the start; for a kind that is drawn from a list, give "
                           "its tag with --tag");
    }

    Result<> play_part(const Part& part) {
        if (Result<> found = result_.actor ? Result<>{} : cast(part); !found || !result_.actor) return found;
        const Tick tick = result_.ticks - began_;
        for (; next_ < part.gestures.size() && part.gestures[next_].tick <= tick; ++next_) {
            if (!lead().owns(result_.actor))
                return base::error("not_owner", "the bot lost its actor in mid-part",
                                   "keep other players further from it, and give the watchers viewers' tokens");
            server::perform(*lead().world(), result_.actor, start_, part.gestures[next_]);
            if (part.gestures[next_].sort != Gesture::Sort::walk) ++result_.gestures;
        }
        over_ = !options_.seconds && tick >= part.length + ticks_in(seconds_to_arrive);
        return {};
    }

    Result<Performance> finish() {
        result_.arrived = members_.back().arrived;
        for (Member& member : members_) {
            result_.joined += member.client.peer.world() != nullptr ? 1U : 0U;
            result_.calls += member.habits.calls;
            result_.bytes += member.client.bytes_in;
            result_.reconnections += std::max<std::uint64_t>(member.client.connections, 1) - 1;
            if (&member != &members_.front()) result_.arrived = std::min(result_.arrived, member.arrived);
        }
        members_.clear();
        loop_.run_until(Clock::now() + duration_of(seconds_between_looks));
        if (result_.joined < options_.tokens.size()) {
            return base::error(
                "timeout", base::join({"only ", std::to_string(result_.joined), " of the bots had joined by the end"}),
                "give them longer, and check the server's limit on connections");
        }
        if (options_.part && (result_.gestures == 0 || result_.arrived == 0)) {
            return base::error("nothing_arrived",
                               base::join({"the bot played ", std::to_string(result_.gestures),
                                           " actions, and a watcher's copy received none"}),
                               "check that its actor can do them, and stays in view");
        }
        return result_;
    }

    const TroupeOptions& options_;
    Loop loop_;
    std::deque<Member> members_;
    Performance result_;
    Point start_;
    Tick began_ = 0;
    std::size_t next_ = 0;
    bool over_ = false;
};

}  // namespace

Result<Performance> perform(const TroupeOptions& options) { return Troupe(options).run(); }

}  // namespace mobwright::server
