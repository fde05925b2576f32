// The page's own files, which are built into the binary. Nothing on a disk is ever served over HTTP.
#pragma once

#include <optional>
#include <string_view>

#include "server/sockets.hpp"

namespace mobwright::server {

/// Where the page opens its WebSocket.
inline constexpr std::string_view page_socket = "/page";

/// The file that has exactly this path, if any has. "/" is index.html.
std::optional<Response> page_file(std::string_view path);

}  // namespace mobwright::server
