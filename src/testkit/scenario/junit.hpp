#pragma once

#include <span>
#include <string>
#include <string_view>

#include "mobwright/testing.hpp"

namespace mobwright::testkit {

/// The results as a JUnit XML document.
std::string to_junit(std::span<const ScenarioResult> results, std::string_view suite);

}  // namespace mobwright::testkit
