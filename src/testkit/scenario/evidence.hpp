// What a failure shows.
#pragma once

#include <span>
#include <string>

#include "testkit/scenario/stage.hpp"

namespace mobwright::testkit {

/// The values in the line's conditions, and the last events of the actors that they speak of.
std::string evidence_for(Stage& stage, const Line& line);

/// One line for each of the last few.
std::string list_events(const Stage& stage, std::span<const Event> events, std::string_view heading);

std::string list_differences(std::span<const std::byte> plain, std::span<const std::byte> reloaded);

}  // namespace mobwright::testkit
