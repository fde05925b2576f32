// Writing what SaveFile reads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "world/state.hpp"

namespace mobwright::world {

std::vector<std::byte> write_save(const State& state);
std::uint64_t hash_of(const State& state);

/// The first of the party is the character.
std::vector<std::byte> write_character(const State& state, std::span<const Found> party);

}  // namespace mobwright::world
