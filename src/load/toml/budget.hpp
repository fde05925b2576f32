// The limits on all the TOML of a game together. docs/limits.md states them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "load/text.hpp"
#include "mobwright/result.hpp"

namespace mobwright::load {

/// Parsed text takes up to a hundred times its size, so it is measured first. Each call gives the refusal, if any.
class TomlBudget {
public:
    std::optional<Finding> add_file(const std::string& name, std::uintmax_t bytes);
    std::optional<Finding> add_text(const Text& text);

private:
    std::uintmax_t files_ = 0;
    std::uintmax_t bytes_ = 0;
    std::uintmax_t lines_ = 0;
    std::uintmax_t values_ = 0;
};

}  // namespace mobwright::load
