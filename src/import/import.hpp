// What every importer takes and gives.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "mobwright/result.hpp"

namespace mobwright::import {

struct Options {
    bool replace = false;  ///< A game that is already in the folder may be replaced.
    /// Is told how far a stage has come, with a total of 0 if it cannot say, and answers whether to go on. It is first
    /// asked before anything is written. After a no, the import fails with "interrupted" and leaves nothing behind.
    std::function<bool(std::string_view stage, std::size_t done, std::size_t total)> onlooker{};
};

struct Report {
    std::vector<std::pair<std::string, std::size_t>> counts{};  ///< What arrived, such as {"zones", 732}.
    std::vector<std::string> left_out{};                        ///< One line each, with a count and a reason.
    std::vector<Finding> warnings{};
};

}  // namespace mobwright::import
