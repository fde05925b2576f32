// Where Doom's actions send a thing or a weapon within one tic.
//
// The world stands still within a tic, so a loop is sought in one situation at a time. Otherwise every monster would
// seem to loop: Look wakes it because it has a target, and Chase sends it back because it has none.
#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "import/doom/tables.hpp"

namespace mobwright::import::doom {

/// A weapon has two steppers: its own and its muzzle flash's.
struct Place {
    std::int32_t state = 0;
    bool flash = false;

    auto operator<=>(const Place&) const = default;
};

/// What a thing's target is.
enum class Target : std::uint8_t { none, hidden, in_sight, in_reach };

/// What a weapon's holder does. A loop that both spends ammunition and checks it comes to an end. So only `spending`
/// follows the actions that spend it, and it does not follow those that check it.
enum class Holder : std::uint8_t { idle, firing, switching, spending, out_of_ammo, dead };

/// What an action does in one situation.
struct Step {
    bool goes_on = true;            ///< It may return with the state unchanged.
    bool may_stop = false;          ///< It may end a loop by a way that is not listed.
    std::vector<Place> jumps{};     ///< It may change its own stepper's state to one of these.
    std::vector<Place> impulses{};  ///< The same, but on occasions that may never come, so they are no way out.
    std::vector<Place> calls{};     ///< It runs the other stepper from here.
    std::vector<Place> later{};     ///< It can lead here, though never as part of a loop.
};

Step step_of(const Thing& thing, const State& state, Target target);
Step step_of(const Weapon& weapon, Place place, const State& state, Holder holder);

/// The states that the engine itself puts them in.
std::vector<Place> starts_of(const Thing& thing, std::int32_t number, const Tables& tables);
std::vector<Place> starts_of(const Weapon& weapon);

}  // namespace mobwright::import::doom
