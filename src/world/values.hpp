// Between the host's names and values, and the game's.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "world/state.hpp"

namespace mobwright::world {

/// Only the host can make such a Number, and none may get into a world.
constexpr bool is_nan(Number number) { return number.millionths() < -Number::limit; }
constexpr bool is_nan(const Point& point) { return is_nan(point.x) || is_nan(point.y) || is_nan(point.z); }
Error not_finite();

Result<Name> resolve(const content::Game& game, NameRef name, content::Expect expect);

/// Appends a value as the words of that var.
Result<> append_value(const State& state, const content::Symbol& var, const Value& value,
                      std::vector<record::Var>& into);

/// With a message, the settings are its arguments.
Result<> append_settings(const State& state, std::span<const Setting> settings, std::vector<record::Var>& into,
                         std::string_view message = {});

/// The symbol of a var, or with `or_stat` of a stat too.
Result<const content::Symbol*> resolve_value(const content::Game& game, NameRef name, bool or_stat);

/// An actor whose life has ended is given as it was; the caller decides whether that matters.
Value value_of(const content::NameLists& names, Scalar type, Word word);

}  // namespace mobwright::world
