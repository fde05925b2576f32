#include "testkit/soak/witness.hpp"

#include <algorithm>
#include <string>

namespace mobwright::testkit::soak {
namespace {

bool is_in_flight(const World& world, ActorId actor) {
    const Result<Explanation> waiting = world.why(actor, Question::waiting);
    return waiting && content::has(waiting->reasons, "it is in flight");
}

}  // namespace

const Sighting& Witness::operator[](ActorId actor) const {
    static const Sighting nobody;
    const auto found = actors_.find(actor);
    return found == actors_.end() ? nobody : found->second;
}

void Witness::see(const World& world, const Action& action, const Result<>& answer, std::span<const Event> events) {
    std::vector<ActorId> changed;
    if (action.actor) changed.push_back(action.actor);
    for (const auto& [id, actor] : actors_) {
        if (actor.in_flight || action.verb == Verb::load) changed.push_back(id);
    }
    for (std::size_t at = 0; at < events.size(); ++at) {
        if (events[at].type == EventType::died) see_death(events.first(at), events[at], events.subspan(at + 1));
        see_event(world, events[at], action);
        changed.push_back(events[at].actor);
    }
    std::ranges::sort(changed);
    changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
    for (const ActorId actor : changed) look_at(world, actor);

    if (action.verb == Verb::load) see_load();
    if (action.verb == Verb::damage && !answer && answer.error().code() == "gone") {
        const auto death = deaths_.find(action.actor);
        count(Situation::two_lethal_hits_in_a_tick,
              death != deaths_.end() && death->second.tick == world.tick() && action.amount >= death->second.last_loss);
    }
}

void Witness::see_load() {
    const auto anyone = [&](auto test) {
        return std::ranges::any_of(actors_, [&](const auto& entry) { return test(entry.second); });
    };
    count(Situation::load_in_mid_cast, anyone([](const Sighting& it) { return bool(it.cast); }));
    count(Situation::load_in_mid_flight, anyone([](const Sighting& it) { return it.in_flight; }));
    count(Situation::load_with_target, anyone([](const Sighting& it) { return bool(it.info.target); }));
    count(Situation::load_while_asleep, anyone([](const Sighting& it) { return !it.info.awake; }));
    count(Situation::load_while_down, anyone([](const Sighting& it) { return it.info.status == Status::down; }));
    count(Situation::load_between_lives, anyone([](const Sighting& it) { return it.info.status == Status::dead; }));
}

void Witness::see_event(const World& world, const Event& event, const Action& action) {
    Sighting& actor = actors_[event.actor];
    switch (event.type) {
        case EventType::spawned:
        case EventType::rose:
            count(Situation::revival, action.verb == Verb::revive &&
                                          (event.actor == action.actor
                                               ? actor.info.status == Status::down || actor.info.status == Status::dead
                                               : (*this)[action.actor].info.corpse_of && is_gone(action.actor)));
            actor.info.status = Status::alive;
            break;
        case EventType::damaged:
        case EventType::healed: see_hit(event, action); break;
        case EventType::removed:
            // Within a tick it may have landed first, as a missile does.
            count(Situation::removal_in_mid_flight, actor.in_flight && action.verb != Verb::wait);
            [[fallthrough]];
        case EventType::died: see_end(event); break;
        case EventType::effect_ended: {
            auto& effects = actor.info.effects;
            const auto ended = std::ranges::find(effects, game_->names(event.name), &EffectInfo::name);
            if (ended != effects.end()) effects.erase(ended);
            break;
        }
        case EventType::cast_started:
            actor.cast = event.name;
            actor.cast_target = event.other;
            break;
        case EventType::refused:
        case EventType::used:
        case EventType::cast_stopped:
            if (actor.cast == event.name && event.text != "casting") actor.cast = {};
            break;
        case EventType::woke:
            // A hit wakes its victim before it lands, and see_hit must still find a sleeper.
            if (action.verb != Verb::damage) actor.info.awake = true;
            break;
        case EventType::arrived: {
            const Result<ActorInfo> now = world.describe(event.actor);
            count(Situation::level_change_with_timers, now && !now->timers.empty() && !actor.info.timers.empty());
            break;
        }
        default: break;
    }
}

void Witness::see_hit(const Event& event, const Action& action) {
    const bool asleep = !(*this)[event.actor].info.awake;
    if (event.name) {
        count(Situation::effect_tick_after_source_gone, action.verb == Verb::wait && source_is_gone(event));
        count(Situation::effect_tick_on_sleeper, action.verb == Verb::wait && asleep);
    } else {
        count(Situation::hit_on_sleeper, event.type == EventType::damaged && asleep);
    }
}

void Witness::see_end(const Event& event) {
    Sighting& actor = actors_[event.actor];
    const bool died = event.type == EventType::died;
    count(died ? Situation::death_in_mid_cast : Situation::removal_in_mid_cast, bool(actor.cast));
    actor.cast = {};
    actor.info.status = Status::dead;
    for (const auto& entry : actors_) {
        count(Situation::target_gone_in_mid_cast, entry.second.cast && entry.second.cast_target == event.actor);
    }
}

void Witness::see_death(std::span<const Event> before, const Event& death, std::span<const Event> after) {
    const auto ticks = [&](const EffectInfo& effect) {
        return !effect.paused && (*game_)[(*game_)[game_->symbols.find(effect.name)].effect].every.given;
    };
    count(Situation::death_under_ticking_effect, std::ranges::any_of((*this)[death.actor].info.effects, ticks));

    const auto summon_removed = [&](const Event& event) {
        return event.type == EventType::removed && (*this)[event.actor].info.master == death.actor;
    };
    count(Situation::death_with_bound_summons, std::ranges::any_of(after, summon_removed));

    const auto blow = std::find_if(before.rbegin(), before.rend(), [&](const Event& event) {
        return event.type == EventType::damaged && event.actor == death.actor;
    });
    if (blow == before.rend()) return;
    count(Situation::death_by_effect, bool(blow->name));
    deaths_[death.actor] = {death.tick, blow->amount};
}

void Witness::look_at(const World& world, ActorId actor) {
    Result<ActorInfo> info = world.describe(actor);
    if (!info) {
        actors_.erase(actor);
        return;
    }
    Sighting& sighting = actors_[actor];
    sighting.info = std::move(*info);
    sighting.in_flight = is_in_flight(world, actor);
}

bool Witness::is_gone(ActorId actor) const {
    return actor && (!actors_.contains(actor) || (*this)[actor].info.status == Status::dead);
}

/// An effect may blame nobody. Then the sources of all its stacks must be gone, as any of them may have ticked.
bool Witness::source_is_gone(const Event& tick) const {
    if (tick.other) return is_gone(tick.other);
    bool borne = false;
    for (const EffectInfo& effect : (*this)[tick.actor].info.effects) {
        if (effect.name != game_->names(tick.name)) continue;
        if (!is_gone(effect.source)) return false;
        borne = true;
    }
    return borne;
}

void Witness::count(Situation situation, bool reached) {
    if (reached) ++(*tally_)[static_cast<std::size_t>(situation)];
}

}  // namespace mobwright::testkit::soak
