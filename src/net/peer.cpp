// A peer's calls, its joining and its clock.
#include <algorithm>
#include <utility>

#include "base/events.hpp"
#include "net/outpost.hpp"
#include "net/pace.hpp"
#include "net/records.hpp"
#include "world/values.hpp"

namespace mobwright {
namespace net {
namespace {

/// How far its clock may run ahead of the last update.
constexpr double seconds_of_lead = 0.5;

/// Updates that come in a bunch are spread over the next steps, up to this many. Any that has been spare for a while
/// is only delay.
constexpr std::size_t most_spare_updates = 2;
constexpr double seconds_to_shed_one = 2;

constexpr std::size_t most_unacknowledged = 200;

/// Of its allowance of requests, it spends this much at once. A server allows more, for those that are held up on the
/// way.
constexpr Tick seconds_at_once = 2;

Hello hello_of(const Outpost& outpost) {
    Hello hello{.rules = world::rules_version, .takes_pack = !outpost.options.content, .session = outpost.session};
    for (unsigned type = 0; type < event_type_count; ++type) {
        if (outpost.options.events.has(static_cast<EventType>(type))) hello.events |= std::uint64_t{1} << type;
    }
    if (!outpost.content) return hello;
    hello.game = outpost.content->info().name;
    hello.fingerprint = outpost.content->fingerprint();
    hello.lexicon = outpost.lexicon->hash();
    return hello;
}

Result<> begin_world(Outpost& outpost, const Welcome& welcome, Tick tick) {
    const content::Game& game = content::game_of(*outpost.content);
    const record::World own{.difficulty = game[game.symbols.find(welcome.difficulty)].difficulty,
                            .partial = true,
                            .hosted = welcome.hosted};
    if (!own.difficulty) return malformed("the game has no such difficulty");
    auto state =
        std::make_unique<Internals::Held<World>>(*outpost.content, own, tick, LoadOptions{outpost.options.events});
    for (std::size_t level = 0; level < game.levels.size(); ++level)
        state->tuning.open_levels[level] = !content::has(welcome.closed, game.names(LevelId::at(level)));
    outpost.figures.clear(outpost.border);
    outpost.border = {};
    outpost.border.partial = true;
    world::open_border(*state, outpost.border);
    outpost.world = Internals::wrap<World>(std::move(state));
    outpost.level = {};
    outpost.requests.clear();
    return {};
}

Result<> take_welcome(Outpost& outpost, const Welcome& welcome, Tick tick) {
    // A server that has gone back to an earlier state may know the session's number, and not all that was done in it.
    const bool resumed = outpost.world && welcome.session != 0 && welcome.session == outpost.session &&
                         tick >= outpost.last_heard && welcome.acknowledged >= outpost.acknowledged &&
                         welcome.acknowledged <= outpost.acknowledged + outpost.requests.size();
    if (!welcome.pack.empty() && !outpost.options.content) {
        const Result<Content> sent = read_pack(welcome.pack);
        if (!sent) return sent.error();
        outpost.content = *sent;
        outpost.lexicon.emplace(content::game_of(*sent));
    }
    if (!outpost.content || outpost.lexicon->hash() != welcome.lexicon) {
        return base::error("other_content", "this release does not read the server's game as the server does",
                           "use the same release of Mobwright at both ends");
    }
    const bool same_game = resumed && &outpost.state().game == &content::game_of(*outpost.content);
    if (const Result<> begun = same_game ? Result<>{} : begin_world(outpost, welcome, tick); !begun) return begun;
    if (!same_game) outpost.acknowledged = welcome.acknowledged;
    outpost.session = welcome.session;
    outpost.stream.requests_a_second = welcome.requests_a_second;
    outpost.stream.welcomed = true;
    return {};
}

Result<> take_in(Outpost& outpost, Tick tick, const Update& update) {
    Result<> applied = apply(outpost, tick, update);
    outpost.figures.survey(outpost.state());
    return applied;
}

Result<> take_frame(Outpost& outpost, const Frame& frame) {
    Stream& stream = outpost.stream;
    constexpr std::size_t longest_list = 1'000'000;
    if (frame.topic == Topic::farewell) {
        const Result<Farewell> farewell = get<Farewell>(frame, Lexicon(), 0);
        if (farewell && (farewell->code.empty() || farewell->message.empty()))
            return malformed("a refusal has no reason");
        return farewell ? base::error(farewell->code, farewell->message, farewell->hint) : farewell.error();
    }
    if (!stream.welcomed) {
        const Result<Welcome> welcome = get<Welcome>(frame, Lexicon(), longest_list);
        return welcome ? take_welcome(outpost, *welcome, frame.tick) : welcome.error();
    }
    Result<Update> update = get<Update>(frame, *outpost.lexicon, longest_list);
    if (!update) return update.error();
    if (!stream.heard && update->epoch == 0) return malformed("the first update has no epoch");
    // Only an update of a later tick has to wait for its step.
    if (stream.waiting.empty() && frame.tick <= stream.heard.value_or(frame.tick))
        return take_in(outpost, frame.tick, *update);
    stream.waiting.push_back({frame.tick, std::move(*update)});
    return {};
}

/// The tick up to which this step takes in the updates that wait.
Tick tick_to_reach(Outpost& outpost) {
    Stream& stream = outpost.stream;
    if (stream.waiting.empty()) {
        stream.steps_with_spare = 0;
        return *stream.heard;
    }
    const Tick newest = stream.waiting.back().tick;
    Tick reach = std::max(stream.waiting.front().tick, newest - Tick{most_spare_updates});
    stream.steps_with_spare = reach < newest ? stream.steps_with_spare + 1 : 0;
    if (stream.steps_with_spare > ticks_in(outpost.state().game, seconds_to_shed_one)) {
        stream.steps_with_spare = 0;
        ++reach;
    }
    return reach;
}

Result<> take_step(Outpost& outpost) {
    Stream& stream = outpost.stream;
    world::State& state = outpost.state();
    if (!stream.heard || stream.failure) {
        // Its lease is over, so nothing that its actors did would count.
        world::step(state, 0);
        return {};
    }
    const Tick reach = tick_to_reach(outpost);
    const Tick lead = std::max<Tick>(ticks_in(state.game, seconds_of_lead), 2);
    const bool lapsed = std::ranges::any_of(stream.waiting, [](const Waiting& each) { return each.update.epoch != 0; });
    // After a long stall its lease has ended, and the time is passed over once its actors have gone.
    const Tick due = lapsed ? 0 : std::min(std::clamp(state.now + 1, reach, reach + lead) - state.now, 100 * lead);
    world::step(state, due);
    for (; !stream.waiting.empty() && (lapsed || stream.waiting.front().tick <= reach); stream.waiting.pop_front()) {
        const Waiting& next = stream.waiting.front();
        if (const Result<> taken = take_in(outpost, next.tick, next.update); !taken) return taken;
    }
    if (stream.holding.committed.empty() && state.now < *stream.heard) world::advance(state, *stream.heard - state.now);
    return {};
}

Turn turn_of(Outpost& outpost) {
    Stream& stream = outpost.stream;
    std::vector<world::Input>& calls = outpost.border.inputs;
    const auto room =
        static_cast<std::ptrdiff_t>(std::min(calls.size(), most_unacknowledged - outpost.requests.size()));
    outpost.requests.insert(outpost.requests.end(), calls.begin(), calls.begin() + room);
    calls.erase(calls.begin(), calls.begin() + room);
    Turn turn{.epoch = stream.holding.epoch, .heard = {*stream.heard}, .commit = commit(outpost, stream.turns + 1)};
    turn.first_request = outpost.acknowledged + stream.requests_sent + 1;
    const Tick second = std::min<Tick>(ticks_in(outpost.state().game, 1), 100'000);
    while (stream.requests_sent < outpost.requests.size() &&
           stream.spent < stream.requests_a_second * second * seconds_at_once) {
        const world::Input& request = turn.requests.emplace_back(outpost.requests[stream.requests_sent++]);
        stream.spent += weight_of(request, stream.requests_a_second) * second;
    }
    if (turn.requests.empty()) turn.first_request = 0;
    return turn;
}

Error not_joined() {
    return base::error("not_joined", "this peer has no world yet", "wait until the server has answered");
}

}  // namespace
}  // namespace net

Peer::Peer(const PeerOptions& options) : held_(std::make_unique<Held>(options)) {}
Peer::Peer(Peer&&) noexcept = default;
Peer& Peer::operator=(Peer&&) noexcept = default;
Peer::~Peer() = default;

void Peer::reconnect() {
    held_->stream = {};
    if (!held_->world) return;
    // Its lease has ended, so from now on a call on its character is a request, which will not be lost.
    net::Placing placing(held_->state());
    for (const ActorId actor : held_->world->actors()) {
        if (owns(actor)) placing.set_copy(actor, true);
    }
    placing.finish();
    held_->figures.survey(held_->state());
}

Result<> Peer::receive(std::span<const std::byte> bytes) {
    net::Stream& stream = held_->stream;
    if (!stream.failure) stream.inlet.add(bytes);
    while (!stream.failure) {
        const Result<std::optional<net::Frame>> frame = stream.inlet.next();
        if (frame && !*frame) return {};
        if (const Result<> taken = frame ? net::take_frame(*held_, **frame) : frame.error(); !taken)
            stream.failure = taken.error();
    }
    return *stream.failure;
}

Result<> Peer::step() {
    Held& outpost = *held_;
    outpost.stream.spent = std::max<std::int64_t>(0, outpost.stream.spent - outpost.stream.requests_a_second);
    if (outpost.world) {
        if (const Result<> taken = net::take_step(outpost); !taken) outpost.stream.failure = taken.error();
        outpost.figures.survey(outpost.state());
        outpost.figures.advance(outpost.state());
    }
    return outpost.stream.failure ? *outpost.stream.failure : Result<>{};
}

std::vector<std::byte> Peer::output() {
    Held& outpost = *held_;
    net::Stream& stream = outpost.stream;
    base::Writer out;
    if (!std::exchange(stream.greeted, true)) {
        net::Lexicon none;
        net::put(out, none, 0, net::hello_of(outpost));
    }
    if (!stream.heard || stream.failure) return std::move(out).take();
    const net::Turn turn = net::turn_of(outpost);
    // An owner shows its progress each tick, and any other peer often enough to become one.
    const Tick pulse = stream.holding.committed.empty() ? net::ticks_in(outpost.state().game, 0.25) : 1;
    if (turn.commit != net::Commit{} || !turn.requests.empty() || turn.epoch != stream.epoch_told ||
        *stream.heard - stream.heard_told >= pulse) {
        net::put(out, *outpost.lexicon, outpost.state().now, turn);
        ++stream.turns;
        stream.epoch_told = turn.epoch;
        stream.heard_told = *stream.heard;
    }
    net::read_mail(outpost);
    if (!turn.commit.released.empty()) outpost.figures.survey(outpost.state());
    return std::move(out).take();
}

World* Peer::world() { return held_->world ? &*held_->world : nullptr; }

ActorId Peer::character() const { return held_->border.character; }

Name Peer::level() const { return held_->level ? held_->state().game[held_->level].name : Name{}; }

bool Peer::owns(ActorId actor) const {
    const world::Found found = held_->world ? held_->state().find(actor) : world::Found{};
    return found && !world::is_copy(found);
}

std::size_t Peer::unacknowledged() const { return held_->requests.size() + held_->border.inputs.size(); }

std::span<const Notice> Peer::notices() { return held_->figures.take_notices(); }

Result<> Peer::body_made(ActorId actor, NameRef kind) {
    if (!held_->world) return net::not_joined();
    const Result<Name> name = world::resolve(held_->state().game, kind, content::Expect::kind);
    return name ? held_->figures.body_made(held_->state(), actor, *name) : name.error();
}

Result<> Peer::body_fell(ActorId actor) {
    return held_->world ? held_->figures.set_body_down(held_->state(), actor, true) : net::not_joined();
}

Result<> Peer::body_stood(ActorId actor) {
    return held_->world ? held_->figures.set_body_down(held_->state(), actor, false) : net::not_joined();
}

}  // namespace mobwright
