// One import of Doom's data: what it has read, what it has made, and its steps.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>

#include "import/doom/map.hpp"
#include "import/doom/tables.hpp"
#include "import/folder.hpp"
#include "import/left_out.hpp"

namespace mobwright::import::doom {

struct Job {
    Tables tables = stock_tables();
    std::map<std::string, Map> maps{};
    TextureHeights textures{};

    LeftOut left_out{};
    Files files{};
    std::map<int, std::string> burning_areas{};  ///< Those that the levels have, by their damage.
    /// How many of each sort the maps hold. A report has every sort, even with none.
    std::map<std::string, std::size_t> placed{
        {"monsters", 0}, {"other things", 0}, {"moving floors and ceilings", 0}, {"working lines", 0}};
};

/// A kind for each thing, and for each corpse.
void write_things(Job& job);
void write_levels(Job& job);
/// The figures of a patch's Misc and Ammo blocks. It lists the rest of what patches set outside things and their
/// states.
void write_settings(Job& job);

}  // namespace mobwright::import::doom
