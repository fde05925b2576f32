#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace mobwright::load {

/// RFC 4648, with or without padding, and with blanks anywhere. Any other sign gives nothing.
std::optional<std::vector<unsigned char>> from_base64(std::string_view text);

}  // namespace mobwright::load
