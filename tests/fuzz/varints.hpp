#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mobwright::fuzz {

/// Takes the input for a row of varints, and changes, adds or removes a few whole ones. Changes to single bytes seldom
/// give a number near a limit, or a field that the record did not have.
std::string change_varints(std::string_view input, std::uint64_t seed);

}  // namespace mobwright::fuzz
