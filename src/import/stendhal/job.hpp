// One import of Stendhal's data: what it has read, what it has made, and its steps.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "import/folder.hpp"
#include "import/stendhal/reader.hpp"
#include "import/tmx_writer.hpp"

namespace mobwright::import::stendhal_data {

/// What a tile of a map's `objects` layer spawns.
struct Spawnable {
    std::string creature{};
    int width = 1;
    int height = 1;
};

struct Job {
    Reader reader{};
    Catalogue creatures{};
    Catalogue items{};
    Catalogue zones{};

    std::map<std::string, Spawnable> by_tile{};  ///< By an id such as "reptile.png:1".
    std::set<std::string> weak_creatures{};      ///< Those that a plain summon scroll picks from.
    std::set<std::string> named_summons{};       ///< Those that a scroll names.
    std::map<std::string, TileBox> zone_sizes{};
    std::map<std::string, std::size_t> placed{};  ///< Objects on maps, by kind.
    Files files{};
};

inline constexpr std::string_view summon_pool = "scroll creatures";

inline std::string summoned(std::string_view creature) { return "summoned " + std::string{creature}; }

// In this order.
void convert_creatures(Job& job);
/// It fails only if it is called off.
Result<> convert_zones(Job& job, const std::filesystem::path& tiled, const Options& options);
void convert_items(Job& job);
void write_summons(Job& job);
void write_settings(Job& job);
/// Counts every element and attribute that no earlier step read.
void list_unread(Job& job);

}  // namespace mobwright::import::stendhal_data
