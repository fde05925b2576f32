#include "server/stored_world.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "net/journal.hpp"
#include "net/pages.hpp"

namespace mobwright::server {
namespace {

Result<Content> game_in(std::span<const Page> pages) {
    const auto latest = std::ranges::find(pages.rbegin(), pages.rend(), net::shelves::game, &Page::shelf);
    if (latest == pages.rend()) return base::error("damaged", "this world has lost its game", "use another copy");
    Result<base::Reader> in = base::open_file(net::page_format, latest->bytes);
    if (!in) return in.error();
    return read_pack(in->block());
}

}  // namespace

Result<StoredWorld> open_stored_world(std::span<const Page> pages) {
    if (pages.empty()) return base::error("no_world", "no world has been served from this file yet", "serve it first");
    const Result<Content> content = game_in(pages);
    if (!content) return content.error();
    const Result<net::Restored> restored = net::read_pages(*content, pages, {.events = {}});
    if (!restored) return restored.error();
    StoredWorld stored{.save = restored->world.save()};
    for (const auto& [name, player] : restored->players) stored.players.push_back({name, player.character});
    return stored;
}

}  // namespace mobwright::server
