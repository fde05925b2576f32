// From the command line to a command.
#pragma once

#include <span>

#include "cli/grammar.hpp"
#include "cli/reply.hpp"
#include "mobwright/result.hpp"

namespace mobwright::cli {

/// `words` begins with the program's name. Help and --version give commands too.
Result<Command> parse_command(std::span<const char* const> words);

/// Needs no parsing, so that even wrong usage is answered in the right format.
Format format_asked_for(std::span<const char* const> words);

}  // namespace mobwright::cli
