// What --help prints.
#pragma once

#include <string>

#include "cli/grammar.hpp"
#include "cli/text.hpp"

namespace mobwright::cli {

/// Such as "mobwright pack GAME -o FILE [FLAGS]".
std::string synopsis_of(const Grammar& grammar);

/// It fits 80 columns, but for examples, which are never broken.
Text help_for(const Grammar& grammar);

}  // namespace mobwright::cli
