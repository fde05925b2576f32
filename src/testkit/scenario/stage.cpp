#include "testkit/scenario/stage.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "content/builder.hpp"
#include "sim/interpreter.hpp"
#include "world/input.hpp"

namespace mobwright::testkit {
namespace {

/// The other game that a reload passes through is played this long.
constexpr Tick detour_ticks = 10;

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
    if (watched) world_->record({.hash_every = 1});
    const content::Game& game = content::game_of(production.content);
    viewpoint_.level = game[game.symbols.find(production.level)].level;
    for (std::size_t position = 0; position < production.cast.size(); ++position)
        cast(production.cast[position], position);
    take_events();
    std::erase_if(history_, [&](const Event& event) { return game.names(event.name) == still_effect; });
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

void Stage::take_events() {
    for (Event event : world_->events()) {
        if (!event.text.empty()) event.text = texts_->emplace_back(event.text);
        history_.push_back(event);
        if (event.type != EventType::fault || expects_faults_) continue;
        fail(
            {"fault", "a script went wrong: " + std::string(event.text), "mend it, or expect it with events('fault')"});
    }
    for (const Finding& violation : world_->violations()) fail({violation.code, violation.message, violation.hint});
}

void Stage::step() {
    world_->step();
    take_events();
    if (on_change) on_change(true);
}

void Stage::step_to(Tick tick) {
    while (!trouble && world_->tick() < tick) step();
}

void Stage::reload(const std::string& via) {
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
    const world::State& state = world::state_of(*world_);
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
    world::State& state = world::state_of(*world_);
    sim::Worker& worker = state.worker;
    const sim::Values values = worker.keep(arguments());
    // The question runs as an onlooker whom no index lists, so it cannot disturb the play, even by a random draw.
    const sim::Scene scene = state.scene(*state.levels[viewpoint_.level.index]);
    const Ref onlooker = Ref::to(base::make_id(base::last_issuer, base::last_serial), 1);
    sim::Frame frame{
        .slot = scene.actors.insert({.ref = onlooker, .kind = state.game.settings.pile}, {.at = viewpoint_.at}),
        .arguments = values};
    worker.history = history_;
    worker.quiet = true;
    const sim::Outcome outcome = sim::run(scene, frame, state.game.queries[probe].script);
    Answer answer;
    std::copy_n(outcome.value, answer.size(), answer.begin());
    worker.quiet = false;
    worker.history = {};
    worker.values.clear();
    worker.chain.restart();
    worker.search.visited = 0;
    scene.actors.erase(frame.slot);
    if (outcome.ending == sim::Ending::faulted) {
        fail({"fault", base::quoted(production_->source().probes[probe].formula.text) + " has no value",
              "look for a division by zero"});
    }
    return answer;
}

void Stage::let(std::size_t probe) {
    const Answer value = ask(probe);
    variables_.push_back({probe, value});
}

void Stage::act(const Line& line) {
    const ActorId actor = ask(line.head)[0].ref().id();
    const Result<ActorId> done =
        world::perform(world::state_of(*world_),
                       {.act = world::Act::script, .actor = actor, .amount = line.body, .values = arguments()});
    if (!done) {
        return fail({"cannot_run",
                     base::quoted(production_->source().probes[line.head].formula.text) +
                         " cannot act, since its life has ended",
                     "let another of the cast do this"});
    }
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
    const auto event = std::ranges::find(history_, actor, &Event::actor);
    return base::join({event == history_.end() ? "actor" : game.names(event->kind), " ", to_string(actor)});
}

}  // namespace mobwright::testkit
