#include <algorithm>

#include "base/text.hpp"
#include "content/named_actors.hpp"
#include "content/readers.hpp"

namespace mobwright::content {
namespace {

constexpr auto reserved =
    keys::list("self", "other", "it", "now", "this", "source", "attacker", "cause", "corpse", "amount", "true", "false",
               "none", "never", "anywhere", "nowhere", "target", "facing");

bool well_named(Builder& builder, const Node& node) {
    if (is_bare_word(node.key) && !has(reserved, node.key)) return true;
    const bool taken = is_keyword(node.key) || has(reserved, node.key);
    builder.error(
        node.key_span, "bad_name",
        base::quoted(node.key) + (taken ? " is a word of the script language" : " cannot be written in a script"),
        taken ? "choose another name" : "use letters, digits and _, as in max_health");
    return false;
}

void declare_stats(Builder& builder, const Node* table, std::set<Name>& owner) {
    for (const Node& node : builder.entries(table)) {
        if (builder.given_up()) return;
        if (!well_named(builder, node)) continue;
        const Name name = builder.intern(node.key);
        owner.insert(name);
        if (builder.stats.emplace(name, Declaration{&node, node.key_span}).second) {
            builder.game.symbols[name].stat = builder.add_stat(name, node.key_span);
        }
    }
}

void declare_vars(Builder& builder, const Node* table, std::set<Name>* owner) {
    for (const Node& node : builder.entries(table)) {
        if (builder.given_up()) return;
        if (!well_named(builder, node)) continue;
        const Name name = builder.intern(node.key);
        if (owner != nullptr && builder.stats.contains(name)) {
            builder.error(node.key_span, "duplicate", base::quoted(node.key) + " is both a stat and a var",
                          "rename one");
            continue;
        }
        if (!builder.vars.contains(name) && !builder.room_for(builder.vars.size(), most_vars, "vars", node.key_span))
            return;
        Declaration& declared = builder.vars.emplace(name, Declaration{.span = node.key_span}).first->second;
        if (declared.start == nullptr) declared.start = node.type == NodeType::table ? node.find("start") : &node;
        declared.of_actors = declared.of_actors || owner != nullptr;
        if (owner != nullptr) owner->insert(name);
    }
}

void declare_bounds(Builder& builder, const Node* table) {
    for (const Node& node : children(table)) {
        const VarId id = builder.game[builder.intern(node.key)].var;
        if (!id) continue;
        if (child(&node, "min") != nullptr && !builder.game[id].min)
            builder.game.vars[id.index].min = builder.add_stat({}, node.span);
        if (child(&node, "max") != nullptr && !builder.game[id].max)
            builder.game.vars[id.index].max = builder.add_stat({}, node.span);
    }
}

/// A kind may speak of what its ancestors and its descendants have.
void share_among_relatives(Family& kinds) {
    std::vector<std::pair<std::set<Name>, std::set<Name>>> own;
    own.reserve(kinds.all.size());
    for (const Definition& each : kinds.all) own.emplace_back(each.values, each.states);
    const auto give = [&](Definition& to, const Definition& from) {
        to.values.insert(own[from.index].first.begin(), own[from.index].first.end());
        to.states.insert(own[from.index].second.begin(), own[from.index].second.end());
    };
    for (Definition& each : kinds.all) {
        for (const Definition* above = each.parent; above != nullptr; above = above->parent) {
            give(each, *above);
            give(kinds.all[above->index], each);
        }
    }
}

void set_argument(std::vector<Argument>& arguments, const Argument& argument) {
    std::erase_if(arguments, [&](const Argument& each) { return each.name == argument.name; });
    arguments.push_back(argument);
}

void declare_effect_vars(Builder& builder, Definition& effect) {
    if (effect.parent != nullptr) effect.arguments = effect.parent->arguments;
    for (const Node& node : children(effect.node->find("vars"))) {
        const Name name = builder.intern(node.key);
        if (!builder.vars.contains(name)) continue;
        const Type type = type_of(builder, name, false);
        Argument argument{name, builder.game[name].var, type};
        // A time has no constant, and its start serves only to give its type.
        const bool moment = type == Type::time && node.type == NodeType::text && base::trimmed(node.text) == "now";
        if (!moment)
            argument.start = compile_value(builder, node, {effect.label + ".vars", Access::constant}, type).constant;
        set_argument(effect.arguments, argument);
    }
}

void declare_arguments(Builder& builder, const Node& hook) {
    const std::size_t bracket = hook.key.find('(');
    if (bracket == std::string::npos) return;
    const Node heading{.type = NodeType::text, .span = hook.key_span, .text = "message" + hook.key.substr(bracket)};
    std::vector<SyntaxError> errors;
    const Expression parsed = parse_heading(heading.text, errors);
    for (SyntaxError& each : errors)
        builder.error(hook.key_span, "syntax", std::move(each.message), std::move(each.hint));
    const std::string_view message = message_of(hook);
    std::vector<Argument>& arguments = builder.messages[builder.intern(message)];
    for (const Expression& part : parsed.parts) {
        if (part.form == Form::wrong) {
            builder.error(hook.key_span, "syntax", "the argument " + base::quoted(part.label) + " has no default",
                          "give one, which also gives its type: " + part.label + " = 0");
        }
        const Computed start =
            compile_value(builder, heading, part, {"an argument's default", Access::constant}, Type::unknown);
        const Name name = builder.intern(part.label);
        const auto earlier = std::ranges::find(arguments, name, &Argument::name);
        if (earlier == arguments.end()) {
            arguments.push_back(
                {name, builder.add_var(base::join({message, "(", part.label, ")"}), start.type, hook.key_span),
                 start.type, start.constant});
        } else if (earlier->type != start.type || earlier->start != start.constant) {
            builder.error(hook.key_span, "duplicate",
                          base::join({"another hook gives '", part.label, "' of '", message, "' another default"}),
                          "give the same default everywhere");
        }
    }
}

}  // namespace

bool is_value_word(const Source& source, std::string_view word) {
    const auto declares = [&](const Node& table) {
        return child(table.find("stats"), word) != nullptr || child(table.find("vars"), word) != nullptr;
    };
    const Node* settings = source.root.find("game");
    return has(reserved, word) || std::ranges::find(fields(), word, &Field::name) != fields().end() ||
           (settings != nullptr && declares(*settings)) ||
           std::ranges::any_of(children(source.root.find("kind")), declares);
}

void declare_values(Builder& builder) {
    Game& game = builder.game;
    game.stats.resize(stats::fixed_count);
    builder.add_var("target", Type::actor, {});
    builder.add_var("facing", Type::number, {});
    builder.add_var("(credit)", Type::actor, {});

    const Node& settings = game_table(builder);
    declare_stats(builder, settings.find("stats"), builder.game_values);
    for (Definition* each : builder.kinds.ordered) declare_stats(builder, each->node->find("stats"), each->values);
    declare_vars(builder, settings.find("vars"), &builder.game_values);
    for (Definition* each : builder.kinds.ordered) {
        declare_vars(builder, each->node->find("vars"), &each->values);
        for (const Node& state : children(each->node->find("states"))) each->states.insert(builder.intern(state.key));
    }
    for (const Definition* each : builder.effects.ordered) declare_vars(builder, each->node->find("vars"), nullptr);
    if (builder.given_up() || !builder.room_for_kinds(game.stats.size(), builder.vars.size(), settings.key_span))
        return;
    share_among_relatives(builder.kinds);

    for (const auto& entry : builder.stats) type_of(builder, entry.first, true);
    for (const auto& entry : builder.vars) type_of(builder, entry.first, false);

    declare_bounds(builder, settings.find("vars"));
    for (const Definition& each : builder.kinds.all) declare_bounds(builder, each.node->find("vars"));
    for (Definition* each : builder.effects.ordered) declare_effect_vars(builder, *each);
    for (const Family* family : {&builder.kinds, &builder.effects, &builder.items}) {
        for (const Definition& each : family->all) {
            for (const Node& hook : children(child(each.node->find("on"), "told"))) declare_arguments(builder, hook);
        }
    }
}

}  // namespace mobwright::content
