#include "base/text.hpp"
#include "content/readers.hpp"

namespace mobwright::content {
namespace {

void read_costs(Builder& builder, Ability& ability, const Node* costs, const Scope& scope) {
    for (const Node& node : builder.entries(costs)) {
        const Name name = builder.intern(node.key);
        if (const auto var = builder.vars.find(name);
            var == builder.vars.end() || !var->second.of_actors || var->second.type != Type::number) {
            base::Suggestion suggestion(node.key);
            for (const auto& entry : builder.vars) suggestion.consider(builder.text(entry.first));
            builder.error(node.key_span, "unknown_name",
                          "there is no number var " + base::quoted(node.key) + " to pay with",
                          suggestion.hint("declare it under 'vars'"));
            continue;
        }
        Cost cost{builder.game[name].var};
        read_formula(builder, cost.amount, &node, scope);
        std::erase_if(ability.costs, [&](const Cost& each) { return each.var == cost.var; });
        ability.costs.push_back(cost);
    }
}

void read_ability(Builder& builder, Ability& ability, const Definition& definition) {
    const Node& node = *definition.node;
    const Scope scope{definition.label};
    const auto asking = [&](std::string_view key) { return scope.at(key, Access::questions, offers::other); };
    ability.lineage.push_back(definition.name);
    for (const Name tag : builder.names(node.find("tags"), Expect::anything)) add_new(ability.lineage, tag);
    if (const Node* script = node.find("do"))
        ability.script = compile_script(builder, script, scope.at("do", Access::actions, offers::other));
    if (const Node* needs = node.find("needs"))
        ability.needs = compile_getter(builder, needs, asking("needs"), Type::flag);
    read_measure(builder, ability.range, node.find("range"), asking("range"));
    read_measure(builder, ability.cast, node.find("cast"), asking("cast"));
    read_measure(builder, ability.cooldown, node.find("cooldown"), asking("cooldown"));
    read_measure(builder, ability.charges, node.find("charges"), scope.at("charges", Access::own_values));
    read_costs(builder, ability, node.find("cost"), asking("cost"));
    if (const Node* shares = node.find("shares")) ability.shares = builder.name(shares, Expect::anything);
    if (const Node* channel = builder.table(node.find("channel"), keys::channel)) {
        read_measure(builder, ability.channel_for, channel->find("lasts"), asking("channel.lasts"));
        read_measure(builder, ability.channel_every, channel->find("every"), asking("channel.every"));
        if (!ability.channel_for.given || !ability.channel_every.given) {
            builder.error(channel->span, "missing_key", "a channel needs 'lasts' and 'every'",
                          R"(write { lasts = "3s", every = "1s" })");
        }
    }
    if (const Node* charges = node.find("charges");
        charges != nullptr && !ability.cooldown.given && !ability.abstract) {
        builder.error(charges->key_span, "missing_key", "charges return with a cooldown, and there is none",
                      R"(add cooldown = "5s")");
    }
}

void read_item(Builder& builder, const Definition& definition) {
    Item& item = inherit(builder.game.items, definition);
    read_traits(builder, item.traits, definition, {definition.label});
    if (const Node* slot = definition.node->find("slot")) item.slot = builder.name(slot, Expect::anything);
    const Traits& traits = item.traits;
    if (!item.abstract && !item.slot &&
        (!traits.modifiers.empty() || !traits.hooks.empty() || !traits.immune.empty())) {
        builder.error(definition.node->key_span, "missing_key",
                      "this item has modifiers, hooks or immunities, but cannot be worn",
                      R"(add a slot, such as slot = "body")");
    }
    Ability& use = inherit(builder.game.abilities, definition);
    use.item = ItemId::at(definition.index);
    read_ability(builder, use, definition);
}

void read_row(Builder& builder, Pool& pool, const Node& node, const Scope& scope) {
    if (builder.table(&node, keys::row) == nullptr) return;
    if (node.find("item") == nullptr)
        return builder.error(node.span, "missing_key", "this row has no item", R"(add item = "NAME")");
    Pool::Row row{builder.game[builder.name(node.find("item"), Expect::item)].item, Formula::of(Number(1)),
                  Formula::of(Number(1))};
    read_formula(builder, row.count, node.find("count"), scope);
    read_formula(builder, row.chance, node.find("chance"), scope);
    if (const Number chance = row.chance.constant.number(); !row.chance.script && (chance > 1 || chance < 0)) {
        builder.error(node.find("chance")->span, "out_of_range", "a chance is from 0 to 1",
                      R"(write a percentage as "60%")");
    }
    pool.each_of.push_back(row);
}

void read_choice(Builder& builder, Pool& pool, const Node& node, const Scope& scope) {
    const Name name = builder.intern(node.key);
    if (const Symbol& symbol = builder.game[name]; !symbol.effect && !symbol.ability && !symbol.message) {
        builder.expect(name, Expect::kind, node.key_span);
    }
    const Number weight = compile_value(builder, node, scope, Type::number).constant[0].number();
    if (weight < 0) builder.error(node.span, "out_of_range", "a weight cannot be negative", "write 0 or more");
    if (weight <= 0) return;
    pool.one_of.push_back({name, weight});
    pool.total_weight += weight;
}

}  // namespace

void read_abilities_and_items(Builder& builder) {
    for (const Definition* each : builder.items.ordered) read_item(builder, *each);
    for (const Definition* each : builder.abilities.ordered) {
        read_ability(builder, inherit(builder.game.abilities, *each, builder.items.all.size()), *each);
    }
}

void read_pools(Builder& builder) {
    for (const Definition& each : builder.pools.all) {
        Pool& pool = builder.game.pools[each.index];
        for (const Node& node : builder.entries(each.node->find("one_of")))
            read_choice(builder, pool, node, {each.label + ".one_of", Access::constant});
        if (const Node* rows = each.node->find("each_of"); builder.is(rows, NodeType::list)) {
            for (const Node& node : rows->children)
                read_row(builder, pool, node, {each.label + ".each_of", Access::questions});
        }
    }
}

}  // namespace mobwright::content
