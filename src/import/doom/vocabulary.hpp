// The names that DeHackEd, BEX, MBF and MBF21 give to fields, flags and actions. Case and spacing do not matter.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "import/doom/tables.hpp"

namespace mobwright::import::doom {

/// What a field's value means.
enum class Meaning : std::uint8_t { number, picture, state, thing_bits, mbf21_thing_bits, state_bits, weapon_bits };

struct Field {
    std::int32_t* value = nullptr;  ///< Null when there is no such field.
    Meaning meaning = Meaning::number;
    bool mbf21 = false;
    Origin* changed = nullptr;  ///< An entry's own.
};

Field field_of(State& state, std::string_view key);
Field field_of(Thing& thing, std::string_view key);
Field field_of(Weapon& weapon, std::string_view key);

/// Whether a block such as "MISC" or "AMMO" has this key.
bool is_setting(std::string_view block, std::string_view key);

std::optional<std::int32_t> flag_named(Meaning meaning, std::string_view name);

struct Action {
    std::string_view name{};  ///< As State::action spells it.
    bool mbf21 = false;
};

/// The name may start with "A_". "NULL" is the empty action.
std::optional<Action> action_named(std::string_view name);

}  // namespace mobwright::import::doom
