#pragma once

#include <functional>

#include "mobwright/testing.hpp"
#include "testkit/scenario/scenario.hpp"

namespace mobwright::testkit {

/// Plays a scenario in every way, and adds what it finds to the result. The findings are not yet annotated.
/// Before each seed, `go_on` is told the share that is done. If it says no there is no verdict, and this gives false.
bool judge(const Scenario& scenario, const TestOptions& options, ScenarioResult& result,
           const std::function<bool(double)>& go_on = {});

}  // namespace mobwright::testkit
