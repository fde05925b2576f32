// What `run --profile` shows.
#pragma once

#include <string>

#include "cli/json.hpp"
#include "testkit/profiler.hpp"

namespace mobwright::cli {

/// The field "profile", with every row.
void write_profile(Json& json, const testkit::Costs& costs);

/// The dearest rows of each table, as shares of the time spent in stepping.
std::string profile_text(const testkit::Costs& costs, double step_seconds);

}  // namespace mobwright::cli
