#include "server/url.hpp"

#include <algorithm>
#include <charconv>

#include "base/error.hpp"
#include "base/text.hpp"

namespace mobwright::server {
namespace {

bool is_whole_up_to(std::string_view text, unsigned most, int base = 10, unsigned* value = nullptr) {
    unsigned number = 0;
    const auto [stop, problem] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    if (value != nullptr) *value = number;
    return problem == std::errc{} && stop == text.data() + text.size() && number <= most;
}

/// Where the port's colon is, or else the end.
std::size_t end_of_host(std::string_view authority) {
    return std::min(authority.find(':', authority.starts_with('[') ? authority.find(']') : 0), authority.size());
}

}  // namespace

std::string Url::authority() const {
    return host.find(':') == std::string::npos ? base::join({host, ":", port}) : base::join({"[", host, "]:", port});
}

std::string host_of(std::string_view authority) {
    const std::string_view host = authority.substr(0, end_of_host(authority));
    return base::ascii_lower_case(host.starts_with('[') && host.ends_with(']') ? host.substr(1, host.size() - 2)
                                                                               : host);
}

bool is_loopback(std::string_view host) {
    const std::vector<std::string_view> parts = base::split(host, '.');
    return host == "localhost" || host == "::1" ||
           (host.starts_with("127.") && parts.size() == 4 && std::ranges::count(host, '.') == 3 &&
            std::ranges::all_of(parts, [](std::string_view part) { return is_whole_up_to(part, 255); }));
}

Result<Url> parse_url(std::string_view text) {
    const auto wrong = [](std::string_view why) {
        // The text is not repeated, since it might hold a token.
        return base::error("bad_url", base::join({"this is not a server's URL: ", why}),
                           "write it as `mobwright serve` prints it, such as ws://127.0.0.1:7350");
    };
    const std::size_t colon = text.find("://");
    const std::string scheme = base::ascii_lower_case(text.substr(0, colon));
    if (colon == std::string_view::npos || (scheme != "ws" && scheme != "wss"))
        return wrong("it must begin ws:// or wss://");
    if (std::ranges::any_of(text, [](char sign) { return sign <= ' ' || sign > '~' || sign == '@' || sign == '#'; }))
        return wrong("it has a space, '@', '#' or a sign that must be written with %");
    text.remove_prefix(colon + 3);
    const std::string_view authority = text.substr(0, text.find_first_of("/?"));
    const std::string_view rest = text.substr(authority.size());
    const std::string_view port = authority.substr(std::min(end_of_host(authority) + 1, authority.size()));
    const bool secure = scheme == "wss";
    Url url{secure, host_of(authority),
            std::string(!port.empty() ? port
                        : secure      ? "443"
                                      : "80"),
            base::join({rest.starts_with('/') ? "" : "/", rest})};
    if (url.host.empty() || !is_whole_up_to(url.port, 0xFFFF)) return wrong("it has no host, or no port up to 65535");
    if (!secure && !is_loopback(url.host))
        return base::error("needs_tls", "a token may not travel to another machine without TLS", "use wss://");
    return url;
}

std::string query_value(std::string_view target, std::string_view key) {
    const std::size_t mark = target.find('?');
    std::string value;
    for (std::string_view pair : base::split(mark == std::string_view::npos ? "" : target.substr(mark + 1), '&')) {
        if (!pair.starts_with(key) || !pair.substr(key.size()).starts_with('=')) continue;
        value.clear();
        for (pair.remove_prefix(key.size() + 1); !pair.empty();) {
            unsigned byte = 0;
            const bool escaped =
                pair.size() >= 3 && pair.front() == '%' && is_whole_up_to(pair.substr(1, 2), 0xFF, 16, &byte);
            value += escaped ? static_cast<char>(byte) : pair.front() == '+' ? ' ' : pair.front();
            pair.remove_prefix(escaped ? 3 : 1);
        }
    }
    return value;
}

}  // namespace mobwright::server
