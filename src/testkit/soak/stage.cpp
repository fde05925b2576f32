#include "testkit/soak/stage.hpp"

#include <string>
#include <utility>

#include "base/number.hpp"
#include "testkit/soak/witness.hpp"

namespace mobwright::testkit::soak {

Stage::Stage(const Opening& opening, Witness* witness, SharedTally* tally)
    : opening_(&opening),
      witness_(witness),
      venue_(opening.options->peers > 0 ? shared(opening, tally) : twins(opening)) {
    take_in({.verb = Verb::spawn});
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
    if (violation()) return false;
    cues_.push_back({number, action, role_of(action.actor), role_of(action.other)});
    made_.clear();
    Result<> answer;
    if (action.verb == Verb::wait) {
        wait(action);
    } else {
        answer = venue_->perform(action);
        take_in(action, answer);
    }
    venue_->compare();
    return bool(answer);
}

void Stage::wait(const Action& action) {
    Tick waited = 0;
    for (; waited < base::round_whole(action.amount) && !violation(); ++waited) {
        venue_->step();
        take_in(action);
    }
    cues_.back().action.amount = waited;
}

void Stage::take_in(const Action& action, const Result<>& answer) {
    const std::span<const Event> events = venue_->events();
    assign_roles(events);
    if (witness_ != nullptr) witness_->see(world(), action, answer, events);
    if (violation() || !opening_->options->check) return;
    if (const std::string wrong = opening_->options->check(world(), events); !wrong.empty()) {
        venue_->violated("check_failed", wrong);
        venue_->violation->hint.clear();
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

Role Stage::role_of(ActorId actor) const {
    const auto found = roles_.find(actor);
    return found == roles_.end() ? Role{} : found->second;
}

}  // namespace mobwright::testkit::soak
