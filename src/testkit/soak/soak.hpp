// Seeded random play with the invariants on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "mobwright/result.hpp"
#include "mobwright/world.hpp"

namespace mobwright {

struct SoakOptions {
    std::uint32_t runs = 20;
    std::uint64_t seed = 0;  ///< That of the first run. Each further run has the next, and depends on nothing else.
    /// A rule of your own, asked after every call, load and tick with its events. It gives what is wrong, or "".
    /// It must keep no state, as shrinking plays a run many times over.
    std::function<std::string(const World&, std::span<const Event>)> check{};
    /// With any, each run has a server and that many players on a bad network, and a violation has no recording.
    std::uint32_t peers = 0;
};

/// The first violation of a run. Only the first run with each code is shrunk, and has actions and a recording.
struct SoakViolation {
    std::uint64_t seed = 0;
    Finding finding{};
    std::vector<std::string> actions{};  ///< The few that lead to it, in words.
    std::vector<std::byte> recording{};  ///< Those actions, for replay() with the invariants on.
};

struct SoakSituation {
    std::string name{};       ///< Such as "load_in_mid_cast".
    std::uint64_t count = 0;  ///< How often it was seen to happen; 0 if it was never reached.
};

struct SoakResult {
    std::uint64_t actions = 0;  ///< Over all runs, without those of shrinking.
    Tick ticks = 0;
    std::vector<SoakSituation> situations{};
    std::vector<SoakViolation> violations{};
};

Result<SoakResult> soak(const Content& content, const SoakOptions& options = {});

}  // namespace mobwright
