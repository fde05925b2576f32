// What every importer takes and gives.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "mobwright/result.hpp"

namespace mobwright::import {

struct Options {
    bool replace = false;  ///< A game that is already in the folder may be replaced.
};

struct Report {
    std::vector<std::pair<std::string, std::size_t>> counts{};  ///< What arrived, such as {"zones", 732}.
    std::vector<std::string> left_out{};                        ///< One line each, with a count and a reason.
    std::vector<Finding> warnings{};
};

}  // namespace mobwright::import
