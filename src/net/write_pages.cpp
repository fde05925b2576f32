#include <algorithm>
#include <utility>

#include "net/journal.hpp"
#include "net/pages.hpp"

namespace mobwright::net {
namespace {

/// A level is written afresh when its changes come to more than twice its size and this.
constexpr std::size_t least_worth_folding = 16'384;

class PageWriter {
public:
    explicit PageWriter(Ledger& ledger) : ledger_(ledger), state_(ledger.state()), journal_(*ledger.journal) {}

    std::vector<Page> run(std::span<const sim::Touch> touched) && {
        if (!std::exchange(journal_.begun, true)) {
            write_all();
            touched = {};
        }
        while (!touched.empty()) {
            const auto end = std::ranges::upper_bound(touched, touched.front().level, {}, &sim::Touch::level);
            write_changes(*state_.levels[touched.front().level.index], {touched.begin(), end});
            touched = {end, touched.end()};
        }
        for (const std::string& name : std::exchange(journal_.changed_players, {})) {
            add(base::join({shelves::player, name}), true,
                [&](record::Encoder& encoder) { encoder.put(ledger_.players[name]); });
        }
        // With nobody to hear of it, a tick in which nothing happened need not be kept.
        if (!pages_.empty() || !ledger_.links.empty()) write_world();
        return std::move(pages_);
    }

private:
    template <class Encode>
    std::size_t add(std::string shelf, bool whole, Encode encode) {
        base::Writer out = base::begin_file(page_format);
        out.varint(static_cast<std::uint64_t>(state_.now));
        record::Encoder encoder = ledger_.lexicon.encoder(out, state_.now);
        encode(encoder);
        return pages_.emplace_back(Page{std::move(shelf), base::end_file(std::move(out)), whole}).bytes.size();
    }

    void write_all() {
        base::Writer out = base::begin_file(page_format);
        out.block(state_.content.pack());
        ledger_.lexicon.write(out);
        pages_.push_back({std::string(shelves::game), base::end_file(std::move(out)), true});
        for (std::string& shelf : journal_.obsolete) pages_.push_back({std::move(shelf), {}, true});
        journal_.levels.resize(state_.levels.size());
        state_.for_each_level([&](const sim::Level& level) { write_whole(level); });
    }

    std::size_t write_level(const sim::Level& level, const LevelPage& head, std::span<const sim::SlotOfId> actors,
                            bool whole) {
        return add(base::join({shelves::level, state_.game.names(level.record.name)}), whole,
                   [&](record::Encoder& encoder) {
                       encoder.put(head);
                       for (const sim::SlotOfId& each : actors) {
                           level.actors.copy_out(each.slot, scratch_);
                           encoder.put(scratch_);
                       }
                   });
    }

    void write_whole(const sim::Level& level) {
        journal_.levels[level.record.name.index] = {
            .whole = write_level(level, {level.record, level.placed}, level.actors.by_id(), true)};
    }

    void write_changes(const sim::Level& level, std::span<const sim::Touch> touched) {
        Shelf& shelf = journal_.levels[level.record.name.index];
        if (shelf.added > 2 * shelf.whole + least_worth_folding) return write_whole(level);
        LevelPage head{level.record};
        std::vector<sim::SlotOfId> changed;
        for (const sim::Touch& touch : touched) {
            const sim::Slot slot = level.actors.find(touch.actor);
            slot == sim::no_slot ? head.gone.push_back(touch.actor) : changed.push_back({touch.actor.value, slot});
        }
        shelf.added += write_level(level, head, changed, false);
    }

    void write_world() {
        WorldPage page{state_.record, ledger_.sessions,
                       static_cast<std::uint32_t>(std::ranges::count(state_.tuning.open_levels, true))};
        for (const auto& [id, link] : ledger_.links)
            page.unread.insert(page.unread.end(), link.lease.inbox.begin(), link.lease.inbox.end());
        add(std::string(shelves::world), true, [&](record::Encoder& encoder) { encoder.put(page); });
    }

    Ledger& ledger_;
    const world::State& state_;
    Journal& journal_;
    std::vector<Page> pages_;
    record::Actor scratch_;
};

}  // namespace

std::vector<Page> write_pages(Ledger& ledger, std::span<const sim::Touch> touched) {
    return PageWriter(ledger).run(touched);
}

}  // namespace mobwright::net
