#include "play/sheets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/text.hpp"
#include "play/shelf.hpp"
#include "play/subject.hpp"
#include "rules/abilities.hpp"
#include "rules/birth.hpp"
#include "rules/states.hpp"
#include "world/border.hpp"
#include "world/values.hpp"

namespace mobwright::play {
namespace {

constexpr std::array<std::string_view, 4> statuses{"inert", "alive", "down", "dead"};

std::string_view text_of(Status status) { return statuses[static_cast<unsigned>(status)]; }

void write_setting(Writer& json, const Setting& setting) {
    json.open_object().field("name", setting.name).field("value", to_string(setting.value)).close_object();
}

std::optional<Number> max_of(const Subject& actor, VarId var) {
    const content::StatId bound = actor.scene.game[var].max;
    return bound && actor.stat(bound) < base::largest ? std::optional(actor.stat(bound)) : std::nullopt;
}

void write_usable(Writer& json, const Subject& actor, const content::Ability& ability) {
    const content::Game& game = actor.scene.game;
    const auto ticks = [&](const content::Formula& formula) {
        const Number length = actor.evaluate(formula).number();
        return length > 0 ? content::whole_ticks(length) : 0;
    };
    json.open_object().field("name", game.names(ability.name));
    if (ability.range.given) json.field("range", actor.evaluate(ability.range).number());
    json.field("cast", ticks(ability.cast)).field("cooldown", ticks(ability.cooldown));
    json.field("cooling", rules::cooling_left(actor.scene, actor.slot, ability));
    bool affords = true;
    json.list("costs", ability.costs, [&](Writer& out, const content::Cost& cost) {
        const Number amount = actor.evaluate(cost.amount).number();
        affords = affords && actor.scene.var(actor.slot, cost.var).number() >= amount;
        out.open_object().field("name", game.names(cost.var)).field("amount", amount).close_object();
    });
    const bool lacks = ability.needs && !ability.range.given && !actor.evaluate({.script = ability.needs}).flag();
    json.field("refusal", lacks ? "needs" : affords ? "" : "cost").close_object();
}

void write_gauges(Writer& json, const Subject& actor) {
    const content::Game& game = actor.scene.game;
    const content::Kind& kind = actor.scene.kind(actor.slot);
    const auto write = [&](VarId var, std::optional<Number> most) {
        json.open_object().field("name", game.names(var)).field("value", actor.scene.var(actor.slot, var).number());
        if (most) json.field("max", *most);
        json.close_object();
    };
    std::set<VarId> others;
    for (const VarId var : game.bounded_vars) {
        if (max_of(actor, var).value_or(0) > 0) others.insert(var);
    }
    for (const Name ability : kind.abilities) {
        for (const content::Cost& cost : actor.ability(ability).costs) others.insert(cost.var);
    }
    json.key("gauges").open_list();
    if (kind.vital) write(kind.vital, full_vital(actor));
    for (const VarId var : others) {
        if (var != kind.vital) write(var, max_of(actor, var));
    }
    json.close_list();
}

void write_carried(Writer& json, const Subject& actor, const record::Stack& stack) {
    const content::Game& game = actor.scene.game;
    const content::Item& item = game[stack.item];
    json.open_object().field("name", game.names(item.name)).field("count", stack.count).field("worn", stack.worn);
    json.field("wearable", static_cast<bool>(item.slot));
    if (game[item.name].ability && actor.ability(item.name).script)
        write_usable(json.key("use"), actor, actor.ability(item.name));
    json.close_object();
}

Writer& open_other(Writer& json, const world::State& state, ActorId other) {
    const world::Found found = state.find(other);
    return json.open_object().field("id", other.value).field("kind", found ? state.game.names(found.core().kind) : "");
}

void write_script(Writer& json, const Subject& actor, Shelf* shelf) {
    const content::Game& game = actor.scene.game;
    if (actor.detail.state_due) json.field("waits", actor.detail.state_due.ticks_left(actor.scene.now));
    const content::ScriptId id = actor.scene.kind(actor.slot).states[rules::state_of(actor.detail).index];
    if (!id || actor.detail.step >= game[id].steps.size()) return;
    const content::Line line = game[id].lines[game[id].steps[actor.detail.step]];
    if (line.file >= game.files.size()) return;
    const std::string& file = game.files[line.file];
    json.key("script").open_object().field("file", file).field("line", line.number);
    json.field("text", shelf != nullptr ? base::first_characters(shelf->line(file, line.number), 300) : "");
    json.close_object();
}

void write_pending(Writer& json, const ActorInfo& info) {
    json.list("effects", info.effects, [](Writer& out, const EffectInfo& effect) {
        out.open_object().field("name", effect.name).field("source", effect.source.value);
        if (effect.ticks_left) out.field("ticksLeft", *effect.ticks_left);
        out.field("paused", effect.paused).list("vars", effect.vars, write_setting).close_object();
    });
    json.list("timers", info.timers, [](Writer& out, const TimerInfo& timer) {
        out.open_object().field("message", timer.message).field("ticksLeft", timer.ticks_left);
        out.list("arguments", timer.arguments, write_setting).close_object();
    });
}

/// What ActorInfo leaves out.
void write_workings(Writer& json, const world::State& state, const Subject& actor, Shelf* shelf) {
    const content::Game& game = state.game;
    const content::Kind& kind = actor.scene.kind(actor.slot);
    write_script(json, actor, shelf);
    std::vector<record::Threat> threats = actor.detail.threats;
    std::ranges::stable_sort(threats, std::greater(), &record::Threat::amount);
    json.list("threats", threats, [&](Writer& out, const record::Threat& threat) {
        open_other(out, state, threat.who.id()).field("amount", threat.amount).close_object();
    });
    json.key("stats").open_list();
    for (std::size_t at = 0; at < game.stats.size(); ++at) {
        const content::Stat& stat = game.stats[at];
        const Word value = actor.scene.stat(actor.slot, content::StatId::at(at));
        if (stat.name && (kind.stats[at].given || value != Word{}))
            write_setting(json, {std::string(game.names(stat.name)), world::value_of(game.names, stat.type, value)});
    }
    json.close_list().list("abilities", kind.abilities, [&](Writer& out, Name name) { out.value(game.names(name)); });
}

void write_whys(Writer& json, const World& world, const ActorInfo& info) {
    const auto ask = [&](std::string_view word, Question question) {
        const Result<Explanation> why = world.why(info.id, question);
        if (!why) return;
        json.open_object().field("question", word).field("answer", why->answer);
        json.list("reasons", why->reasons).close_object();
    };
    if (info.corpse_of || info.status == Status::dead || info.status == Status::down) ask("death", Question::death);
    ask("waiting", Question::waiting);
    ask("sleep", Question::sleep);
}

}  // namespace

Number full_vital(const Subject& actor) {
    const VarId vital = actor.scene.kind(actor.slot).vital;
    if (!vital) return 0;
    const std::optional<Number> most = max_of(actor, vital);
    return std::max(actor.core.vital, most ? *most : rules::starting_vital(actor.scene, actor.slot));
}

void write_player(Writer& json, const World& world, ActorId player, const Order& order) {
    const world::State& state = world::state_of(world);
    const world::Found found = state.find(player);
    if (!found) return;
    const Subject actor(state, found);
    json.key("player").open_object().field("id", player.value).field("kind", state.game.names(actor.core.kind));
    json.field("level", state.game.names(found.level->record.name)).field("status", text_of(actor.core.status));
    json.key("at").open_list().value(actor.body.at.x).value(actor.body.at.y).close_list();
    if (actor.detail.life_due) json.field("returnsIn", actor.detail.life_due.ticks_left(state.now));
    write_gauges(json, actor);
    json.list("abilities", actor.scene.kind(actor.slot).abilities,
              [&](Writer& out, Name name) { write_usable(out, actor, actor.ability(name)); });
    json.list("items", actor.detail.items,
              [&](Writer& out, const record::Stack& stack) { write_carried(out, actor, stack); });
    if (order.other)
        json.key("order").open_object().field("do", order.verb).field("other", order.other.value).close_object();
    json.close_object();
}

void write_details(Writer& json, const World& world, ActorId actor, Shelf* shelf) {
    const world::State& state = world::state_of(world);
    const Result<ActorInfo> info = world.describe(actor);
    if (!info) return;
    json.key("details").open_object().field("id", actor.value).field("life", info->life).field("kind", info->kind);
    json.list("tags", info->tags).field("status", text_of(info->status)).field("awake", info->awake);
    json.field("level", info->level).field("at", info->position).field("state", info->state);
    if (info->target) open_other(json.key("target"), state, info->target).close_object();
    if (info->master) open_other(json.key("master"), state, info->master).close_object();
    json.field("corpseOf", info->corpse_of.value).list("vars", info->vars, write_setting);
    write_pending(json, *info);
    json.list("items", info->items, [](Writer& out, const ItemInfo& item) {
        out.open_object().field("name", item.name).field("count", item.count).field("worn", item.worn).close_object();
    });
    write_workings(json, state, {state, state.find(actor)}, shelf);
    json.key("why").open_list();
    if (state.border == nullptr || !state.border->partial) write_whys(json, world, *info);
    json.close_list().close_object();
}

}  // namespace mobwright::play
