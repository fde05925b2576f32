// Doom's states, things and weapons: the tables that a patch changes.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace mobwright::import::doom {

/// A line of a patch. Later ones compare greater.
struct Origin {
    std::size_t patch = 0;
    std::uint32_t line = 0;  ///< From 1; 0 for what no patch has set.

    auto operator<=>(const Origin&) const = default;
};

/// Stands for a figure that no patch has set, and whose stock value these tables do not hold.
inline constexpr std::int32_t unset = INT32_MIN;

inline constexpr std::int32_t fixed_one = 65536;
inline constexpr std::int32_t stock_states = 1076;
inline constexpr std::int32_t stock_things = 145;
inline constexpr std::int32_t shootable_flag = 0x4;    ///< In Thing::flags.
inline constexpr std::int32_t missile_flag = 0x10000;  ///< In Thing::flags.
inline constexpr std::int32_t fast_flag = 0x1;         ///< In State::flags.
inline constexpr std::int32_t no_autofire_flag = 0x4;  ///< In Weapon::flags.
inline constexpr std::int32_t no_ammo = 5;             ///< As Weapon::ammo.

struct State {
    std::string name{};  ///< Empty past the stock table.
    std::int32_t sprite = 138;
    std::int32_t frame = 0;  ///< Plus 32,768 when it is bright.
    std::int32_t tics = -1;
    std::string action{};  ///< Such as "Chase", or empty.
    std::int32_t next = 0;
    std::int32_t misc1 = 0;
    std::int32_t misc2 = 0;
    std::int32_t flags = 0;
    std::array<std::int32_t, 8> args{};
    Origin changed{};  ///< The last line that set anything but its picture.
};

/// Where a thing or weapon enters the states. State 0 means that it has no such entry.
struct Entry {
    std::int32_t state = 0;
    Origin changed{};
};

/// Figures are as a patch writes them: lengths, and the speeds of missiles, are times 65,536.
struct Thing {
    std::string name{};
    std::int32_t editor_number = -1;
    std::int32_t health = 0;
    std::int32_t speed = 0;
    std::int32_t radius = 0;
    std::int32_t height = 0;
    std::int32_t mass = 0;
    std::int32_t pain_chance = 0;
    std::int32_t reaction_time = 0;
    std::int32_t damage = 0;
    std::int32_t flags = 0;
    std::int32_t fast_speed = unset;
    std::int32_t mbf21_flags = unset;
    std::int32_t melee_range = unset;
    std::int32_t infighting_group = unset;
    std::int32_t projectile_group = unset;
    std::int32_t splash_group = unset;
    std::int32_t dropped_item = unset;
    std::int32_t see_sound = unset;
    std::int32_t attack_sound = unset;
    std::int32_t pain_sound = unset;
    std::int32_t death_sound = unset;
    std::int32_t active_sound = unset;
    std::int32_t rip_sound = unset;
    Entry spawn{}, see{}, pain{}, melee{}, missile{}, death{}, gib{}, raise{};
    Origin changed{};
};

struct Weapon {
    std::string name{};
    std::int32_t ammo = no_ammo;
    std::int32_t ammo_per_shot = unset;
    std::int32_t flags = 0;
    Entry up{}, down{}, ready{}, attack{}, flash{};
    Origin changed{};
};

/// What a patch sets outside the three tables, such as ammunition, cheats and texts.
struct Setting {
    std::string block{};  ///< In capitals, such as "AMMO", "TEXT" or "[STRINGS]".
    std::int32_t index = 0;
    std::string key{};
    std::string value{};
    Origin origin{};
};

struct Tables {
    std::map<std::int32_t, State> states{};  ///< From 0. A patch may add any number, with gaps.
    std::map<std::int32_t, Thing> things{};  ///< From 1, as patches count.
    std::vector<Weapon> weapons{};
    std::vector<Setting> settings{};
    bool needs_mbf21 = false;  ///< No older engine could run the patches.
};

inline std::vector<Entry> entries_of(const Thing& thing) {
    return {thing.spawn, thing.see, thing.pain, thing.melee, thing.missile, thing.death, thing.gib, thing.raise};
}

inline std::vector<Entry> entries_of(const Weapon& weapon) {
    return {weapon.up, weapon.down, weapon.ready, weapon.attack, weapon.flash};
}

/// Doom 1.9, with the additions of Boom and MBF.
Tables stock_tables();

/// Such as "TROO". One that Doom does not have is "SPRITE" and its number.
std::string sprite_name(std::int32_t sprite);

}  // namespace mobwright::import::doom
