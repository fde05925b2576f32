// Words for a command line that does not fit the grammar.
#pragma once

#include <string>

#include "cli/grammar.hpp"
#include "mobwright/result.hpp"

namespace mobwright::cli {

/// With a pointer to the command's help.
Error wrong_usage(const Grammar& command, std::string message);

/// A word for which the command has no place: an unknown command or flag, or an argument too many.
Error stray_word(const Grammar& command, const std::string& word);

Error missing_command(const Grammar& command);
Error missing_parameter(const Grammar& command, const Parameter& parameter);

}  // namespace mobwright::cli
