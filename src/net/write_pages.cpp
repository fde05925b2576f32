#include <algorithm>
#include <utility>

#include "net/journal.hpp"
#include "net/pages.hpp"
#include "world/encode.hpp"

namespace mobwright::net {
namespace {

/// A level is written afresh when its changes come to more than twice its size and this.
constexpr std::size_t least_worth_folding = 16'384;

constexpr Tick seconds_unkept = 5;

template <class Encode>
Page page_of(Ledger& ledger, std::string shelf, bool whole, std::size_t records, Encode encode) {
    base::Writer out = base::begin_file(page_format);
    out.reserve(records * world::usual_record_size);
    out.varint(static_cast<std::uint64_t>(ledger.state().now));
    record::Encoder encoder = ledger.lexicon.encoder(out, ledger.state().now);
    encode(encoder);
    return {std::move(shelf), base::end_file(std::move(out)), whole};
}

Page level_page(Ledger& ledger, const sim::Level& level, const LevelPage& head, std::span<const sim::SlotOfId> actors,
                bool whole) {
    return page_of(ledger, base::join({shelves::level, ledger.state().game.names(level.record.name)}), whole,
                   1 + actors.size(), [&](record::Encoder& encoder) {
                       encoder.put(head);
                       world::put_actors(encoder, level.actors, actors);
                   });
}

void write_whole(Ledger& ledger, Journal& journal, const sim::Level& level, std::vector<Page>& pages) {
    pages.push_back(level_page(ledger, level, {level.record, level.placed}, level.actors.by_id(), true));
    journal.levels[level.record.name.index] = {.whole = pages.back().bytes.size()};
}

void write_all(Ledger& ledger, Journal& journal, std::vector<Page>& pages) {
    const world::State& state = ledger.state();
    base::Writer out = base::begin_file(page_format);
    out.block(state.content.pack());
    ledger.lexicon.write(out);
    pages.push_back({std::string(shelves::game), base::end_file(std::move(out)), true});
    for (std::string& shelf : journal.obsolete) pages.push_back({std::move(shelf), {}, true});
    journal.levels.resize(state.levels.size());
    state.for_each_level([&](const sim::Level& level) { write_whole(ledger, journal, level, pages); });
}

Page world_page(Ledger& ledger) {
    WorldPage page{ledger.state().record, ledger.sessions,
                   static_cast<std::uint32_t>(std::ranges::count(ledger.state().tuning.open_levels, true))};
    for (const auto& [id, link] : ledger.links)
        page.unread.insert(page.unread.end(), link.lease.inbox.begin(), link.lease.inbox.end());
    return page_of(ledger, std::string(shelves::world), true, 1, [&](record::Encoder& encoder) { encoder.put(page); });
}

}  // namespace

void write_changes(Ledger& ledger, std::span<const sim::Touch> touched, std::vector<Page>& pages) {
    if (!ledger.journal || !ledger.journal->begun) return;
    const sim::Level& level = *ledger.state().levels[touched.front().level.index];
    Shelf& shelf = ledger.journal->levels[level.record.name.index];
    if (shelf.added > 2 * shelf.whole + least_worth_folding) return write_whole(ledger, *ledger.journal, level, pages);
    LevelPage head{level.record};
    std::vector<sim::SlotOfId> changed;
    changed.reserve(touched.size());
    for (const sim::Touch& touch : touched) {
        const sim::Slot slot = level.actors.find(touch.actor);
        slot == sim::no_slot ? head.gone.push_back(touch.actor) : changed.push_back({touch.actor.value, slot});
    }
    pages.push_back(level_page(ledger, level, head, changed, false));
    shelf.added += pages.back().bytes.size();
}

void write_rest(Ledger& ledger, std::vector<Page>& pages) {
    if (!ledger.journal) return;
    Journal& journal = *ledger.journal;
    if (!std::exchange(journal.begun, true)) write_all(ledger, journal, pages);
    for (const std::string& name : std::exchange(journal.changed_players, {})) {
        pages.push_back(page_of(ledger, base::join({shelves::player, name}), true, 0,
                                [&](record::Encoder& encoder) { encoder.put(ledger.players[name]); }));
    }
    // With nobody to hear of it, a tick in which nothing happened is kept only now and then, or when asked for again.
    const Tick now = ledger.state().now;
    const Tick unkept = std::exchange(journal.asked_at, now) == now ? 0 : seconds_unkept * ledger.terms.second;
    if (pages.empty() && ledger.links.empty() && now - journal.clock <= unkept) return;
    pages.push_back(world_page(ledger));
    journal.clock = now;
}

}  // namespace mobwright::net
