// Every command with its arguments and flags, as data. The parser, the help and the suggestions all read it.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/reply.hpp"
#include "mobwright/result.hpp"

namespace mobwright::cli {

using Command = std::function<Result<Reply>(Format)>;

/// A flag, or an argument that is known by its position.
struct Parameter {
    std::string name{};   ///< "--seed", or "GAME".
    std::string value{};  ///< What help calls a flag's value. A flag with none is a switch.
    std::string help{};
    std::function<Result<>(const std::string& word)> read{};
    std::string letter{};  ///< Such as "-o".
    bool required = false;
    bool repeated = false;
    std::string needs{};     ///< Another flag.
    std::string excludes{};  ///< Likewise.

    [[nodiscard]] bool is_flag() const { return name.starts_with('-'); }
};

/// A command, or a choice of commands.
struct Grammar {
    std::string name{};  ///< In full, as in "mobwright import doom".
    std::string job{};
    std::vector<std::string> examples{};  ///< Without "mobwright".
    std::string heading{};                ///< In a list of commands, it begins a group with this title.
    std::vector<Parameter> parameters{};
    std::vector<Grammar> choices{};
    Command command{};  ///< It uses what the parameters have read.

    [[nodiscard]] std::string word() const { return name.substr(name.rfind(' ') + 1); }
};

Grammar whole_grammar();

}  // namespace mobwright::cli
