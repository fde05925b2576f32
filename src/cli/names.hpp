// What to tell someone who has mistyped a name.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "mobwright/content.hpp"
#include "mobwright/result.hpp"

namespace mobwright::cli {

/// "did you mean 'x'?", or else the choices themselves: all of them, or the first of very many.
std::string choice_hint(std::string_view wrong, std::span<const std::string> choices);

/// Names from the command line. One that is empty was not given.
struct GivenNames {
    std::string_view difficulty{};
    std::string_view level{};
    std::string_view kind{};
};

/// Refuses the first that the game lacks.
Result<> check_names(const GameInfo& game, const GivenNames& names);

}  // namespace mobwright::cli
