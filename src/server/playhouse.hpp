// A studio on a port of the loopback: what `mobwright play` runs.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "play/studio.hpp"

namespace mobwright::server {

/// Runs until SIGINT or SIGTERM. `on_open` is given the page's URL.
Result<> host_studio(play::Studio& studio, std::uint16_t port, const std::function<void(const std::string&)>& on_open);

}  // namespace mobwright::server
