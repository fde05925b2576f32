#include "net/audience.hpp"

#include <algorithm>

namespace mobwright::net {
namespace {

using record::Seen;

template <class Type>
void blank(Type& value, Seen audience);

template <class Item>
void blank(std::vector<Item>& items, Seen audience) {
    for (Item& item : items) blank(item, audience);
}

template <class Type>
void blank(Type& value, Seen audience) {
    if constexpr (record::HasFields<Type>) {
        record::for_each_field<Type>([&](const auto& field) {
            if (field.seen <= audience) return blank(value.*field.member, audience);
            value.*field.member = record::defaults<Type>().*field.member;
        });
    }
}

/// What a corpse, a chest or a pile holds is there for anyone to take.
bool is_a_holder(const content::Kind& kind) {
    return !kind.vital && !content::has(kind.traits.tags, content::words::player);
}

/// A copy computes its stats as its owner does, so it needs whatever they read.
bool may_see(const record::Var& var, const record::Actor& actor, Seen audience, const content::Game& game) {
    const content::Var& definition = game[var.name];
    if (var.owner == 0) return audience != Seen::everyone || definition.shown.value_or(definition.feeds_stats);
    const auto effect = std::ranges::find(actor.effects, var.owner, &record::Effect::serial);
    if (effect == actor.effects.end()) return false;
    return audience != Seen::everyone || definition.shown.value_or(!game[effect->name].traits.modifiers.empty());
}

}  // namespace

void withhold(record::Actor& actor, Seen audience, const content::Game& game) {
    blank(actor, audience);
    std::erase_if(actor.detail.vars, [&](const record::Var& var) { return !may_see(var, actor, audience, game); });
    if (audience != Seen::everyone || is_a_holder(game[actor.core.kind])) return;
    std::erase_if(actor.detail.items, [](const record::Stack& stack) { return !stack.worn; });
    for (record::Stack& stack : actor.detail.items) stack.count = 1;
}

Seen audience_of(EventType type, const content::Kind& kind) {
    switch (type) {
        case EventType::item_gained:
        case EventType::item_lost: return is_a_holder(kind) ? Seen::everyone : Seen::controller;
        case EventType::refused: return Seen::controller;
        case EventType::fault:
        case EventType::asked: return Seen::owner;
        default: return Seen::everyone;
    }
}

}  // namespace mobwright::net
