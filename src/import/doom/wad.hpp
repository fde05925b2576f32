// The directory of a WAD file.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "mobwright/result.hpp"

namespace mobwright::import::doom {

struct Lump {
    std::size_t index = 0;     ///< From 0.
    std::string name{};        ///< In capitals.
    std::string_view bytes{};  ///< A part of the WAD's.
};

bool starts_as_wad(std::string_view bytes);

/// Every lump, in order. `file` is what findings call the WAD.
Result<std::vector<Lump>> read_wad(std::string_view bytes, const std::string& file);

/// Such as "lump 3 (THINGS)".
std::string describe(const Lump& lump);

}  // namespace mobwright::import::doom
