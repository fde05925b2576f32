#include <algorithm>
#include <set>
#include <utility>

#include "net/census.hpp"
#include "net/ledger.hpp"
#include "net/pace.hpp"
#include "testkit/network/network.hpp"
#include "testkit/soak/venue.hpp"

namespace mobwright::testkit::soak {
namespace {

/// docs/testing.md says what each means.
constexpr auto shared_situations = std::to_array<std::string_view>(
    {"hand_over", "hand_over_under_ticking_effect", "hand_over_in_mid_cast", "hand_over_while_down",
     "hand_over_with_unread_inbox", "lease_lapsed", "disconnection_with_calls_unacknowledged",
     "server_crash_with_unread_inbox", "body_lay_while_its_actor_moved"});

/// It begins the numbered words by which players show that no request is carried out twice.
constexpr std::string_view roll_call = "#";

class Shared final : public Venue {
public:
    Shared(const Opening& opening, SharedTally* tally)
        : game_(content::game_of(opening.content)),
          dice_(~opening.seed),
          network_(open(opening, true), {.coop = !dice_.one_in(4), .linger_seconds = 2}, opening.seed),
          tally_(tally) {
        const KindId kind = game_.settings.bot && dice_.one_in(2) ? game_.settings.bot : game_.settings.player;
        for (std::uint32_t seat = 0; seat < opening.options->peers; ++seat) {
            const LevelId level = dice_.one_in(4) ? dice_.pick(opening.levels) : opening.levels.front();
            network_.add_seat({.player = kind ? "player " + std::to_string(seat + 1) : "",
                               .kind = std::string(game_.names(kind)),
                               .level = std::string(game_.names(level))});
        }
        network_.on_hand_over = [this](ActorId actor, bool unread) { see_hand_over(actor, unread); };
        network_.flush();
        const Tick moment = net::ticks_in(game_, 0.2);
        network_.quality = {dice_.between(0, moment), dice_.between(0, moment), base::micro(dice_.between(0, 100'000))};
    }

    [[nodiscard]] const World& world() const override { return network_.server().world(); }

    Result<> perform(const Action& action) override {
        const auto seat = static_cast<std::size_t>(action.seat) % network_.seats.size();
        const Tick ticks = base::round_whole(action.amount);
        Result<> answer;
        switch (action.verb) {
            case Verb::load: crash_server(); break;
            case Verb::hand_over: answer = network_.hand_over(action.actor, seat); break;
            case Verb::take_back: answer = network_.hand_over(action.actor, Network::no_seat); break;
            case Verb::stall: network_.stall(seat, ticks); break;
            case Verb::crash: network_.crash(seat, ticks); break;
            case Verb::trip: network_.seats[seat].host.trip(network_.seats[seat].peer, action.actor, ticks); break;
            case Verb::settle: network_.settle(); break;
            case Verb::disconnect:
                count("disconnection_with_calls_unacknowledged", network_.seats[seat].peer.unacknowledged() > 0);
                network_.disconnect(seat, ticks);
                break;
            default: answer = call(caller_of(action), action); break;
        }
        network_.flush();
        return answer;
    }

    void step() override {
        Seat& speaker = network_.seats[static_cast<std::size_t>(dice_.below(network_.seats.size()))];
        if (World* theirs = speaker.peer.world())
            static_cast<void>(theirs->say(speaker.peer.character(), std::string(roll_call) + std::to_string(++calls_)));
        const std::uint64_t lapses = net::census_of(network_.server()).lapses;
        network_.step();
        count("lease_lapsed", net::census_of(network_.server()).lapses > lapses);
        count("body_lay_while_its_actor_moved",
              std::ranges::any_of(network_.seats, [](const Seat& seat) { return seat.host.lies_apart(); }));
    }

    std::span<const Event> events() override {
        const std::vector<Event>& history = network_.history.events;
        const std::span<const Event> fresh = std::span(history).subspan(std::exchange(read_, history.size()));
        if (!violation) violation = network_.violation;
        for (const Event& event : fresh) {
            if (event.type == EventType::said && event.text.starts_with(roll_call) && !heard_.insert(event.text).second)
                violated("carried_out_twice", "one request was carried out twice");
        }
        for (Seat& seat : network_.seats) seat.host.log.clear();
        return fresh;
    }

private:
    /// A call is made in the game that runs its actor, or else by its player, or else at the server.
    World& caller_of(const Action& action) {
        if (const std::size_t seat = network_.runner_of(action.actor); seat != Network::no_seat && action.seat % 2 == 0)
            return *network_.seats[seat].peer.world();
        for (Seat& seat : network_.seats) {
            if (action.actor && seat.peer.character() == action.actor && action.verb <= Verb::drop)
                return *seat.peer.world();
        }
        return network_.server().world();
    }

    void crash_server() {
        count("server_crash_with_unread_inbox",
              std::ranges::any_of(Internals::held(network_.server()).links,
                                  [](const auto& link) { return !link.second.lease.inbox.empty(); }));
        network_.crash_server();
    }

    void see_hand_over(ActorId actor, bool unread) {
        const world::Found found = world::state_of(world()).find(actor);
        if (!found || found.core().status == Status::dead || found.core().status == Status::inert) return;
        bool ticking = false;
        for (const record::Effect& effect : found.level->actors.effects(found.slot))
            ticking = ticking || effect.due.runs();
        count("hand_over", true);
        count("hand_over_under_ticking_effect", ticking);
        count("hand_over_in_mid_cast", bool(found.level->actors.extra(found.slot).detail.cast.what));
        count("hand_over_while_down", found.core().status == Status::down);
        count("hand_over_with_unread_inbox", unread);
    }

    void count(std::string_view situation, bool reached) {
        if (reached && tally_ != nullptr) ++tally_->at(situation);
    }

    const content::Game& game_;
    Dice dice_;
    Network network_;
    SharedTally* tally_;
    std::size_t read_ = 0;
    std::uint64_t calls_ = 0;
    std::set<std::string_view> heard_;
};

}  // namespace

std::unique_ptr<Venue> shared(const Opening& opening, SharedTally* tally) {
    return std::make_unique<Shared>(opening, tally);
}

SharedTally blank_shared_tally() {
    SharedTally tally;
    for (const std::string_view name : shared_situations) tally[name] = 0;
    return tally;
}

}  // namespace mobwright::testkit::soak
