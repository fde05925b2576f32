#include <algorithm>

#include "base/text.hpp"
#include "content/readers.hpp"

namespace mobwright::content {
namespace {

constexpr std::size_t most_definitions = 30'000;
constexpr std::size_t longest_ancestry = 64;
constexpr std::size_t most_searches = 100;  ///< Each searches every name.

const Node& empty_table() {
    static const Node empty;
    return empty;
}

void link_parents(Builder& builder, Family& family, std::string_view noun) {
    std::map<std::string_view, const Definition*> by_name;
    for (const Definition& each : family.all) by_name.emplace(builder.text(each.name), &each);
    std::size_t unknown = 0;
    for (Definition& each : family.all) {
        const Node* extends = each.node->find("extends");
        if (!builder.is(extends, NodeType::text)) continue;
        if (const auto found = by_name.find(extends->text); found != by_name.end()) {
            each.parent = found->second;
            continue;
        }
        base::Suggestion suggestion(extends->text);
        if (++unknown <= most_searches) {
            for (const auto& entry : by_name) suggestion.consider(entry.first);
        }
        builder.error(extends->span, "unknown_name", base::join({"there is no ", noun, " '", extends->text, "'"}),
                      suggestion.hint(base::join({"define it under [", noun, "]"})));
    }
}

/// How many ancestors it has. A line that never ends is reported and cut.
std::size_t ancestry(Builder& builder, Definition& definition) {
    std::size_t depth = 0;
    std::string line = builder.text(definition.name);
    for (const Definition* above = definition.parent; above != nullptr; above = above->parent) {
        line += " -> " + builder.text(above->name);
        if (above != &definition && ++depth <= longest_ancestry) continue;
        const bool cycle = above == &definition;
        builder.error(definition.node->find("extends")->span, cycle ? "inheritance_cycle" : "limit",
                      cycle ? "this extends itself: " + line : "this has more than 64 ancestors",
                      "remove one 'extends'");
        definition.parent = nullptr;
        return 0;
    }
    return depth;
}

void order_family(Builder& builder, Family& family) {
    // A cycle is cut at its first member, before it can be blamed on those that only lead into it.
    for (Definition& each : family.all) {
        const Definition* above = each.parent;
        for (std::size_t depth = 0; above != nullptr && above != &each && depth < longest_ancestry; ++depth)
            above = above->parent;
        if (above == &each) ancestry(builder, each);
    }
    for (Definition& each : family.all) ancestry(builder, each);
    std::vector<std::pair<std::size_t, std::size_t>> depths;
    depths.reserve(family.all.size());
    for (Definition& each : family.all) depths.emplace_back(ancestry(builder, each), each.index);
    std::ranges::sort(depths);
    for (const auto& entry : depths) family.ordered.push_back(&family.all[entry.second]);
}

/// `implicit` is defined by itself: always with `always`, and otherwise only if the game has none of this family.
void declare_family(Builder& builder, Family& family, std::string_view noun, const Keys& keys,
                    std::string_view implicit = {}, bool always = false) {
    const auto add = [&](std::string_view text, const Node* node) {
        family.all.push_back({.node = node != nullptr ? node : &empty_table(),
                              .name = builder.intern(text),
                              .index = family.all.size(),
                              .label = base::join({noun, ".", text})});
    };
    const Node* table = builder.source.root.find(noun);
    for (const Node& node : builder.entries(table)) {
        if (node.key.empty()) builder.error(node.key_span, "bad_name", "this name is empty", "give it a name");
        if (!builder.room_for(family.all.size(), most_definitions, base::join({"of [", noun, "]"}), node.key_span))
            break;
        add(node.key, builder.table(&node, keys));
    }
    if (!implicit.empty() && (always ? child(table, implicit) == nullptr : family.all.empty())) add(implicit, nullptr);
    if (has(keys.names, "extends")) link_parents(builder, family, noun);
    order_family(builder, family);
}

template <class Compiled, class Id>
void number_family(Builder& builder, const Family& family, std::vector<Compiled>& into, Id Symbol::* id) {
    for (const Definition& each : family.all) {
        builder.game.symbols[each.name].*id = Id::at(into.size());
        Compiled& compiled = into.emplace_back();
        compiled.name = each.name;
        if constexpr (requires { compiled.abstract; })
            compiled.abstract = builder.flag(each.node->find("abstract")).value_or(false);
    }
}

void declare_traits(Builder& builder, const Family& family) {
    Symbols& symbols = builder.game.symbols;
    for (const Definition& each : family.all) {
        for (const Name tag : builder.names(each.node->find("tags"), Expect::anything)) symbols[tag].tag = true;
        for (const Node& hook : children(child(each.node->find("on"), "told")))
            symbols[builder.intern(message_of(hook))].message = true;
    }
}

void declare_state(Builder& builder, Name name, Span span) {
    Game& game = builder.game;
    if (game[name].state || !builder.room_for(game.states.size(), most_definitions, "names of states", span)) return;
    game.symbols[name].state = StateId::at(game.states.size());
    game.states.push_back(name);
}

void declare_rule(Builder& builder, const Node& node) {
    std::vector<SyntaxError> errors;
    const Expression heading = parse_heading(node.key, errors);
    const auto has_default = [](const Expression& part) { return part.form != Form::wrong; };
    if (!errors.empty() || std::ranges::any_of(heading.parts, has_default)) {
        return builder.error(node.key_span, "bad_name", base::quoted(node.key) + " is not the name of a rule",
                             "write one word, or a word with its parameters in quotes: \"foe(who)\"");
    }
    if (!builder.is(&node, NodeType::text)) return;
    Rule rule{.node = &node, .parameters{}, .body = parse_reporting(builder, node)};
    for (const Expression& part : heading.parts) rule.parameters.push_back(part.label);
    if (!builder.rules.emplace(heading.text, std::move(rule)).second) {
        builder.error(node.key_span, "duplicate", "there are two rules named " + base::quoted(heading.text),
                      "rename one");
    }
}

}  // namespace

std::string_view message_of(const Node& hook) {
    return base::trimmed(std::string_view(hook.key).substr(0, hook.key.find('(')));
}

void declare_names(Builder& builder) {
    Game& game = builder.game;
    declare_family(builder, builder.kinds, "kind", keys::kind,
                   game_table(builder).find("pile") == nullptr ? "pile" : "", true);
    declare_family(builder, builder.effects, "effect", keys::effect);
    declare_family(builder, builder.items, "item", keys::item);
    declare_family(builder, builder.abilities, "ability", keys::ability);
    declare_family(builder, builder.pools, "pool", keys::pool);
    declare_family(builder, builder.difficulties, "difficulty", keys::difficulty, "normal");
    declare_family(builder, builder.levels, "level", keys::level, "world");

    number_family(builder, builder.kinds, game.kinds, &Symbol::kind);
    number_family(builder, builder.effects, game.effects, &Symbol::effect);
    number_family(builder, builder.items, game.items, &Symbol::item);
    number_family(builder, builder.items, game.abilities, &Symbol::ability);
    number_family(builder, builder.abilities, game.abilities, &Symbol::ability);
    number_family(builder, builder.pools, game.pools, &Symbol::pool);
    number_family(builder, builder.difficulties, game.difficulties, &Symbol::difficulty);
    number_family(builder, builder.levels, game.levels, &Symbol::level);

    for (const Definition& each : builder.abilities.all) {
        if (!game[each.name].item) continue;
        builder.error(each.node->key_span, "duplicate",
                      base::quoted(builder.text(each.name)) + " is both an ability and an item",
                      "rename one, since use() takes either");
    }
    for (const Name tag : {words::alive, words::down, words::dead, words::player, words::pet, words::spawn_point})
        game.symbols[tag].tag = true;
    for (const Family* family : {&builder.kinds, &builder.effects, &builder.items, &builder.abilities})
        declare_traits(builder, *family);
    for (const Definition& each : builder.items.all) {
        if (const Name slot = builder.name(each.node->find("slot"), Expect::anything)) game.symbols[slot].slot = true;
    }
    declare_state(builder, words::idle, {});
    for (const Definition& each : builder.kinds.all) {
        for (const Node& state : builder.entries(each.node->find("states")))
            declare_state(builder, builder.intern(state.key), state.key_span);
    }
    for (const Node& rule : builder.entries(builder.source.root.find("rule"))) declare_rule(builder, rule);
}

}  // namespace mobwright::content
