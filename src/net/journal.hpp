// A server's world as pages: each level's records once, and then those that change. docs/formats.md describes them.
#pragma once

#include <span>
#include <vector>

#include "net/ledger.hpp"

namespace mobwright::net {

/// If the server gives pages, adds that of one level's changes. `touched` is sorted, and has no repeats.
void write_changes(Ledger& ledger, std::span<const sim::Touch> touched, std::vector<Page>& pages);

/// Likewise all else that has changed, which the first time is everything.
void write_rest(Ledger& ledger, std::vector<Page>& pages);

struct Restored {
    World world;
    std::map<std::string, Player> players{};
    std::uint64_t sessions = 0;
    std::vector<std::string> obsolete{};  ///< The shelves of its levels, which changed content may have renamed.
};

/// The server owns every actor again, and has carried out all mail that was unread.
Result<Restored> read_pages(const Content& content, std::span<const Page> pages, const LoadOptions& options);

}  // namespace mobwright::net
