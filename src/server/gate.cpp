#include "server/gate.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "server/tokens.hpp"

namespace mobwright::server {

Response refusal(unsigned status, std::string_view why, std::string_view hint) {
    return {status, base::join({why, "\n", hint, "\n"})};
}

std::optional<Response> Gate::bar(const Request& request) const {
    const auto lists = [](const std::vector<std::string>& list, const std::string& text) {
        return std::ranges::any_of(list, [&](const std::string& each) { return base::ascii_lower_case(each) == text; });
    };
    // A page can make its own name point at this machine. With TLS, the certificate gives that away.
    const std::string host = host_of(request.host);
    if (!is_loopback(host) && !lists(names, host) && (!url.secure || !names.empty()))
        return refusal(421, "this server does not go by that name", "start it with --hostname to give it one");
    const std::string origin = base::ascii_lower_case(request.origin);
    if (!origin.empty() && !lists(origins, origin) &&
        origin != base::join({url.secure ? "https://" : "http://", base::ascii_lower_case(request.host)}))
        return refusal(403, "pages from that origin may not use this server", "start it with --origin to let them");
    return std::nullopt;
}

Result<std::optional<Pass>> pass_in(const Request& request, const Store& store) {
    const std::vector<std::string_view> words = base::split(request.authorization, ' ');
    if (words.size() != 2 || base::ascii_lower_case(words[0]) != "bearer") return std::optional<Pass>();
    return store.pass_of(hash_of_token(words[1]));
}

}  // namespace mobwright::server
