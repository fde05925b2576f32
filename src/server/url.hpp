// The little of URLs that a server and its clients need (RFC 3986, and RFC 6455 for the schemes).
#pragma once

#include <string>
#include <string_view>

#include "mobwright/result.hpp"

namespace mobwright::server {

struct Url {
    bool secure = false;
    std::string host{};  ///< In lower case, and without brackets.
    std::string port{};
    std::string target = "/";

    /// As in a Host header.
    [[nodiscard]] std::string authority() const;
};

/// It refuses ws:// for any other machine, to which a token would travel in the clear.
Result<Url> parse_url(std::string_view text);

/// The host of "host", "host:port" or "[address]:port".
std::string host_of(std::string_view authority);

bool is_loopback(std::string_view host);

/// The decoded value of one key of a target's query; empty if it has none.
std::string query_value(std::string_view target, std::string_view key);

}  // namespace mobwright::server
