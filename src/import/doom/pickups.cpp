#include "import/doom/pickups.hpp"

#include <map>
#include <string>

#include "base/text.hpp"
#include "import/doom/words.hpp"

namespace mobwright::import::doom {

std::optional<Pairs> pickup_stats(std::string_view sprite) {
    static const std::map<std::string_view, std::string_view> gifts{
        {"ARM1", "protects = 100 * green_class, protection = green_class"},
        {"ARM2", "protects = 100 * blue_class, protection = blue_class"},
        {"BON1", "heals = 1, heals_to = most_health"},
        {"BON2", "mends = 1"},
        {"STIM", "heals = 10"},
        {"MEDI", "heals = 25"},
        {"SOUL", "heals = soulsphere_health, heals_to = most_soulsphere"},
        {"MEGA", "heals = megasphere_health, heals_to = megasphere_health, protects = 200, protection = 2"},
        {"BKEY", "gift = 'blue'"},
        {"BSKU", "gift = 'blue'"},
        {"YKEY", "gift = 'yellow'"},
        {"YSKU", "gift = 'yellow'"},
        {"RKEY", "gift = 'red'"},
        {"RSKU", "gift = 'red'"},
        {"PINV", "gift = 'invulnerability'"},
        {"PSTR", "gift = 'berserk', heals = 100"},
        {"PINS", "gift = 'invisibility'"},
        {"SUIT", "gift = 'radiation suit'"},
        {"PMAP", "gift = 'computer map'"},
        {"PVIS", "gift = 'light visor'"},
        {"BON3", "gift = 'treasure'"},
        {"BON4", "gift = 'treasure'"},
        {"CLIP", "ammo = 'bullets', clips = 1"},
        {"AMMO", "ammo = 'bullets', clips = 5"},
        {"SHEL", "ammo = 'shells', clips = 1"},
        {"SBOX", "ammo = 'shells', clips = 5"},
        {"ROCK", "ammo = 'rockets', clips = 1"},
        {"BROK", "ammo = 'rockets', clips = 5"},
        {"CELL", "ammo = 'cells', clips = 1"},
        {"CELP", "ammo = 'cells', clips = 5"},
        {"BPAK", "gift = 'backpack', clips = 1"},
        {"CSAW", "gift = 'chainsaw'"},
        {"SHOT", "gift = 'shotgun', ammo = 'shells', clips = 2"},
        {"SGN2", "gift = 'super shotgun', ammo = 'shells', clips = 2"},
        {"MGUN", "gift = 'chaingun', ammo = 'bullets', clips = 2"},
        {"LAUN", "gift = 'rocket launcher', ammo = 'rockets', clips = 2"},
        {"PLAS", "gift = 'plasma rifle', ammo = 'cells', clips = 2"},
        {"BFUG", "gift = 'BFG', ammo = 'cells', clips = 2"},
    };
    const auto found = gifts.find(sprite);
    if (found == gifts.end()) return std::nullopt;
    Pairs stats;
    for (const std::string_view stat : base::split(found->second, ',')) {
        const std::vector<std::string_view> sides = base::split(stat, '=');
        stats.emplace_back(sides[0], number_of(sides[1]) ? std::string{sides[1]} : toml_string(sides[1]));
    }
    return stats;
}

}  // namespace mobwright::import::doom
