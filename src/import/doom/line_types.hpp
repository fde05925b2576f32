// What each of Doom's types of line does, in the terms of rules/machines.toml.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace mobwright::import::doom {

enum class Plane : std::uint8_t { none, floor, ceiling };

struct Motion {
    std::string_view name{};
    Plane plane = Plane::none;
    std::string_view to{};
    int plus = 0;
    double rate = 1;
    std::string_view back_to{};
    int pause = 0;
    bool crushes = false;
    bool endless = false;
    std::string_view job = "move";
};

struct LineType {
    std::int32_t number = 0;
    char trigger = 'W';  ///< Walk, Switch, Gun, or the Door behind the line.
    bool repeats = false;
    bool players = true;
    bool monsters = false;
    std::string_view lock{};
    Motion motion{};
};

/// By number. It lacks those that only change lights or scroll walls.
const std::map<std::int32_t, LineType>& line_types();

bool is_cosmetic_line(std::int32_t number);

/// Such as "SR lift (62)".
std::string kind_of(const LineType& type);

/// The text of lines.toml.
std::string line_kinds();

}  // namespace mobwright::import::doom
