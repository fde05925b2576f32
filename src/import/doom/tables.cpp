#include "import/doom/tables.hpp"

#include <algorithm>

#include "import/doom/stock_figures.hpp"
#include "import/doom/words.hpp"

namespace mobwright::import::doom {
namespace {

using Row = std::vector<std::string_view>;

std::int32_t figure(std::string_view word) { return number_of(word).value_or(0); }

std::string spaced(std::string_view word) {
    std::string name{word};
    std::ranges::replace(name, '_', ' ');
    return name;
}

State stock_state(const Row& row, std::int32_t index) {
    constexpr std::int32_t bright = 32768;
    const bool demon = index >= 477 && index <= 489;
    return {.name = std::string{row[0]},
            .sprite = figure(row[1]),
            .frame = figure(row[2].substr(0, row[2].find('*'))) + (row[2].ends_with('*') ? bright : 0),
            .tics = figure(row[3]),
            .action = std::string{row.size() > 5 ? row[5] : std::string_view{}},
            .next = row[4] == "+" ? index + 1 : figure(row[4]),
            .flags = demon ? fast_flag : 0};
}

Thing stock_thing(const Row& row) {
    Thing thing{.name = spaced(row[0])};
    std::size_t column = 1;
    for (std::int32_t* field :
         {&thing.editor_number, &thing.health, &thing.speed, &thing.radius, &thing.height, &thing.mass,
          &thing.pain_chance, &thing.reaction_time, &thing.damage, &thing.flags, &thing.fast_speed, &thing.spawn.state,
          &thing.see.state, &thing.pain.state, &thing.melee.state, &thing.missile.state, &thing.death.state,
          &thing.gib.state, &thing.raise.state}) {
        *field = figure(row[column++]);
    }
    thing.radius *= fixed_one;
    thing.height *= fixed_one;
    thing.fast_speed = thing.fast_speed == 0 ? unset : thing.fast_speed * fixed_one;
    return thing;
}

Weapon stock_weapon(const Row& row) {
    Weapon weapon{.name = spaced(row[0])};
    std::size_t column = 1;
    for (std::int32_t* field : {&weapon.ammo, &weapon.flags, &weapon.up.state, &weapon.down.state, &weapon.ready.state,
                                &weapon.attack.state, &weapon.flash.state}) {
        *field = figure(row[column++]);
    }
    return weapon;
}

}  // namespace

Tables stock_tables() {
    Tables tables;
    for (const std::string_view row : words_of(state_rows, ";")) {
        const auto index = static_cast<std::int32_t>(tables.states.size());
        tables.states[index] = stock_state(words_of(row), index);
    }
    for (const std::string_view row : words_of(thing_rows, ";")) {
        const auto number = static_cast<std::int32_t>(tables.things.size()) + 1;
        tables.things[number] = stock_thing(words_of(row));
    }
    for (const std::string_view row : words_of(weapon_rows, ";")) tables.weapons.push_back(stock_weapon(words_of(row)));
    return tables;
}

std::string sprite_name(std::int32_t sprite) {
    constexpr std::size_t pitch = 5;
    const std::size_t at = static_cast<std::uint32_t>(sprite) * pitch;
    return at < sprite_names.size() ? std::string{sprite_names.substr(at, pitch - 1)}
                                    : "SPRITE" + std::to_string(sprite);
}

}  // namespace mobwright::import::doom
