// Visits every plain value of a record, found from the field lists, so that a change of names, ids or times reaches
// any field that is added later.
#pragma once

#include <vector>

#include "record/actor.hpp"

namespace mobwright::record {

template <class Type, class Visit>
void for_each_leaf(Type& value, Visit& visit);

template <class Item, class Visit>
void for_each_leaf(std::vector<Item>& items, Visit& visit) {
    for (Item& item : items) for_each_leaf(item, visit);
}

/// `visit` need take only the types that it cares about. A Var is one value.
template <class Type, class Visit>
void for_each_leaf(Type& value, Visit& visit) {
    if constexpr (HasFields<Type>) {
        for_each_field<Type>([&](const auto& field) { for_each_leaf(value.*field.member, visit); });
    } else if constexpr (requires { visit(value); }) {
        visit(value);
    }
}

template <class... Visits>
struct Overloaded : Visits... {
    using Visits::operator()...;
};

template <class... Visits>
Overloaded(Visits...) -> Overloaded<Visits...>;

}  // namespace mobwright::record
