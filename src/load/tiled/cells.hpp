// The cells of a tile layer, in each of Tiled's encodings.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "load/tiled/document.hpp"

namespace mobwright::load::tiled {

/// The `count` gids in `holder`, which is a layer's `data` or one of its chunks. After a mistake there are none.
std::vector<std::uint32_t> read_cells(const Scope& scope, const Element& data, const Element& holder,
                                      std::size_t count);

}  // namespace mobwright::load::tiled
