#include <algorithm>
#include <utility>

#include "net/journal.hpp"
#include "net/pages.hpp"
#include "net/records.hpp"

namespace mobwright::net {
namespace {

using Shelves = std::map<std::string_view, std::vector<base::Bytes>>;

Shelves shelve(std::span<const Page> pages) {
    Shelves all;
    for (const Page& page : pages) {
        if (page.whole) all.erase(page.shelf);
        if (!page.bytes.empty()) all[page.shelf].emplace_back(page.bytes);
    }
    return all;
}

Error damaged(std::string_view shelf, std::string_view why) {
    return base::error("damaged", base::join({"the stored world is damaged at ", base::quoted(shelf), ": ", why}),
                       "use another copy");
}

/// Reads pages under the content that they were written with.
class PageReader {
public:
    PageReader(Content content, record::NameTable names) : content_(std::move(content)), names_(std::move(names)) {}

    /// `decode` is given the page's tick, too.
    template <class Decode>
    Result<> read(std::string_view shelf, base::Bytes page, Decode decode) const {
        Result<base::Reader> in = base::open_file(page_format, page);
        if (!in) return in.error();
        const auto tick = static_cast<Tick>(in->bounded(record::last_tick));
        record::Decoder decoder(*in, names_, tick);
        decode(decoder, *in, tick);
        return in->finished() ? Result<>{} : damaged(shelf, "a page cannot be read");
    }

    Result<> read_world(base::Bytes page) {
        Tick now = 0;
        const Result<> done = read(shelves::world, page, [&](record::Decoder& decoder, base::Reader& in, Tick tick) {
            decoder.get(head);
            now = tick;
            if (!head.world.difficulty || head.world.issuers > base::last_issuer) in.fail();
        });
        if (done) state_ = std::make_unique<Internals::Held<World>>(content_, head.world, now, LoadOptions{});
        return done;
    }

    Result<> read_level(std::string_view shelf, std::span<const base::Bytes> pages) {
        LevelPage last;
        std::vector<ActorId> placed;
        std::map<ActorId, record::Actor> actors;
        for (const base::Bytes& page : pages) {
            const Result<> done = read(shelf, page, [&](record::Decoder& decoder, base::Reader& in, Tick) {
                decoder.get(last = {});
                if (&page == pages.data()) placed = last.placed;
                for (const ActorId id : last.gone) actors.erase(id);
                while (!in.rest().empty()) {
                    record::Actor actor;
                    decoder.get(actor);
                    actors[actor.core.ref.id()] = std::move(actor);
                }
            });
            if (!done) return done;
        }
        if (!last.level.name || state_->levels[last.level.name.index] || last.level.issuer > head.world.issuers)
            return damaged(shelf, "its level has no name or no issuer");
        sim::Level& level = state_->open(last.level);
        level.placed = std::move(placed);
        level.placed.resize(state_->game[last.level.name].placements.size());
        for (const auto& [id, actor] : actors) {
            if (const std::string_view fault = fault_in(*state_, actor, level); !fault.empty())
                return damaged(shelf, base::join({"actor ", to_string(id), ": ", fault}));
            state_->admit(level, actor);
        }
        return {};
    }

    /// It goes through a save, whose reader knows all else that could be wrong with a world.
    Result<World> finish(const LoadOptions& options) && {
        if (std::ranges::count(state_->tuning.open_levels, true) != head.levels || head.levels == 0)
            return damaged(shelves::world, "the pages of a level are missing");
        Result<World> world = World::load(content_, Internals::wrap<World>(std::move(state_)).save(), options);
        if (!world) return world;
        world::State& state = world::state_of(*world);
        for (const Mail& mail : head.unread) {
            if (!could_be_sent(mail, state)) return damaged(shelves::world, "nobody could have sent a command");
            mint_cargo(state, mail);
            deliver(state, mail);
        }
        return world;
    }

    WorldPage head;

private:
    Content content_;
    record::NameTable names_;
    std::unique_ptr<Internals::Held<World>> state_;
};

Result<PageReader> open_game(const Content& content, base::Bytes page) {
    Result<base::Reader> in = base::open_file(page_format, page);
    if (!in) return in.error();
    const base::Bytes pack = in->block();
    record::NameTable names = record::NameTable::read(*in);
    if (!in->finished()) return damaged(shelves::game, "a page cannot be read");
    const Result<Content> stored = std::ranges::equal(pack, content.pack()) ? content : read_pack(pack);
    if (!stored) return stored.error();
    if (!names.bind(content::game_of(*stored))) return damaged(shelves::game, "it names what its own game lacks");
    return PageReader(*stored, std::move(names));
}

/// Takes each character that is out of the world into a copy of it and out again, so that it has the new content's
/// names.
Result<> adapt_parked(const World& world, std::map<std::string, Player>& players, bool drop_unknown) {
    World trial = world.clone();
    for (auto& [name, player] : players) {
        if (player.parked.empty()) continue;
        const Result<ActorId> entered = trial.import_character(player.parked, {.drop_unknown = drop_unknown});
        Result<std::vector<std::byte>> adapted =
            entered ? trial.export_character(*entered, {.leave = true}) : entered.error();
        if (!adapted) {
            Error error = adapted.error();
            for (Finding& finding : error.findings)
                finding.message.insert(0, "for the player " + base::quoted(name) + ", ");
            return error;
        }
        player.parked = std::move(*adapted);
    }
    return {};
}

}  // namespace

Result<Restored> read_pages(const Content& content, std::span<const Page> pages, const LoadOptions& options) {
    Shelves all = shelve(pages);
    for (const std::string_view needed : {shelves::game, shelves::world}) {
        if (!all.contains(needed)) return damaged(needed, "it has no page");
    }
    Result<PageReader> reader = open_game(content, all[shelves::game].back());
    if (!reader) return reader.error();
    Result<> done = reader->read_world(all[shelves::world].back());
    std::map<std::string, Player> players;
    std::vector<std::string> obsolete;
    for (auto each = all.begin(); done && each != all.end(); ++each) {
        const std::string_view shelf = each->first;
        if (shelf.starts_with(shelves::level)) {
            done = reader->read_level(shelf, each->second);
            obsolete.emplace_back(shelf);
        } else if (shelf.starts_with(shelves::player)) {
            done = reader->read(shelf, each->second.back(), [&](record::Decoder& decoder, base::Reader&, Tick) {
                decoder.get(players[std::string(shelf.substr(shelves::player.size()))]);
            });
        }
    }
    if (!done) return done.error();
    const std::uint64_t sessions = reader->head.sessions;
    Result<World> world = std::move(*reader).finish(options);
    if (!world) return world.error();
    if (&content::game_of(world->content()) != &content::game_of(content)) {
        const bool changed = world->content().fingerprint() != content.fingerprint();
        if (const Result<> adapted = world->reload(content, {options.drop_unknown}); !adapted) return adapted.error();
        if (const Result<> adapted = changed ? adapt_parked(*world, players, options.drop_unknown) : Result<>{};
            !adapted)
            return adapted.error();
    }
    return Restored{std::move(*world), std::move(players), sessions, std::move(obsolete)};
}

}  // namespace mobwright::net
