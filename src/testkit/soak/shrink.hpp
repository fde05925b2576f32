// Makes a run with a violation as short as it can.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "testkit/soak/stage.hpp"

namespace mobwright::testkit::soak {

/// The cues end in a violation with this code, and so do those that it gives. Unless its budget of plays runs out, or
/// `go_on` says no, no one of them can be left out.
std::vector<Cue> shrink(const Opening& opening, std::vector<Cue> cues, const std::string& code,
                        const std::function<bool()>& go_on);

}  // namespace mobwright::testkit::soak
