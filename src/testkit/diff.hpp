// How two saves differ.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "mobwright/result.hpp"
#include "mobwright/values.hpp"

namespace mobwright {

struct Difference {
    ActorId actor{};      ///< Nobody for a field of the world or of a level.
    std::string kind{};   ///< The actor's.
    std::string field{};  ///< Such as "body.at" or "detail.vars.mana"; empty if only one save has the actor.
    std::string first{};  ///< Its value in the first save; empty if it has its default there, or is absent.
    std::string second{};
};

/// Compares two saves, without their game, by actor and field.
Result<std::vector<Difference>> diff(std::span<const std::byte> first, std::span<const std::byte> second);

}  // namespace mobwright
