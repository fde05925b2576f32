// One thing that the soak does to a world.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mobwright/world.hpp"

namespace mobwright::testkit::soak {

/// From `walk` to `let_be`, each is a call of World.
enum class Verb : std::uint8_t {
    wait,  ///< amount: ticks.
    load,  ///< The world is saved, and replaced by a load of that save. A server crashes instead.
    walk,
    follow,
    move,
    stop,
    use,
    say,
    interact,
    loot,
    wear,
    take_off,
    drop,
    spawn,
    remove,
    revive,
    place,
    launch,  ///< at: units a tick. amount: ticks.
    damage,
    heal,
    apply,  ///< amount: ticks, or 0 for the effect's own duration.
    cure,
    give,
    tell,  ///< amount: the delay.
    set,
    target,
    sleep,
    wake,
    let_be,  ///< Its sleep is automatic again.
    hand_over,
    take_back,
    stall,  ///< amount: ticks, as for the next two.
    disconnect,
    crash,
    trip,  ///< amount: how many calls to get up the body ignores.
    settle,
};

struct Action {
    Verb verb = Verb::wait;
    ActorId actor{};
    ActorId other{};
    Name name{};
    Number amount{};
    Name level{};
    Point at{};
    std::vector<Setting> vars{};  ///< An effect's, all numbers.
    unsigned seat = 0;            ///< Which peer, if there are any.
};

/// Makes the call, if the verb is one.
Result<> call(World& world, const Action& action);

/// Such as "damage 2:7 (rat), by 1:3 (hero), amount 12". The world is as it was before the action.
std::string in_words(const World& world, const Action& action);

}  // namespace mobwright::testkit::soak
