#include "arena/files.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace mobwright::bench::arena {
namespace {

constexpr int spacing = 96;
constexpr int first_ring = 3;

struct Lump {
    std::string_view name;
    std::string data;
};

std::string little_endian(std::size_t value, unsigned size) {
    std::string bytes;
    for (unsigned at = 0; at < size; ++at) bytes += static_cast<char>(value >> 8 * at);
    return bytes;
}

std::string shorts(std::initializer_list<int> values) {
    std::string bytes;
    for (const int value : values) bytes += little_endian(static_cast<std::size_t>(value), 2);
    return bytes;
}

std::string padded(std::string_view name) { return std::string{name}.append(8 - name.size(), '\0'); }

std::vector<std::byte> as_bytes(std::string_view text) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span{text});
    return {bytes.begin(), bytes.end()};
}

/// Square rings are filled from the inside. The cells are then listed by column.
std::vector<std::pair<int, int>> demons_cells(std::size_t count) {
    std::vector<std::pair<int, int>> cells;
    for (int ring = first_ring; cells.size() < count; ++ring) {
        for (int x = -ring; x <= ring; ++x) {
            for (int y = -ring; y <= ring; y += std::abs(x) == ring ? 1 : 2 * ring) cells.emplace_back(x, y);
        }
    }
    cells.resize(count);
    std::ranges::sort(cells);
    return cells;
}

std::string things(std::size_t demons) {
    constexpr int player_start = 1;
    constexpr int demon = 3002;
    constexpr int on_every_skill = 7;
    std::string bytes = shorts({0, 0, 0, player_start, on_every_skill});
    for (const auto& [x, y] : demons_cells(demons))
        bytes += shorts({x * spacing, y * spacing, 0, demon, on_every_skill});
    return bytes;
}

std::string wad_of(const std::vector<Lump>& lumps) {
    constexpr std::size_t header_size = 12;
    std::string data;
    std::string directory;
    for (const Lump& lump : lumps) {
        directory +=
            little_endian(header_size + data.size(), 4) + little_endian(lump.data.size(), 4) + padded(lump.name);
        data += lump.data;
    }
    return "PWAD" + little_endian(lumps.size(), 4) + little_endian(header_size + data.size(), 4) + data + directory;
}

}  // namespace

std::vector<std::byte> make_wad(std::size_t demons) {
    constexpr int impassable = 1;
    constexpr int no_side = -1;
    const int reach = (static_cast<int>(std::sqrt(demons)) / 2 + 4) * spacing + 128;
    std::string lines;
    std::string sides;
    for (int wall = 0; wall < 4; ++wall) {
        lines += shorts({wall, (wall + 1) % 4, impassable, 0, 0, wall, no_side});
        sides += shorts({0, 0}) + padded("-") + padded("-") + padded("STARTAN2") + shorts({0});
    }
    return as_bytes(wad_of({
        {"MAP01", ""},
        {"THINGS", things(demons)},
        {"LINEDEFS", lines},
        {"SIDEDEFS", sides},
        {"VERTEXES", shorts({-reach, -reach, -reach, reach, reach, reach, reach, -reach})},
        {"SECTORS", shorts({0, 256}) + padded("FLOOR4_8") + padded("CEIL3_5") + shorts({192, 0, 0})},
        {"DEHACKED",
         "Patch File for DeHackEd v3.0\nDoom version = 19\nPatch format = 6\n\n"
         "Misc 0\nInitial Health = 1000000000\n\n"},
    }));
}

std::vector<std::byte> make_demo(std::size_t tics) {
    constexpr char version = 109;
    constexpr char ultra_violence = 3;
    constexpr std::size_t firing_tics = 25;
    // After the skill: the episode and map, four options, whose view it is, and which of four players are there.
    std::string demo{version, ultra_violence, 1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0};
    // A tic is a move forward, a move aside, a turn and the buttons.
    for (std::size_t tic = 0; tic < tics; ++tic) demo += {0, 0, 0, static_cast<char>(tic < firing_tics)};
    return as_bytes(demo + '\x80');
}

}  // namespace mobwright::bench::arena
