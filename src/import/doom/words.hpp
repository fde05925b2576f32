// The words and numbers of patches, which are in no known encoding.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mobwright::import::doom {

std::string capitals(std::string_view text);

/// Short and in ASCII, and so fit for a message.
std::string printable(std::string_view text);

/// The parts between any of the separators, without the empty ones.
std::vector<std::string_view> words_of(std::string_view text, std::string_view separators = " \t");

/// In capitals and without spaces, so that every spelling of a name compares equal.
std::string folded(std::string_view name);

/// Decimal or hexadecimal, in 32 bits with or without a sign.
std::optional<std::int32_t> number_of(std::string_view word);

/// With "\n" for every line end, no byte-order mark, and a space for any padding.
std::string plain_text(std::string_view bytes);

/// With a space for each no-break space, which text copied from a web page has.
std::string plain_spaces(std::string_view line);

}  // namespace mobwright::import::doom
