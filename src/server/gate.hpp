// Which requests a server listens to at all.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/sockets.hpp"
#include "server/store.hpp"

namespace mobwright::server {

struct Gate {
    Url url{};                           ///< The server's own.
    std::vector<std::string> names{};    ///< By which it may be asked for, beside those of the loopback.
    std::vector<std::string> origins{};  ///< Of pages that may use it, beside its own.

    /// The refusal of a request for another host, or from a foreign page.
    [[nodiscard]] std::optional<Response> bar(const Request& request) const;
};

/// The pass of the request's bearer token, if it has one that is known.
Result<std::optional<Pass>> pass_in(const Request& request, const Store& store);

Response refusal(unsigned status, std::string_view why, std::string_view hint);

}  // namespace mobwright::server
