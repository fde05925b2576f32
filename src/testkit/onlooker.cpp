#include "testkit/onlooker.hpp"

#include "world/replay.hpp"

namespace mobwright::testkit {

Result<Replay> run_replay(std::span<const std::byte> recording, const ReplayOptions& options,
                          const Onlooker& onlooker) {
    return world::replay(recording, options, [&](Tick played, Tick total) {
        return onlooker(static_cast<double>(played), static_cast<std::size_t>(total));
    });
}

}  // namespace mobwright::testkit
