// Doom's actions, as calls of the rules in rules/.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/doom/job.hpp"
#include "import/doom/traits.hpp"

namespace mobwright::import::doom {

/// What a state's action comes to.
struct Call {
    std::string script{};                     ///< It may be empty.
    std::optional<std::int32_t> jump{};       ///< The state whose name is to replace the "@" in the script.
    std::vector<std::string_view> entries{};  ///< The states, such as "run", that its rules may go to.
    bool heals = false;                       ///< The jump is to its state "heal".
    bool flies = false;                       ///< It sets its thing flying.
    bool reshapes = false;                    ///< It makes its thing solid or weightless, or no longer so.
};

/// An action that cannot be run is listed, and comes to nothing.
Call call_for(const State& state, const Sort& sort, Job& job);

}  // namespace mobwright::import::doom
