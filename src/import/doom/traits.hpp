// What a thing is: its name, its flags, and what Doom's engine knows of it by its number.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "import/doom/tables.hpp"

namespace mobwright::import::doom {

inline constexpr std::int32_t player_number = 1;
inline constexpr std::int32_t lost_soul_number = 19;
inline constexpr std::int32_t landing_number = 42;

/// A thing of the tables, with its number.
struct Sort {
    std::int32_t number = 0;
    const Thing& thing;

    /// By the name that BEX or MBF21 gives to the flag.
    [[nodiscard]] bool has(std::string_view flag) const;
    [[nodiscard]] std::int32_t mbf21_flags() const;

    [[nodiscard]] bool is_missile() const { return number != player_number && has("MISSILE"); }
    [[nodiscard]] bool is_creature() const { return number == player_number || (has("SHOOTABLE") && !is_missile()); }
    [[nodiscard]] bool is_monster() const;

    /// The number of the thing that it drops, or 0.
    [[nodiscard]] std::int32_t drop() const;
    /// Missiles do no direct harm within a species. 0 is none.
    [[nodiscard]] std::int64_t species() const;

    [[nodiscard]] std::string kind() const;
};

/// A figure in 65,536ths, as a script writes it.
std::string from_fixed(std::int64_t figure);

}  // namespace mobwright::import::doom
