#include "testkit/soak/stage.hpp"

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

#include "base/number.hpp"
#include "base/text.hpp"
#include "testkit/soak/witness.hpp"
#include "world/state.hpp"

namespace mobwright::testkit::soak {
namespace {

World open(const Opening& opening, bool invariants) {
    return world::create(opening.content, {opening.seed, opening.difficulty}, opening.levels,
                         {.invariants = invariants});
}

bool same_event(const Event& a, const Event& b) {
    const auto all = [](const Event& e) {
        return std::tie(e.type, e.life, e.tick, e.actor, e.kind, e.name, e.other, e.amount, e.text);
    };
    return all(a) == all(b);
}

/// Such as ": snake 2:7 has body.target = '' instead of '1:3'".
std::string first_difference(const World& world, const World& twin) {
    const Result<std::vector<Difference>> differences = diff(world.save(), twin.save());
    if (!differences || differences->empty()) return {};
    const Difference& first = differences->front();
    const std::string who = first.actor ? first.kind + " " + to_string(first.actor) : "the world";
    if (first.field.empty()) return base::join({": only one of them has ", who});
    return base::join({": ", who, " has ", first.field, " = ", base::quoted(first.first), " instead of ",
                       base::quoted(first.second)});
}

}  // namespace

Stage::Stage(const Opening& opening, Witness* witness)
    : opening_(&opening), witness_(witness), world_(open(opening, true)), twin_(open(opening, false)) {
    take_in({.verb = Verb::spawn});
}

void Stage::record() {
    twin_.record({.hash_every = 1, .after = recording_ ? &twin_ : nullptr});
    recording_ = true;
}

bool Stage::perform(const Action& action) { return perform(cues_.size() + 1, action); }

void Stage::perform(const Cue& cue) {
    if (const std::optional<Action> action = action_of(cue)) perform(cue.number, *action);
}

std::optional<Action> Stage::action_of(const Cue& cue) const {
    Action action = cue.action;
    for (const auto& [role, id] : {std::pair{cue.actor, &action.actor}, std::pair{cue.other, &action.other}}) {
        if (!role.kind) continue;
        const auto found = actors_.find(role);
        if (found == actors_.end()) return std::nullopt;
        *id = found->second;
    }
    return action;
}

ActorId Stage::first_made(Name kind) const {
    const auto found = actors_.find({cues_.back().number, kind});
    return found == actors_.end() ? ActorId{} : found->second;
}

bool Stage::perform(std::size_t number, const Action& action) {
    if (violation_) return false;
    cues_.push_back({number, action, role_of(action.actor), role_of(action.other)});
    made_.clear();
    Result<> answer;
    if (action.verb == Verb::wait) {
        wait(action);
    } else if (action.verb == Verb::load) {
        load();
        take_in(action);
    } else {
        answer = call(world_, action);
        call(twin_, action);
        take_in(action, answer);
    }
    compare_with_twin();
    return bool(answer);
}

void Stage::wait(const Action& action) {
    Tick waited = 0;
    for (; waited < base::round_whole(action.amount) && !violation_; ++waited) {
        world_.step();
        twin_.step();
        take_in(action);
    }
    cues_.back().action.amount = waited;
}

void Stage::load() {
    Result<World> loaded = World::load(opening_->content, world_.save(), {.invariants = true});
    if (recording_) record();
    if (loaded) {
        world_ = std::move(*loaded);
    } else {
        violated("load_refused", "the world's own save was refused: " + loaded.error().findings.front().message);
    }
}

void Stage::take_in(const Action& action, const Result<>& answer) {
    const std::span<const Event> events = world_.events();
    assign_roles(events);
    if (witness_ != nullptr) witness_->see(world_, action, answer, events);

    if (!violation_ && !world_.violations().empty()) violation_ = world_.violations().front();
    if (!std::ranges::equal(events, twin_.events(), same_event)) {
        compare_with_twin();
        violated("load_changed_events", "a world that was saved and loaded has other events than one that was not");
    }
    if (violation_ || !opening_->options->check) return;
    if (const std::string wrong = opening_->options->check(world_, events); !wrong.empty()) {
        violated("check_failed", wrong);
        violation_->hint.clear();
    }
}

void Stage::assign_roles(std::span<const Event> events) {
    for (const Event& event : events) {
        if (event.type != EventType::spawned || roles_.contains(event.actor)) continue;
        const Role role{cues_.empty() ? 0 : cues_.back().number, event.kind, made_[event.kind]++};
        roles_[event.actor] = role;
        actors_[role] = event.actor;
    }
}

void Stage::compare_with_twin() {
    if (violation_ || world_.hash() == twin_.hash()) return;
    violated("load_changed_future",
             "a world that was saved and loaded differs from one that was not" + first_difference(world_, twin_));
}

void Stage::violated(std::string code, const std::string& what) {
    if (violation_) return;
    violation_ = Finding{.code = std::move(code),
                         .message = "at tick " + std::to_string(world_.tick()) + ", " + what,
                         .hint = "this is a fault in Mobwright; please report it, with a recording"};
}

Role Stage::role_of(ActorId actor) const {
    const auto found = roles_.find(actor);
    return found == roles_.end() ? Role{} : found->second;
}

}  // namespace mobwright::testkit::soak
