#include "import/doom/traits.hpp"

#include <fmt/core.h>

#include "import/doom/vocabulary.hpp"
#include "import/doom/words.hpp"
#include "mobwright/values.hpp"

namespace mobwright::import::doom {
namespace {

/// MBF21's defaults, which stand for the special cases in Doom's code.
std::string_view stock_mbf21_flags(std::int32_t number) {
    switch (number) {
        case 4: return "SHORTMRANGE DMGIGNORED NOTHRESHOLD";
        case 6: return "LONGMELEE RANGEHALF";
        case 9: return "MAP07BOSS1";
        case 16: return "E1M8BOSS";
        case lost_soul_number: return "RANGEHALF";
        case 20: return "NORADIUSDMG RANGEHALF FULLVOLSOUNDS E3M8BOSS E4M8BOSS";
        case 21: return "MAP07BOSS2";
        case 22: return "NORADIUSDMG HIGHERMPROB RANGEHALF FULLVOLSOUNDS E2M8BOSS E4M6BOSS";
        default: return {};
    }
}

}  // namespace

bool Sort::has(std::string_view flag) const {
    if (const auto bit = flag_named(Meaning::thing_bits, flag)) return (thing.flags & *bit) != 0;
    return (mbf21_flags() & flag_named(Meaning::mbf21_thing_bits, flag).value()) != 0;
}

std::int32_t Sort::mbf21_flags() const {
    if (thing.mbf21_flags != unset) return thing.mbf21_flags;
    std::int32_t flags = 0;
    for (const std::string_view flag : words_of(stock_mbf21_flags(number))) {
        flags |= flag_named(Meaning::mbf21_thing_bits, flag).value();
    }
    return flags;
}

bool Sort::is_monster() const {
    return number != player_number && is_creature() && (has("COUNTKILL") || number == lost_soul_number);
}

std::int32_t Sort::drop() const {
    constexpr std::int32_t clip = 64;
    constexpr std::int32_t chaingun = 74;
    constexpr std::int32_t shotgun = 78;
    if (thing.dropped_item != unset) return thing.dropped_item;
    return number == 2 || number == 24 ? clip : number == 3 ? shotgun : number == 11 ? chaingun : 0;
}

std::int64_t Sort::species() const {
    constexpr std::int32_t baron = 16;
    constexpr std::int32_t knight = 18;
    // A patch's groups count down, and so meet no thing's number.
    if (thing.projectile_group != unset)
        return thing.projectile_group < 0 ? 0 : -1 - std::int64_t{thing.projectile_group};
    return number == player_number ? 0 : number == knight ? baron : number;
}

std::string Sort::kind() const {
    if (number <= stock_things) return thing.name;
    // With its number, and in small letters, a patch's name is no other kind's.
    std::string name;
    for (const char letter : capitals(thing.name)) {
        if (letter >= 'A' && letter <= 'Z') {
            name += static_cast<char>(letter - 'A' + 'a');
        } else if (!name.empty() && name.back() != ' ') {
            name += ' ';
        }
    }
    return fmt::format("{}{}{}", name.empty() ? "thing" : name, name.ends_with(' ') ? "" : " ", number);
}

std::string from_fixed(std::int64_t figure) { return to_string(Number(static_cast<double>(figure) / fixed_one)); }

}  // namespace mobwright::import::doom
