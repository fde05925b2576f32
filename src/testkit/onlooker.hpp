// Long work in the test kit, for a caller that shows how far it is and may call it off.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>
#include <vector>

#include "mobwright/testing.hpp"
#include "mobwright/world.hpp"
#include "testkit/soak/soak.hpp"

namespace mobwright::testkit {

/// Is told how many of the runs or scenarios are done, with the share of the one in hand. It answers whether to go on,
/// and once it has said no it must keep to that.
using Onlooker = std::function<bool(double done, std::size_t total)>;

inline bool always_go_on(double /*done*/, std::size_t /*total*/) { return true; }

struct Soaked {
    SoakResult result{};
    std::uint32_t runs = 0;  ///< That were played.
};

/// As soak(). It stops between two runs, or cuts a shrinking short and keeps its best so far.
Result<Soaked> run_soak(const Content& content, const SoakOptions& options, const Onlooker& onlooker);

struct Tested {
    std::vector<ScenarioResult> results{};
    std::size_t not_played = 0;  ///< Or not to their end.
};

/// As test_game(). It stops between two seeds of a scenario.
Result<Tested> run_scenarios(const std::filesystem::path& game, const TestOptions& options, const Onlooker& onlooker);

/// As replay(), counting ticks. After a no, it gives what replay() would with `until` at the tick that it has reached.
Result<Replay> run_replay(std::span<const std::byte> recording, const ReplayOptions& options, const Onlooker& onlooker);

}  // namespace mobwright::testkit
