// What patches set outside things and their states.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "import/doom/job.hpp"
#include "import/doom/words.hpp"
#include "import/toml_writer.hpp"

namespace mobwright::import::doom {
namespace {

struct Figure {
    std::string_view stat;
    std::int32_t value;
    std::string_view key;
    std::string_view block = "MISC";
    std::int32_t index = 0;
};

constexpr std::array stock_figures{
    Figure{"first_health", 100, "Initial Health"},
    Figure{"first_bullets", 50, "Initial Bullets"},
    Figure{"most_health", 200, "Max Health"},
    Figure{"most_armour", 200, "Max Armor"},
    Figure{"green_class", 1, "Green Armor Class"},
    Figure{"blue_class", 2, "Blue Armor Class"},
    Figure{"most_soulsphere", 200, "Max Soulsphere"},
    Figure{"soulsphere_health", 100, "Soulsphere Health"},
    Figure{"megasphere_health", 200, "Megasphere Health"},
    Figure{"bfg_cells", 40, "BFG Cells/Shot"},
    Figure{"most_bullets", 200, "Max ammo", "AMMO", 0},
    Figure{"most_shells", 50, "Max ammo", "AMMO", 1},
    Figure{"most_cells", 300, "Max ammo", "AMMO", 2},
    Figure{"most_rockets", 50, "Max ammo", "AMMO", 3},
    Figure{"clip_of_bullets", 10, "Per ammo", "AMMO", 0},
    Figure{"clip_of_shells", 4, "Per ammo", "AMMO", 1},
    Figure{"clip_of_cells", 20, "Per ammo", "AMMO", 2},
    Figure{"clip_of_rockets", 1, "Per ammo", "AMMO", 3},
};

void list_changed_frames(Job& job) {
    const auto list = [&](std::int32_t first, std::int32_t last, Omission omission) {
        for (std::int32_t index = first; index <= last; ++index) {
            if (job.tables.states.at(index).changed.line != 0)
                job.left_out.add(omission, fmt::format("Frame {}", index));
        }
    };
    constexpr Omission weapons{"changes to weapons", "the player's weapons are Doom's own, in rules/player.toml"};
    list(1, 89, weapons);
    constexpr Omission puffs{"changes to puffs and blood", "bullets leave neither"};
    list(90, 96, puffs);
    for (const std::int32_t number : {38, 39}) {
        if (const Thing& thing = job.tables.things.at(number); thing.changed.line != 0)
            job.left_out.add(puffs, thing.name);
    }
    list(150, 157, {"changes to the living player's frames", "the host animates its players"});
    for (const Weapon& weapon : job.tables.weapons) {
        if (weapon.changed.line != 0) job.left_out.add(weapons, weapon.name);
    }
}

void list_setting(Job& job, const Setting& setting) {
    if (setting.block == "MISC" && folded(setting.key) == "MONSTERSINFIGHT") return;
    if (setting.block == "MISC" || setting.block == "AMMO") {
        job.left_out.add({"settings", "they are for cheats, or have no number"}, printable(setting.key));
    } else {
        job.left_out.add({"texts, sounds, sprites, cheats, helpers and par times of patches", "they are the host's"},
                         setting.block);
    }
}

}  // namespace

void write_settings(Job& job) {
    auto figures = stock_figures;
    for (const Setting& setting : job.tables.settings) {
        const auto figure = std::ranges::find_if(figures, [&](const Figure& each) {
            return each.block == setting.block && each.index == setting.index &&
                   folded(each.key) == folded(setting.key);
        });
        const std::vector<std::string_view> words = words_of(setting.value, " \t#");
        const std::optional<std::int32_t> value = words.empty() ? std::nullopt : number_of(words.front());
        if (figure != figures.end() && value) {
            figure->value = std::max(*value, figure->stat == "first_health" ? 1 : 0);
        } else {
            list_setting(job, setting);
        }
    }
    list_changed_frames(job);

    Pairs stats;
    for (const Figure& figure : figures) stats.emplace_back(figure.stat, std::to_string(figure.value));
    TomlWriter toml;
    toml.table({"game"}, {{"level", toml_string(job.maps.begin()->first)}});
    toml.comment("The player's figures.");
    toml.table({"game", "stats"}, stats);
    std::string burn;
    for (const auto& [damage, area] : job.burning_areas) burn += fmt::format("{} if inside('{}') else ", damage, area);
    toml.comment("What the floor takes from a player every 32 tics.");
    toml.table({"rule"}, {{toml_string("floor_burn()"), toml_string(burn + "0")}});
    job.files["settings.toml"] = toml.text();
}

}  // namespace mobwright::import::doom
