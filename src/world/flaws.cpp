#include "world/flaws.hpp"

#include <algorithm>
#include <bitset>

#include "rules/intents.hpp"
#include "rules/items.hpp"
#include "rules/states.hpp"
#include "rules/walking.hpp"

namespace mobwright::world {
namespace {

bool has_pending(const record::Actor& actor) {
    const record::Detail& detail = actor.detail;
    return !actor.effects.empty() || !actor.timers.empty() || !detail.queued.empty() || detail.state_due ||
           detail.look_due || detail.cast.due || detail.walk.under_way || detail.falling ||
           rules::has_intents(detail.intents) || actor.body.flight > 0 || actor.body.target;
}

/// It knows only serials up to `most`.
template <std::size_t most>
std::string_view flaw_in_pending(const record::Actor& actor) {
    std::bitset<most + 1> serials;
    const auto claims = [&](record::Serial serial) {
        const bool free = serial != 0 && serial <= most && !serials[serial];
        if (free) serials[serial] = true;
        return free;
    };
    for (const record::Effect& effect : actor.effects) {
        if (!effect.name || !claims(effect.serial)) return "an effect has no name, or no serial of its own";
    }
    for (const record::Queued& queued : actor.detail.queued) {
        const record::Effect& effect = queued.effect;
        if (!effect.name || !claims(effect.serial) || effect.due.runs() || effect.ends.runs())
            return "a queued effect is not waiting";
    }
    for (const record::Timer& timer : actor.timers) {
        if (!timer.message || !timer.due.runs() || !claims(timer.serial))
            return "a timer has no message, time or serial of its own";
    }
    for (const record::Var& var : actor.detail.vars) {
        if (!var.name || (var.owner != 0 && (var.owner > most || !serials[var.owner])))
            return "a var belongs to nothing";
    }
    return {};
}

std::string_view flaw_in_items(const std::vector<record::Stack>& items) {
    if (items.empty()) return {};
    std::vector<ItemId> names;
    for (const record::Stack& stack : items) {
        if (!stack.item || stack.count <= 0 || stack.count > 2000 * rules::most_items)
            return "a stack of items has no name, or an impossible count";
        if (items.size() > 1) names.push_back(stack.item);
    }
    std::ranges::sort(names);
    return std::ranges::adjacent_find(names) == names.end() ? "" : "an item is in two stacks";
}

MOBWRIGHT_APART std::string_view flaw_in_detail(const record::Actor& actor) {
    const record::Detail& detail = actor.detail;
    const Status status = actor.core.status;
    if (detail.life_due && status != Status::dead && status != Status::down)
        return "it waits to rise or respawn, and is neither down nor dead";
    if (bool(detail.cast.what) != bool(detail.cast.due)) return "a cast has no end, or no ability";
    if (detail.cast.channel_left < 0 || detail.cast.channel_left > content::longest_wait)
        return "a channel has an impossible length";
    if (bool(detail.corpse_of) != bool(detail.was)) return "it is a corpse of nobody, or of no kind";
    if (detail.fixing && (detail.walk.under_way || detail.falling || actor.body.flight > 0))
        return "it is part of its map, and on the move";
    if (detail.intents.motion != 0 && actor.body.flight == 0 && !detail.walk.under_way)
        return "the host is asked for a move that it is not making";
    if (detail.intents.sightings.size() > rules::most_sightings) return "it remembers too many lines of sight";
    if (detail.walk.limit > rules::longest_path_limit || detail.walk.within < 0)
        return "its walk has an impossible limit";
    return flaw_in_items(detail.items);
}

}  // namespace

std::string_view flaw_in(const record::Actor& actor, bool plain) {
    const Status status = actor.core.status;
    if (!actor.core.ref || !actor.core.kind) return "it has no id or no kind";
    if (status == Status::dead && has_pending(actor)) return "something is pending on a life that has ended";
    if (status == Status::alive && actor.core.vital <= 0) return "it is alive with nothing left of its vital";
    if (actor.body.heading >= 360 * Number::scale) return "its heading is past a full turn";
    // Serials are mostly small, and a set of those is one word.
    const std::string_view flaw =
        flaw_in_pending<63>(actor).empty() ? "" : flaw_in_pending<record::most_pending>(actor);
    return flaw.empty() && !plain ? flaw_in_detail(actor) : flaw;
}

std::string_view misfit_of(const record::Actor& actor, const content::Game& game) {
    const record::Detail& detail = actor.detail;
    const content::Kind& kind = game[actor.core.kind];
    if (actor.core.status != Status::dead && bool(kind.vital) == (actor.core.status == Status::inert))
        return "its status does not suit its kind";
    const content::ScriptId script = kind.states[rules::state_of(detail).index];
    if (script ? detail.step >= game[script].steps.size() : detail.state || detail.state_due)
        return "its kind does not have the step of the state that it is in";
    if (detail.cast.what && !game[detail.cast.what].ability) return "what it is casting is no ability";
    for (const record::Var& var : detail.vars) {
        if (var.type != game[var.name].type) return "one of its vars has the wrong type";
        if (var.owner == 0 && var.name == kind.vital) return "its vital is also among its other vars";
    }
    return {};
}

}  // namespace mobwright::world
