// Mistakes that no single script shows.
#include <algorithm>

#include "base/text.hpp"
#include "content/readers.hpp"

namespace mobwright::content {
namespace {

const Jump* certain_jump(const Builder& builder, const Kind& kind, StateId state) {
    const ScriptId script = kind.states[state.index];
    if (!script) return nullptr;
    const std::vector<Jump>& jumps = builder.jumps[script.index];
    const auto found = std::ranges::find(jumps, true, &Jump::certain);
    return found == jumps.end() ? nullptr : &*found;
}

void check_loops(Builder& builder, const Kind& kind) {
    std::vector<bool> seen(kind.states.size());
    for (std::size_t first = 0; first < kind.states.size(); ++first) {
        std::vector<StateId> path;
        StateId state = StateId::at(first);
        const Jump* last = nullptr;
        while (state && !seen[state.index]) {
            seen[state.index] = true;
            path.push_back(state);
            last = certain_jump(builder, kind, state);
            state = last != nullptr ? last->state : StateId{};
        }
        const auto loop = std::ranges::find(path, state);
        if (loop == path.end()) continue;
        std::string line;
        for (auto step = loop; step != path.end(); ++step) line += base::join({builder.game.names(*step), " -> "});
        builder.error(last->span, "zero_time_loop",
                      base::join({"these states loop and take no time: ", line, builder.game.names(state)}),
                      "put a 'wait' in one of them");
        if (builder.latest == nullptr) continue;
        for (auto step = loop; step != path.end(); ++step)
            builder.latest->states.emplace_back(builder.game.names(*step));
        for (const Difficulty& each : builder.game.difficulties)
            builder.latest->difficulties.push_back(builder.text(each.name));
    }
}

void add_jumps(const Builder& builder, ScriptId script, std::set<StateId>& reached, std::vector<StateId>& pending) {
    if (!script) return;
    for (const Jump& jump : builder.jumps[script.index]) {
        if (reached.insert(jump.state).second) pending.push_back(jump.state);
    }
}

/// Effects, items and abilities may send any actor to a state.
std::set<StateId> reached_from_outside(const Builder& builder) {
    std::set<StateId> reached{idle_state};
    std::vector<StateId> ignored;
    const auto add = [&](const Traits& traits) {
        for (const HookScript& hook : traits.hooks) add_jumps(builder, hook.script, reached, ignored);
    };
    for (const Effect& effect : builder.game.effects) add(effect.traits);
    for (const Item& item : builder.game.items) add(item.traits);
    for (const Ability& ability : builder.game.abilities) add_jumps(builder, ability.script, reached, ignored);
    return reached;
}

void check_reach(Builder& builder) {
    const Game& game = builder.game;
    const std::set<StateId> from_outside = reached_from_outside(builder);
    std::set<std::pair<std::size_t, StateId>> used;  // By the kind that has it, or that it would be inherited from.
    for (const Definition& each : builder.kinds.all) {
        const Kind& kind = game.kinds[each.index];
        std::set<StateId> reached = from_outside;
        std::vector<StateId> pending(reached.begin(), reached.end());
        for (const HookScript& hook : kind.traits.hooks) add_jumps(builder, hook.script, reached, pending);
        while (!pending.empty()) {
            const StateId state = pending.back();
            pending.pop_back();
            add_jumps(builder, kind.states[state.index], reached, pending);
            for (const Definition* above = &each; above != nullptr; above = above->parent)
                used.emplace(above->index, state);
        }
    }
    for (const Definition& each : builder.kinds.all) {
        for (const Node& state : children(each.node->find("states"))) {
            if (used.contains({each.index, game[game.symbols.find(state.key)].state})) continue;
            builder.warning(state.key_span, "unreachable_state", "nothing goes to the state " + base::quoted(state.key),
                            "add a 'goto' to it, or remove it; actors begin in 'idle'");
        }
    }
}

void check_words(Builder& builder) {
    const Game& game = builder.game;
    for (const Mention& each : builder.assigned_words) {
        const auto var = builder.vars.find(each.var);
        if (each.name && var != builder.vars.end())
            builder.expect(each.name, var->second.expect.value_or(Expect::anything), each.span);
    }
    for (const Mention& each : builder.tested_words) {
        const Symbol& symbol = game[each.name];
        const bool defined = symbol.tag || symbol.kind || symbol.effect || symbol.ability || symbol.state ||
                             symbol.level || symbol.message;
        if (defined || each.name <= words::back || builder.given_words.contains(each.name)) continue;
        base::Suggestion suggestion(symbol.text);
        for (const Name given : builder.given_words) suggestion.consider(builder.text(given));
        builder.warning(each.span, "unknown_word", "nothing in the game gives " + base::quoted(symbol.text),
                        suggestion.hint("this test can pass only if the host gives that word"));
    }
}

void check_kind(Builder& builder, const Kind& kind, const Definition& definition) {
    const Game& game = builder.game;
    const auto warn = [&](std::string_view message, std::string hint) {
        builder.warning(definition.node->key_span, "no_effect",
                        base::join({"'", builder.text(kind.name), "' ", message}), std::move(hint));
    };
    const bool senses = kind.stats[stats::sense_range.index].given;
    if (!senses && (kind.traits.hooks_into(Hook::see) || kind.traits.hooks_into(Hook::chat))) {
        warn("sees or chats, but has no senses", "add senses = { range = 5 }");
    }
    if (!kind.vital && (kind.loot || kind.corpse || kind.traits.hooks_into(Hook::die)))
        warn("can never die", "name its 'vital' var");
    if (kind.corpse && game[kind.corpse].corpse) {
        builder.error(definition.node->key_span, "corpse_cycle",
                      "the corpse of " + base::quoted(builder.text(kind.name)) + " leaves a corpse of its own",
                      R"(give the corpse's kind corpse = "")");
    }
    if (!kind.loot) return;
    for (const Pool::Choice& choice : game[kind.loot].one_of)
        builder.expect(choice.name, Expect::item, definition.node->key_span);
}

}  // namespace

void check_design(Builder& builder) {
    check_words(builder);
    // A game that was past a limit has kinds that were never read.
    if (builder.game.kinds.empty() || builder.game.kinds.front().states.empty()) return;
    for (const Definition& each : builder.kinds.all) {
        const Kind& kind = builder.game.kinds[each.index];
        check_loops(builder, kind);
        if (!kind.abstract) check_kind(builder, kind, each);
    }
    check_reach(builder);
}

}  // namespace mobwright::content
