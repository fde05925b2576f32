// TOML files into the tree that the compiler reads.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "content/source.hpp"
#include "load/text.hpp"
#include "mobwright/result.hpp"

namespace mobwright::load {

/// The file's table, with `file` in every span; or nothing, if it is not TOML. Mistakes are added to `findings`.
/// A value that a game cannot hold, such as a date, is a mistake too, but the rest of the table is still returned.
std::optional<content::Node> parse_toml(const Text& text, std::uint32_t file, std::vector<Finding>& findings);

}  // namespace mobwright::load
