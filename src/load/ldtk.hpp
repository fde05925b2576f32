// Projects made with LDtk.
#pragma once

#include <vector>

#include "load/json.hpp"
#include "load/maps/atlas.hpp"
#include "load/maps/scope.hpp"
#include "load/maps/spelling.hpp"

namespace mobwright::load::ldtk {

/// Whether it is a project, or one level of one.
bool is_ldtk(const Json& root);

/// The levels of every world, in the file's order. Entities and the values of enums are given the game's spelling.
std::vector<maps::Level> read_project(const maps::Scope& file, const Json& root, const maps::Spelling& spelling);

}  // namespace mobwright::load::ldtk
