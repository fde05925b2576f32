#include "import/doom/line_types.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "import/doom/words.hpp"
#include "import/toml_writer.hpp"

namespace mobwright::import::doom {
namespace {

struct Row {
    /// Each is a trigger, 1 or R for once or repeatedly, a number, and marks: m if monsters may set it off too, M if
    /// only they may, and b, y or r for a key.
    std::string_view types;
    Motion motion;
};

constexpr Plane floor = Plane::floor;
constexpr Plane ceiling = Plane::ceiling;

constexpr std::array rows{
    Row{"DR1m DR26b DR27y DR28r W14m WR90 S129 SR63", {"door", ceiling, "lowest ceiling", -4, 2, "own floor", 150}},
    Row{"DR117 W1108 WR105 S1111 SR114", {"fast door", ceiling, "lowest ceiling", -4, 8, "own floor", 150}},
    Row{"D131 D132b D133r D134y W12 WR86 S1103 SR61 GR46m", {"open door", ceiling, "lowest ceiling", -4, 2}},
    Row{"D1118 W1109 WR106 S1112 SR115 S1133b SR99b S1135r SR134r S1137y SR136y",
        {"open door fast", ceiling, "lowest ceiling", -4, 8}},
    Row{"W13 WR75 S150 SR42", {"close door", ceiling, "own floor", 0, 2}},
    Row{"W1110 WR107 S1113 SR116", {"close door fast", ceiling, "own floor", 0, 8}},
    Row{"W116 WR76", {"close door for a while", ceiling, "own floor", 0, 2, "here", 1050}},

    Row{"W110m WR88m S121 SR62", {"lift", floor, "lowest floor", 0, 4, "here", 105}},
    Row{"W1121 WR120 S1122 SR123", {"fast lift", floor, "lowest floor", 0, 8, "here", 105}},
    Row{"W153 WR87", {"endless lift", floor, "lowest floor", 0, 1, "highest floor or own", 105, false, true}},
    Row{"W154 WR89", {.name = "stop lift", .plane = floor, .job = "stop"}},

    Row{"W119 WR83 S1102 SR45", {"floor down to highest", floor, "highest floor"}},
    Row{"W136 WR98 S171 SR70", {"floor down fast", floor, "highest floor", 8, 4}},
    Row{"W138 WR82 S123 SR60 W137 WR84", {"floor down to lowest", floor, "lowest floor"}},
    Row{"W15 WR91 S1101 SR64 G124", {"floor up to ceiling", floor, "lowest ceiling"}},
    Row{"W156 WR94 S155 SR65", {"crushing floor", floor, "lowest ceiling", -8, 1, "", 0, true}},
    Row{"W1119 WR128 S118 SR69", {"floor up to next", floor, "next floor"}},
    Row{"W1130 WR129 S1131 SR132", {"floor up to next fast", floor, "next floor", 0, 4}},
    Row{"W122 WR95 S120 SR68 G147", {"floor up to next slowly", floor, "next floor", 0, 0.5}},
    Row{"W158 WR92 W159 WR93", {"floor up 24", floor, "here", 24}},
    Row{"S115 SR66", {"floor up 24 slowly", floor, "here", 24, 0.5}},
    Row{"S114 SR67", {"floor up 32 slowly", floor, "here", 32, 0.5}},
    Row{"S1140", {"floor up 512", floor, "here", 512}},
    Row{"W130 WR96", {"floor up by texture", floor, "texture"}},
    Row{"W18 S17", {.name = "stairs", .plane = floor, .plus = 8, .rate = 0.25, .job = "stairs"}},
    Row{"W1100 S1127", {.name = "fast stairs", .plane = floor, .plus = 16, .rate = 4, .job = "stairs"}},
    Row{"S19", {.name = "donut", .plane = floor, .rate = 0.5, .job = "donut"}},

    Row{"S141 SR43", {"ceiling down to floor", ceiling, "own floor"}},
    Row{"W144 WR72", {"ceiling down near floor", ceiling, "own floor", 8}},
    Row{"W140", {"ceiling up", ceiling, "highest ceiling"}},
    Row{"W125 WR73 S149 W1141", {"crusher", ceiling, "own floor", 8, 1, "here", 0, true, true}},
    Row{"W16 WR77", {"fast crusher", ceiling, "own floor", 8, 2, "here", 0, true, true}},
    Row{"W157 WR74", {.name = "stop crusher", .plane = ceiling, .job = "stop"}},

    Row{"W139m WR97m W1125M WR126M", {.name = "teleporter", .job = "teleport"}},
    Row{"W152 S111", {.name = "exit", .job = "exit"}},
    Row{"W1124 S151", {.name = "secret exit", .job = "exit"}},
};

LineType read_type(std::string_view word, const Motion& motion) {
    const char mark = word.back();
    return {.number = number_of(word.substr(2, word.find_last_of("0123456789") - 1)).value_or(0),
            .trigger = word[0],
            .repeats = word[1] == 'R',
            .players = mark != 'M',
            .monsters = mark == 'm' || mark == 'M',
            .lock = mark == 'b'   ? "blue"
                    : mark == 'y' ? "yellow"
                    : mark == 'r' ? "red"
                                  : "",
            .motion = motion};
}

Pairs stats_of(const LineType& type) {
    const Motion& motion = type.motion;
    Pairs stats;
    const auto add = [&](bool wanted, const char* key, std::string value) {
        if (wanted) stats.emplace_back(key, std::move(value));
    };
    const auto word = [](std::string_view text) { return toml_string(script_quote(text)); };
    add(motion.job != "move", "job", word(motion.job));
    add(!motion.to.empty(), "to", word(motion.to));
    add(motion.plus != 0, "plus", std::to_string(motion.plus));
    add(motion.rate != 1, "rate", fmt::format("{}", motion.rate));
    add(!motion.back_to.empty(), "back_to", word(motion.back_to));
    add(motion.pause != 0, "pause", std::to_string(motion.pause));
    add(motion.crushes, "crushes", "true");
    add(motion.endless, "endless", "true");
    add(type.repeats, "repeats", "true");
    add(!type.players, "players", "false");
    add(type.monsters, "monsters", "true");
    add(!type.lock.empty(), "lock", word(type.lock));
    return stats;
}

}  // namespace

const std::map<std::int32_t, LineType>& line_types() {
    static const std::map<std::int32_t, LineType> types = [] {
        std::map<std::int32_t, LineType> all;
        for (const Row& row : rows) {
            for (const std::string_view word : words_of(row.types)) {
                const LineType type = read_type(word, row.motion);
                all[type.number] = type;
            }
        }
        return all;
    }();
    return types;
}

bool is_cosmetic_line(std::int32_t number) {
    constexpr std::array cosmetic{12, 13, 17, 35, 48, 79, 80, 81, 104, 138, 139};
    return std::ranges::find(cosmetic, number) != cosmetic.end();
}

std::string kind_of(const LineType& type) {
    return fmt::format("{}{} {}{}{} ({})", type.trigger, type.repeats ? 'R' : '1', type.motion.name,
                       type.lock.empty() ? "" : ", ", type.lock, type.number);
}

std::string line_kinds() {
    TomlWriter toml;
    toml.comment(
        "Doom's types of line. W is set off by walking over it, S as a switch, G by a gun, and D is the door behind "
        "it. "
        "1 works once and R again and again. rules/machines.toml explains the stats.");
    toml.blank_line();
    for (const auto& [number, type] : line_types()) {
        const char* parent = type.trigger == 'W'   ? "walk line"
                             : type.trigger == 'S' ? "switch"
                             : type.trigger == 'G' ? "gun line"
                                                   : "door";
        toml.table({"kind", kind_of(type)}, {{"extends", toml_string(parent)}, {"stats", toml_inline(stats_of(type))}});
    }
    return toml.text();
}

}  // namespace mobwright::import::doom
