#pragma once

#include <string>

#include "mobwright/result.hpp"

namespace mobwright::base {

/// An error of one finding, with no place.
Error error(std::string code, std::string message, std::string hint = {});

}  // namespace mobwright::base
