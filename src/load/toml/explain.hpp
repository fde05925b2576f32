// Syntax errors in a designer's words.
#pragma once

#include <cstddef>
#include <string_view>

#include "load/text.hpp"
#include "mobwright/result.hpp"

namespace mobwright::load {

/// The finding for a parser that stopped at `offset` and said `complaint`. Where the text shows one of the usual
/// slips, such as curly quotes or a decimal comma, it names that instead.
Finding explain_syntax(const Text& text, std::size_t offset, std::string_view complaint);

}  // namespace mobwright::load
