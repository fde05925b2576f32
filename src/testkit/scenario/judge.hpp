#pragma once

#include "mobwright/testing.hpp"
#include "testkit/scenario/scenario.hpp"

namespace mobwright::testkit {

/// Plays a scenario in every way, and adds what it finds to the result. The findings are not yet annotated.
void judge(const Scenario& scenario, const TestOptions& options, ScenarioResult& result);

}  // namespace mobwright::testkit
