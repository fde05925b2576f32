#pragma once

#include <functional>

#include "base/bytes.hpp"
#include "mobwright/world.hpp"

namespace mobwright::world {

/// Is told every few ticks how many have been played. After a no, the replay ends as if `until` were that tick.
using ReplayWatcher = std::function<bool(Tick played, Tick total)>;

/// The watcher may be empty.
Result<Replay> replay(base::Bytes recording, const ReplayOptions& options, const ReplayWatcher& watcher);

}  // namespace mobwright::world
