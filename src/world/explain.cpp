// World::why.
#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "rules/abilities.hpp"
#include "rules/sleep.hpp"
#include "rules/states.hpp"
#include "rules/stats.hpp"

#include "sim/interpreter.hpp"
#include "sim/schedule.hpp"
#include "world/input.hpp"
#include "world/values.hpp"

namespace mobwright {
namespace {

using base::join;
using base::quoted;

using sim::Slot;

std::string count_of(Tick ticks) { return std::to_string(ticks) + (ticks == 1 ? " tick" : " ticks"); }

class Explainer {
public:
    Explainer(const world::State& state, const world::Found& found)
        : state_(state),
          game_(state.game),
          scene_(state.scene(*found.level)),
          slot_(found.slot),
          detail_(scene_.detail(slot_)) {}

    [[nodiscard]] Explanation stat(content::StatId stat) const {
        const auto text = [&](Word value) {
            if (game_[stat].type == Scalar::name) return quoted(game_.names(value.name()));
            return game_[stat].type == Scalar::flag ? (value.flag() ? "true" : "false") : to_string(value.number());
        };
        Explanation result{join({game_.names(game_[stat].name), " is ", text(scene_.stat(slot_, stat))})};
        sim::Frame frame{.slot = slot_};
        const content::Formula& base = scene_.kind(slot_).stats[stat.index];
        result.reasons.push_back(join({text(sim::evaluate(scene_, frame, base)), " is the base of ",
                                       quoted(game_.names(scene_.core(slot_).kind)),
                                       base.script ? ", by the formula " + game_[base.script].label : ""}));
        rules::list_modifiers(scene_, slot_);
        for (const content::Change change : {content::Change::set, content::Change::add, content::Change::multiply}) {
            for (const sim::Modifying& each : scene_.worker.modifying) {
                if (each.modifier->stat != stat || each.modifier->change != change) continue;
                frame = {.slot = slot_, .effect = each.effect, .serial = each.serial};
                const std::string_view sign = change == content::Change::set   ? "= "
                                              : change == content::Change::add ? "+= "
                                                                               : "*= ";
                result.reasons.push_back(
                    join({sign, text(sim::evaluate(scene_, frame, each.modifier->value)), " from ", source_of(each)}));
            }
        }
        return result;
    }

    /// Nothing refuses its move, which may still be of no length.
    [[nodiscard]] Explanation freedom_to_move() const {
        if (scene_.stat(slot_, content::stats::stride).number() > 0) return {"it could"};
        return {"its speed is 0", {"a kind moves at its body.speed, which is 0 unless it is given"}};
    }

    /// The figures behind a refusal to use something.
    [[nodiscard]] std::vector<std::string> figures(std::string_view reason, const content::Ability& ability,
                                                   Ref other) const {
        sim::Frame frame{.slot = slot_, .other = other};
        if (reason == "cooldown") return {"it is ready in " + count_of(rules::cooling_left(scene_, slot_, ability))};
        if (reason == "casting")
            return {join({"it is casting ", quoted(game_.names(detail_.cast.what)), ", ", when(detail_.cast.due)})};
        if (reason == "needs") return {sim::place_of(game_, ability.needs) + game_[ability.needs].label + " is false"};
        if (reason == "range") {
            return {
                join({"the gap is ", to_string(space::gap(scene_.box(slot_), scene_.box(scene_.actors.find(other)))),
                      ", and the range is ", to_string(sim::evaluate(scene_, frame, ability.range).number())})};
        }
        std::vector<std::string> costs;
        for (const content::Cost& cost : ability.costs) {
            if (reason != "cost") break;
            costs.push_back(
                join({"it costs ", to_string(sim::evaluate(scene_, frame, cost.amount).number()), " ",
                      game_.names(cost.var), ", and it has ", to_string(scene_.var(slot_, cost.var).number())}));
        }
        return costs;
    }

    [[nodiscard]] Explanation death() const {
        const record::Fate& fate = detail_.fate;
        const Status status = scene_.core(slot_).status;
        if (!detail_.corpse_of && status != Status::dead && !detail_.spent) return {"it has not died in this life"};
        Explanation result{
            join({status == Status::down ? "it went down" : "it died", " at tick ", std::to_string(fate.when.tick)})};
        if (fate.effect)
            result.reasons.push_back("the last blow came from the effect " + quoted(game_.names(fate.effect)));
        if (fate.cause) result.reasons.push_back("its cause was " + quoted(game_.names(fate.cause)));
        result.reasons.push_back(who(fate.blame, fate.blame_kind) + " is blamed");
        result.reasons.push_back(who(fate.credit, fate.credit_kind) + " is credited");
        return result;
    }

    [[nodiscard]] Explanation sleep() const {
        using record::Wakefulness;
        const record::Core& core = scene_.core(slot_);
        Explanation result{core.asleep() ? "it hibernates" : "it is awake"};
        const auto because = [&](std::string reason) { return Explanation{result.answer, {std::move(reason)}}; };
        if (core.sleep == Wakefulness::held_asleep || core.sleep == Wakefulness::held_awake)
            return because("the host holds it so");
        if (game_.settings.sleep == content::SleepMode::by_host)
            return because("[game] has no 'sleep', so only the host puts actors to sleep");
        if (core.status == Status::dead) return because("it is between lives");
        if (scene_.is(slot_, sim::mark::keeper)) return because("it is itself one of those who keep others awake");
        if (scene_.kind(slot_).hibernation == content::Hibernation::never) return because("its kind never hibernates");
        const bool kept = rules::is_kept_awake(scene_, slot_);
        result.reasons.push_back(keepers());
        const Ref target = scene_.body(slot_).target;
        const bool busy = scene_.kind(slot_).hibernation != content::Hibernation::always &&
                          scene_.actors.find(target) != sim::no_slot;
        if (!core.asleep() && !kept && busy) result.reasons.push_back("it has a target, " + who(target));
        if (core.asleep() ? kept : !kept && !busy) result.reasons.emplace_back("that will change at the next review");
        return result;
    }

    [[nodiscard]] Explanation waiting() const {
        std::vector<sim::Pending> all;
        sim::for_each_deadline(scene_.actors, slot_, [&](record::Deadline due, sim::Due what, record::Serial serial) {
            if (due) all.push_back({due, what, serial});
        });
        std::ranges::stable_sort(all, {}, &sim::Pending::when);
        Explanation result{join({"it is in the state ", quoted(game_.names(rules::state_of(detail_))),
                                 scene_.core(slot_).asleep() ? ", and hibernates" : ""})};
        if (scene_.core(slot_).status == Status::dead) result.answer = "it is between lives";
        for (const sim::Pending& each : all) result.reasons.push_back(subject_of(each) + " " + when(each.when));
        for (const record::Effect& effect : scene_.actors.effects(slot_)) {
            if (effect.serial == rules::controller_of(scene_, slot_))
                result.reasons.push_back("its state waits while the effect " + quoted(game_.names(effect.name)) +
                                         " has control");
        }
        if (scene_.body(slot_).flight > 0) result.reasons.emplace_back("it is in flight");
        if (const record::Walk& walk = detail_.walk; walk.under_way) {
            result.reasons.push_back(
                join({"it is walking to ",
                      walk.whom ? who(walk.whom) : to_string(walk.goal.x) + ", " + to_string(walk.goal.y),
                      walk.complete ? "" : ", with no path all the way"}));
        }
        for (const record::Queued& each : detail_.queued)
            result.reasons.push_back("the effect " + quoted(game_.names(each.effect.name)) + " waits its turn");
        if (result.reasons.empty())
            result.reasons.emplace_back("nothing is pending; only a command or the host can stir it");
        return result;
    }

private:
    [[nodiscard]] std::string who(Ref ref, KindId kind = {}) const {
        if (!ref) return "nobody";
        if (const world::Found found = state_.find(ref.id())) kind = found.core().kind;
        return join({kind ? game_.names(kind) : "actor", " ", to_string(ref.id())});
    }

    [[nodiscard]] std::string when(record::Deadline deadline) const {
        return "in " + count_of(deadline.ticks_left(state_.now)) + (deadline.paused() ? ", once it wakes" : "");
    }

    [[nodiscard]] std::string source_of(const sim::Modifying& each) const {
        const std::string name = quoted(game_.names(each.from));
        if (!each.effect) return (each.worn ? "the worn item " : "the difficulty ") + name;
        for (const record::Effect& effect : scene_.actors.effects(slot_)) {
            if (effect.serial == each.serial && effect.source)
                return join({"the effect ", name, ", applied by ", who(effect.source)});
        }
        return "the effect " + name;
    }

    [[nodiscard]] std::string keepers() const {
        std::string tags;
        for (const Name tag : game_.settings.keepers) tags += (tags.empty() ? "" : " or ") + quoted(game_.names(tag));
        const auto members = scene_.level.keepers.members();
        if (members.empty()) return "nobody tagged " + tags + " is in its level";
        const auto distance = [&](const sim::SlotOfId& each) {
            return base::length(scene_.body(each.slot).at - scene_.body(slot_).at);
        };
        const sim::SlotOfId nearest = std::ranges::min(members, {}, distance);
        if (game_.settings.sleep == content::SleepMode::by_level)
            return who(scene_.ref(nearest.slot)) + " is in its level";
        return join({"the nearest tagged ", tags, " is ", who(scene_.ref(nearest.slot)), ", at ",
                     to_string(distance(nearest)), "; the radius is ", to_string(game_.settings.sleep_radius)});
    }

    [[nodiscard]] std::string next_step() const {
        const content::ScriptId script = scene_.kind(slot_).states[rules::state_of(detail_).index];
        std::string place = sim::place_of(game_, script, game_[script].steps[detail_.step]);
        return "its state goes on" + (place.empty() ? "" : ", at " + place.substr(0, place.size() - 2) + ",");
    }

    [[nodiscard]] std::string subject_of(const sim::Pending& pending) const {
        for (const record::Effect& effect : scene_.actors.effects(slot_)) {
            if (effect.serial == pending.serial)
                return "the effect " + quoted(game_.names(effect.name)) +
                       (pending.what == sim::Due::effect_tick ? " ticks" : " ends");
        }
        for (const record::Timer& timer : scene_.actors.timers(slot_)) {
            if (timer.serial == pending.serial) return "the timer " + quoted(game_.names(timer.message)) + " rings";
        }
        if (pending.what == sim::Due::state) return next_step();
        if (pending.what == sim::Due::look) return "it looks round";
        if (pending.what == sim::Due::cast)
            return "its cast of " + quoted(game_.names(detail_.cast.what)) + " goes off";
        return scene_.core(slot_).status == Status::down ? "it rises" : "it respawns";
    }

    const world::State& state_;
    const content::Game& game_;
    sim::Scene scene_;
    Slot slot_;
    const record::Detail& detail_;
};

/// The corpse that the actor left most lately.
world::Found corpse_of(const world::State& state, ActorId actor) {
    world::Found latest;
    Tick when = -1;
    state.for_each_level([&](sim::Level& level) {
        for (Slot slot = 0; slot < level.actors.end(); ++slot) {
            const record::Detail& detail = level.actors.extra(slot).detail;
            if (!actor || detail.corpse_of.id() != actor || detail.fate.when.tick <= when) continue;
            latest = {&level, slot};
            when = detail.fate.when.tick;
        }
    });
    return latest;
}

/// Hooks may do anything, so the action is tried in a copy of the world.
Result<Explanation> try_out(const World& original, const world::Input& input, const Explainer& explainer) {
    Result<World> copy = World::load(original.content(), original.save(), {.events = {}});
    if (!copy) return copy.error();
    world::State& state = world::state_of(*copy);
    const world::Found other = state.find(input.other);
    const Ref other_ref = other ? other.core().ref : Ref{};
    const Result<ActorId> tried = world::perform(state, input);
    if (tried) return input.act == world::Act::move ? explainer.freedom_to_move() : Explanation{"it could"};
    const Finding& refusal = tried.error().findings.front();
    Explanation result{refusal.message + " (" + refusal.code + ")"};
    if (input.act == world::Act::use)
        result.reasons = explainer.figures(refusal.code, state.game[state.game[input.name].ability], other_ref);
    if (const content::ScriptId hook = state.worker.canceller; refusal.code == "cancelled" && hook) {
        result.reasons.push_back(sim::place_of(state.game, hook) + state.game[hook].label + " cancelled it");
    }
    return result;
}

}  // namespace

Result<Explanation> World::why(ActorId actor, Question question, NameRef name, ActorId other) const {
    const world::State& state = *held_;
    world::Found found = state.find(actor);
    const bool well = found && found.core().status == Status::alive;
    if (const world::Found corpse =
            question == Question::death && (!found || well) ? corpse_of(state, actor) : world::Found{})
        found = corpse;
    if (!found) return world::gone(actor);
    const Explainer explainer(state, found);
    // The formulas that it runs may draw random numbers or go wrong, and neither may leave a trace.
    const std::uint32_t draws = found.core().draws;
    state.worker.quiet = true;
    Result<Explanation> answer = [&]() -> Result<Explanation> {
        switch (question) {
            case Question::stat: {
                const auto symbol = world::resolve_value(state.game, name, true);
                if (!symbol) return symbol.error();
                if ((*symbol)->stat) return explainer.stat((*symbol)->stat);
                return base::error("wrong_type", base::quoted((*symbol)->text) + " is a var, which has no modifiers",
                                   "inspect the actor to see its vars");
            }
            case Question::use: {
                const Result<Name> what = world::resolve(state.game, name, content::Expect::usable);
                if (!what) return what.error();
                return try_out(*this, {world::Act::use, actor, other, *what}, explainer);
            }
            case Question::move:
                return try_out(*this,
                               {.act = world::Act::move,
                                .actor = actor,
                                .amount = rules::heading_of(state.scene(*found.level), found.slot)},
                               explainer);
            case Question::death: return explainer.death();
            case Question::sleep: return explainer.sleep();
            default: return explainer.waiting();
        }
    }();
    state.worker.quiet = false;
    state.worker.chain.restart();
    state.worker.search.visited = 0;
    found.level->actors.hot(found.slot).core.draws = draws;
    return answer;
}

}  // namespace mobwright
