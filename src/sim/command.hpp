// The only way in which one actor affects another.
#pragma once

#include <cstdint>

#include "base/word.hpp"
#include "content/hooks.hpp"
#include "record/actor.hpp"
#include "sim/actor_table.hpp"

namespace mobwright::sim {

/// A stretch of Worker::values.
struct Values {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// A server stores these numbers with unread mail, so a new one goes at the end.
enum class Order : std::uint8_t {
    // These keep the world whole, so they are carried out even when a chain is over its budget.
    begin,
    give,
    lose,
    remove,

    hook,
    hear,
    damage,
    heal,
    apply,
    cure,
    tell,
    take,
    loot,
    interact,
    launch,
    place,
    knock_down,
    interrupt,
    revive,
};

static_assert(static_cast<unsigned>(Order::revive) == 18);

enum class Reaction : std::uint8_t {
    none,
    reacting,  ///< Its damage is a reaction.
    spent,     ///< A reaction set it off, so it deals no damage.
};

struct Command {
    Order order = Order::hook;
    content::Hook hook = content::Hook::spawn;
    bool any_life = false;
    bool reaction = false;
    std::uint16_t depth = 0;
    EffectId effect{};    ///< To apply, or that deals this.
    Slot hint = no_slot;  ///< Where the receiver probably is.
    Name name{};
    Ref to{};
    Ref from{};
    Ref third{};  ///< Who is credited, or is homed on.
    Number amount{};
    Word cause{};
    Values values{};
    record::Spot spot{};    ///< Where to go, a velocity, or where items fall if they cannot be delivered.
    bool piercing = false;  ///< Of a launch.
};

}  // namespace mobwright::sim
