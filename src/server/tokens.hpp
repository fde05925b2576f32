// A token is 256 random bits. That many cannot be guessed, so a plain hash is enough to store it.
#pragma once

#include <string>
#include <string_view>

#include "mobwright/result.hpp"

namespace mobwright::server {

/// In hexadecimal.
Result<std::string> new_token();

bool looks_like_a_token(std::string_view text);

std::string hash_of_token(std::string_view token);

}  // namespace mobwright::server
