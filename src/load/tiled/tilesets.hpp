// Tilesets, inside a map or in files of their own.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "load/tiled.hpp"
#include "load/tiled/properties.hpp"

namespace mobwright::load::tiled {

/// The tilesets of a map or a template, by rising firstgid.
std::vector<Tileset> read_tilesets(const Scope& scope, const Element& owner, Classes& classes);

const Tileset* find_tileset(std::span<const Tileset> tilesets, std::uint32_t gid);

}  // namespace mobwright::load::tiled
