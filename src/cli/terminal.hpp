// The way to standard output and standard error, and what a terminal there can show.
#pragma once

#include <cstddef>
#include <cstdio>
#include <string>

#include "cli/reply.hpp"
#include "cli/text.hpp"

namespace mobwright::cli {

/// Writes and flushes; on failure, errno says why. There is colour only on a terminal, and never under a NO_COLOR that
/// is not empty, under TERM=dumb, or when the answer is JSON.
bool print(std::FILE* stream, const Text& text, Format format);

/// The columns that a status line on standard error may fill. There are none unless it is a terminal that is not dumb,
/// and this job is in its foreground.
std::size_t status_columns();

/// What wipes the status line, and leaves the cursor at its start.
std::string status_eraser();

}  // namespace mobwright::cli
