// What a failure shows.
#pragma once

#include <span>
#include <string>

#include "testkit/scenario/stage.hpp"

namespace mobwright::testkit {

/// The values in the line's conditions, and the last events of the actors that they speak of.
std::string evidence_for(Stage& stage, const Line& line);

/// What came of a `when` that has just been played, from that place in the history on.
std::string reaction_to(const Stage& stage, const Line& line, std::size_t first_event);

std::string list_differences(std::span<const std::byte> plain, std::span<const std::byte> reloaded);

}  // namespace mobwright::testkit
