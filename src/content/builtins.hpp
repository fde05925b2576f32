// What scripts can call. This layer knows the signatures; the rules give them their meaning.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "content/script.hpp"

namespace mobwright::content {

// clang-format off
enum class Builtin : std::uint8_t {
    // Commands.
    damage, heal, apply, cure, tell, reward, give, take, loot, interact, launch, place, knock_down, interrupt, revive,
    remove,
    // Own actions.
    use, spawn, walk, step, lift, stop, say, noise, provoke, wear, take_off, drop, unschedule, emit, show,
    // Questions.
    near, distance, gap, bearing, sees, reaches, trace, fits, inside, offset, carried, items, wearing, stacks, ready,
    threat, rivals, minions, floor_at, ceiling_at, floors_beside, ceilings_beside, echo,
    // Numbers.
    chance, random, pick, range,
    // Fields, of the actor that is their argument.
    target, master, home, at, facing, radius, kind, state, life, heard, was, moving, casting, asleep,
    // What the compiler calls for its own constructs.
    now, aim, source, set_var, set_effect_var, set_home, end_effect, actor_is, kind_is, name_is, cause_is, make_cause,
    make_list, blank_list, sort_list, first, last, member, count, pick_from_pool,
    // What only a scenario may ask.
    events, event_tick, event_amount, event_name, event_other, view,
    /// Not a call: the compiler makes it into instructions.
    inlined,
};
// clang-format on

inline constexpr unsigned builtin_count = static_cast<unsigned>(Builtin::inlined);

enum class Type : std::uint8_t {
    nothing,
    number,
    flag,
    time,
    name,
    actor,
    place,
    cause,
    effect,
    event,
    list,
    /// The value of something that was already reported as wrong. It passes for any type.
    unknown,
};

/// "a number", "an actor".
std::string_view describe(Type type);

/// What a name must be the name of.
enum class Expect : std::uint8_t {
    anything,
    kind,
    kind_or_pool,
    effect,
    effect_or_tag,
    item,
    item_or_tag,
    ability,
    usable,
    message,
    pool,
    level,
    difficulty,
    state,
    tag,
    area,
    slot,
};

/// How much of the world a script may touch. Each includes those before it.
enum class Access : std::uint8_t { constant, own_values, questions, actions };

enum class Takes : std::uint8_t {
    number,
    flag,
    name,
    actor,
    where,  ///< An actor or a place. Its first word tells which, since an actor's is far greater than any name.
    tags,   ///< One name or a list of a few, as a Cause.
    values  ///< `{ a = 1 }`: a count, then a var and its value for each.
};

enum class Need : std::uint8_t { required, optional, option, required_option };

struct Parameter {
    std::string_view name;
    Takes takes = Takes::number;
    Need need = Need::required;
    Expect expect = Expect::anything;
};

struct Signature {
    std::string_view name;
    Builtin builtin = Builtin::inlined;
    Access access = Access::actions;
    Type result = Type::nothing;
    std::vector<Parameter> parameters{};
    Type element = Type::nothing;  ///< Of a list that it gives.
    Op op = Op::finish;            ///< The instruction that is the whole of a pure function.
};

struct Field {
    std::string_view name;
    Builtin builtin;
    Type type;
    Expect expect = Expect::anything;
};

std::span<const Signature> signatures();
std::span<const Field> fields();
std::span<const Field> event_fields();

}  // namespace mobwright::content
