// Small pieces of the text that people read.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mobwright::cli {

/// "1 level", "2 levels".
std::string counted(std::uint64_t count, std::string_view noun);

/// Sixteen hexadecimal digits.
std::string hash_text(std::uint64_t hash);

/// "2:05", or "1:02:05" from an hour on.
std::string clock_text(double seconds);

/// Control characters become spaces, so that a game's words keep to their line.
std::string printable(std::string_view text);

/// The word as a shell needs it, for a command that the user may paste.
std::string shell_word(std::string_view word);

}  // namespace mobwright::cli
