// The stages of compile(), in their order. Each reads one part of the source into the game.
#pragma once

#include <string_view>

#include "content/builder.hpp"
#include "content/scripts.hpp"

namespace mobwright::content {

/// The format and the tick, which every duration needs. It is false if the game cannot be read any further.
bool read_clock(Builder& builder);

/// Every name, tag, state, message and rule, so that the order of definitions never matters.
void declare_names(Builder& builder);
void read_maps(Builder& builder);
/// Stats, vars and arguments, with their types.
void declare_values(Builder& builder);

void read_settings(Builder& builder);
void read_pools(Builder& builder);
void read_effects(Builder& builder);
void read_abilities_and_items(Builder& builder);
void read_kinds(Builder& builder);
void read_difficulties(Builder& builder);
void read_placements(Builder& builder);
void read_probes(Builder& builder);

/// What can be settled only when all has been read.
void link(Builder& builder);
void read_succession(Builder& builder);
void take_likenesses(Builder& builder);
void check_design(Builder& builder);

/// Adds `tags`, `immune`, `modify`, `on` and `before` to what was inherited, less what `replaces` drops.
void read_traits(Builder& builder, Traits& traits, const Definition& definition, const Scope& scope);

/// The message of a key of on.told: "help" of "help(against = none)".
std::string_view message_of(const Node& hook);

/// The [game] table, which read_clock has vouched for.
const Node& game_table(const Builder& builder);

/// A table's child, where the table may be missing or be no table.
inline const Node* child(const Node* table, std::string_view key) {
    return table != nullptr && table->type == NodeType::table ? table->find(key) : nullptr;
}

/// Likewise, all its children.
inline std::span<const Node> children(const Node* table) {
    return table != nullptr && table->type == NodeType::table ? std::span<const Node>(table->children)
                                                              : std::span<const Node>();
}

template <class Item>
void add_new(std::vector<Item>& list, const Item& item) {
    if (!has(list, item)) list.push_back(item);
}

/// Starts a definition as a copy of its parent.
template <class Compiled>
Compiled& inherit(std::vector<Compiled>& all, const Definition& definition, std::size_t offset = 0) {
    Compiled& own = all[offset + definition.index];
    if (definition.parent == nullptr) return own;
    Compiled copy = all[offset + definition.parent->index];
    copy.name = own.name;
    copy.abstract = own.abstract;
    return own = std::move(copy);
}

}  // namespace mobwright::content
