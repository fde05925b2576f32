#include "testkit/scenario/stage.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "content/builder.hpp"
#include "sim/interpreter.hpp"
#include "testkit/scenario/peers.hpp"
#include "world/input.hpp"

namespace mobwright::testkit {
namespace {

/// The other game that a reload passes through is played this long.
constexpr Tick detour_ticks = 10;

/// No link is slower, and no hand-over takes longer.
constexpr Tick longest_delay = 1000;
constexpr Tick longest_hand_over = 20 * longest_delay;

bool asks_for_faults(const content::Source& source) {
    return std::ranges::any_of(source.probes, [](const content::Probe& probe) {
        return probe.formula.text.find("events('fault'") != std::string::npos;
    });
}

}  // namespace

Stage::Stage(const Production& production, std::uint64_t seed, bool watched)
    : production_(&production),
      world_(
          world::create(production.content, {seed, production.difficulty}, production.levels, {.invariants = watched})),
      watched_(watched),
      expects_faults_(asks_for_faults(production.source())) {
    if (watched && production.peers.empty()) world_->record({.hash_every = 1});
    const content::Game& game = content::game_of(production.content);
    viewpoint_.level = game[game.symbols.find(production.level)].level;
    for (std::size_t position = 0; position < production.cast.size(); ++position)
        cast(production.cast[position], position);
    for (const Resident& resident : production.residents) {
        const std::vector<content::Placement>& all = game[viewpoint_.level].placements;
        const auto at = std::ranges::find(all, resident.mark, &content::Placement::mark) - all.begin();
        const ActorId actor =
            world::state_of(*world_).levels[viewpoint_.level.index]->placed.at(static_cast<std::size_t>(at));
        variables_.push_back({resident.probe, {actor ? Ref::to(actor, 1) : Ref{}}});
    }
    take_events();
    std::erase_if(history_, [&](const Event& event) { return game.names(event.name) == still_effect; });
    if (!production.peers.empty() && !trouble) share(seed);
}

void Stage::share(std::uint64_t seed) {
    const auto number = [&](const std::optional<std::size_t>& probe) { return probe ? ask(*probe)[0].number() : 0; };
    const auto ticks = [&](const std::optional<std::size_t>& probe) {
        return std::clamp<Tick>(base::ceil_whole(number(probe)), 0, longest_delay);
    };
    const LinkProbes& link = production_->link;
    const LinkQuality quality{ticks(link.delay), ticks(link.jitter), number(link.loss)};
    network_ = std::make_unique<Network>(std::move(*world_), ServerOptions{}, seed);
    world_.reset();
    for (const PeerPart& part : production_->peers) {
        peers_.push_back(content::game_of(production_->content).symbols.find(part.name));
        const std::size_t seat = network_->add_seat({.level = production_->level});
        for (const std::size_t member : part.members)
            static_cast<void>(network_->hand_over(variables_[member].value[0].ref().id(), seat));
    }
    // The story begins with all in place, at tick 0.
    network_->flush();
    network_->quality = quality;
    take_events();
}

void Stage::cast(const Member& member, std::size_t position) {
    const content::Game& game = content::game_of(production_->content);
    // With no map at all they stand in a row.
    const std::optional<Point> at = member.at || game[viewpoint_.level].width > 0 ? member.at : Point{2 * position, 0};
    const Result<ActorId> actor = world_->spawn(member.kind, {.level = production_->level, .at = at});
    variables_.push_back({member.probe, {actor ? Ref::to(*actor, 1) : Ref{}}});
    if (!actor)
        return fail({"cannot_run",
                     base::quoted(member.name) + " could not be spawned: " + actor.error().findings.front().message,
                     "give it more room"});
    if (member.still) static_cast<void>(world_->apply(*actor, still_effect));
}

Stage Stage::fork() const {
    Stage copy(*production_);
    Result<World> loaded = World::load(production_->content, world_->save());
    if (loaded) {
        copy.world_ = std::move(*loaded);
    } else {
        copy.world_ = world::create(production_->content, {0, production_->difficulty}, production_->levels, {});
        copy.fail({"save_differs", "the world could not be loaded from its own save"});
    }
    copy.expects_faults_ = expects_faults_;
    copy.variables_ = variables_;
    copy.viewpoint_ = viewpoint_;
    copy.history_ = history_;
    copy.texts_ = texts_;
    return copy;
}

void Stage::fail(Trouble found) {
    if (!trouble) trouble = std::move(found);
}

void Stage::remember(Event event) {
    if (!event.text.empty()) event.text = texts_->emplace_back(event.text);
    history_.push_back(event);
    if (event.type == EventType::fault && !expects_faults_)
        fail(
            {"fault", "a script went wrong: " + std::string(event.text), "mend it, or expect it with events('fault')"});
}

void Stage::take_events() {
    for (const Event& event : network_ ? network_->history.events : world_->events()) remember(event);
    for (const Finding& violation : world().violations()) fail({violation.code, violation.message, violation.hint});
    if (!network_) return;
    network_->history.clear();
    for (std::size_t seat = 0; seat < peers_.size(); ++seat) {
        sim::EventLog& log = network_->seats[seat].host.log;
        for (Event event : log.events) {
            event.actor = sim::id_in_view(event.actor, seat);
            remember(event);
        }
        log.clear();
    }
    if (const std::optional<Finding>& found = network_->violation) fail({found->code, found->message, found->hint});
}

void Stage::step() {
    if (network_) {
        network_->step();
    } else {
        world_->step();
    }
    take_events();
    if (on_change) on_change(true);
}

void Stage::await_owners() {
    network_->flush();
    take_events();
    for (Tick left = longest_hand_over; !trouble && !network_->handed_over(); --left) {
        if (left == 0) fail({"cannot_run", "the hand-over never ended", "make the link's delay well under a second"});
        step();
    }
}

void Stage::step_to(Tick tick) {
    while (!trouble && world().tick() < tick) step();
}

void Stage::reload(const std::string& via) {
    if (network_) {
        network_->crash_server();
        return await_owners();
    }
    const std::vector<std::byte> save = world_->save();
    if (!via.empty()) {
        const content::Game& game = content::game_of(production_->content);
        World other =
            world::create(production_->content, {0, game[game.symbols.find(via)].difficulty}, production_->levels, {});
        for (const Member& member : production_->cast)
            static_cast<void>(other.spawn(member.kind, {.level = production_->level, .at = member.at}));
        other.step(detour_ticks);
    }
    Result<World> loaded = World::load(production_->content, save, {.invariants = watched_});
    if (!loaded)
        return fail({"save_differs", "the world's own save was refused: " + loaded.error().findings.front().message,
                     "this is a fault in Mobwright; please report it"});
    if (watched_) loaded->record({.hash_every = 1, .after = &*world_});
    world_ = std::move(*loaded);
    take_events();
}

std::vector<record::Var> Stage::arguments() {
    const world::State& state = world::state_of(world());
    std::vector<record::Var> vars;
    bool placed = false;
    for (Variable& variable : variables_) {
        const content::Query& query = state.game.queries[variable.probe];
        if (const world::Found found =
                query.type == content::Type::actor ? state.find(variable.value[0].ref().id()) : world::Found{}) {
            variable.value[0] = found.core().ref;
            if (!std::exchange(placed, true)) viewpoint_ = state.scene(*found.level).spot(found.slot);
        }
        for (unsigned part = 0; part < content::width_of(query.type); ++part) {
            const VarId var = content::part_of(query.var, part);
            vars.push_back({var, 0, state.game[var].type, variable.value[part]});
        }
    }
    return vars;
}

Answer Stage::ask(std::size_t probe) {
    world::State& state = world::state_of(ledger());
    sim::Worker& worker = state.worker;
    std::vector<record::Var> vars = arguments();
    // The question runs as an onlooker whom no index lists, so it cannot disturb the play, even by a random draw.
    const sim::Scene scene = state.scene(*state.levels[viewpoint_.level.index]);
    worker.quiet = true;
    std::optional<Phantoms> phantoms;
    if (network_) phantoms.emplace(*network_, scene);
    for (record::Var& var : vars) {
        const sim::Slot slot = var.type == Scalar::actor ? scene.actors.find(var.value.ref().id()) : sim::no_slot;
        if (slot != sim::no_slot) var.value = scene.ref(slot);
    }
    const sim::Values values = worker.keep(vars);
    const Ref onlooker = Ref::to(base::make_id(base::last_issuer, base::last_serial), 1);
    sim::Frame frame{
        .slot = scene.actors.insert({.ref = onlooker, .kind = state.game.settings.pile}, {.at = viewpoint_.at}),
        .arguments = values};
    worker.history = history_;
    worker.peers = peers_;
    const sim::Outcome outcome = sim::run(scene, frame, state.game.queries[probe].script);
    Answer answer;
    std::copy_n(outcome.value, answer.size(), answer.begin());
    worker.quiet = false;
    worker.history = {};
    worker.peers = {};
    worker.values.clear();
    worker.chain.restart();
    worker.search.visited = 0;
    scene.actors.erase(frame.slot);
    if (outcome.ending == sim::Ending::faulted) {
        const std::string& formula = production_->source().probes[probe].formula.text;
        fail({"fault", base::quoted(formula) + " has no value",
              formula.find("view(") == std::string::npos ? "look for a division by zero"
                                                         : "name one of 'peers' in view()"});
    }
    return answer;
}

void Stage::let(std::size_t probe) {
    const Answer value = ask(probe);
    variables_.push_back({probe, value});
}

void Stage::upset(const Line& line) {
    std::vector<Word> values;
    values.reserve(line.arguments.size());
    for (const std::size_t probe : line.arguments) values.push_back(ask(probe)[0]);
    // A play whose cast found no room has no network.
    if (trouble) return;
    if (std::string why = befall(*network_, line.mishap, values, peers_); !why.empty())
        return fail({"cannot_run", std::move(why), "name a peer, and an actor that is there"});
    line.mishap == Mishap::hand_over ? await_owners() : take_events();
    if (on_change) on_change(false);
}

void Stage::act(const Line& line) {
    if (line.mishap != Mishap::none) return upset(line);
    const ActorId actor = ask(line.head)[0].ref().id();
    const std::size_t seat = network_ ? network_->runner_of(actor) : Network::no_seat;
    const Result<ActorId> done =
        world::perform(world::state_of(seat == Network::no_seat ? ledger() : *network_->seats[seat].peer.world()),
                       {.act = world::Act::script, .actor = actor, .amount = line.body, .values = arguments()});
    if (!done) {
        return fail({"cannot_run",
                     base::quoted(production_->source().probes[line.head].formula.text) +
                         " cannot act, since its life has ended",
                     "let another of the cast do this"});
    }
    if (network_) network_->flush();
    take_events();
    if (on_change) on_change(false);
}

std::string Stage::name_of(ActorId actor) const {
    if (!actor) return "nobody";
    const content::Game& game = content::game_of(production_->content);
    for (const Variable& variable : variables_) {
        if (game.queries[variable.probe].type == content::Type::actor && variable.value[0].ref().id() == actor)
            return production_->source().probes[variable.probe].name;
    }
    for (std::size_t seat = peers_.size(); seat-- > 0;) {
        if (const std::uint64_t shift = sim::id_in_view({}, seat).value; actor.value > shift)
            return base::join({name_of({actor.value - shift}), " as ", game.names(peers_[seat]), " shows it"});
    }
    const auto event = std::ranges::find(history_, actor, &Event::actor);
    return base::join({event == history_.end() ? "actor" : game.names(event->kind), " ", to_string(actor)});
}

}  // namespace mobwright::testkit
