#include "net/editions.hpp"

#include <algorithm>

#include "net/audience.hpp"
#include "net/delta.hpp"
#include "net/records.hpp"

namespace mobwright::net {
namespace {

using record::Seen;

auto& editions_for(Ledger& ledger, Seen audience) { return ledger.editions[static_cast<unsigned>(audience)]; }

void revise(Ledger& ledger, const Watch& watch, Edition& edition, const world::Found& found) {
    copy_out(found, ledger.scratch);
    withhold(ledger.scratch, watch.audience, ledger.state().game);
    if (ledger.scratch == edition.actor) return;
    const Point move = ledger.scratch.body.at - edition.actor.body.at;
    const std::size_t first = ledger.deltas.bytes().size();
    put_delta(ledger.deltas, ledger.lexicon, ledger.state().now, edition.actor, edition.drift, ledger.scratch);
    edition.drift = move;
    ledger.changes.push_back({watch.actor, watch.audience, first, ledger.deltas.bytes().size() - first});
}

/// The editions of a batch are found first, so that their memory is fetched all at once.
void revise_batch(Ledger& ledger, Seen audience, std::span<const sim::Touch> batch) {
    auto& editions = editions_for(ledger, audience);
    sim::Level& level = *ledger.state().levels[batch.front().level.index];
    std::array<Edition*, sim::batch_of_records> stale{};
    std::array<sim::SlotOfId, sim::batch_of_records> actors{};
    std::size_t count = 0;
    for (const sim::Touch& touch : batch) {
        const auto known = editions.find(touch.actor.value);
        if (known == editions.end() || known->second.level != touch.level) continue;
        base::prefetch_all(std::span(&known->second, 1));
        const sim::Slot slot = level.actors.find(touch.actor);
        if (slot == sim::no_slot) {
            ledger.changes.push_back({touch.actor, audience});
            editions.erase(known);
            continue;
        }
        stale[count] = &known->second;
        actors[count++] = {touch.actor.value, slot};
    }
    for (const Edition* edition : std::span(stale).first(count)) sim::prefetch_lists(edition->actor.detail);
    level.actors.prefetch_records(std::span(actors).first(count));
    for (std::size_t at = 0; at < count; ++at)
        revise(ledger, {{actors[at].id}, audience}, *stale[at], {&level, actors[at].slot});
}

}  // namespace

void revise_editions(Ledger& ledger, std::span<const sim::Touch> touched) {
    while (!touched.empty()) {
        const std::span<const sim::Touch> batch = touched.first(std::min(touched.size(), sim::batch_of_records));
        touched = touched.subspan(batch.size());
        for (const Seen audience : {Seen::everyone, Seen::controller}) revise_batch(ledger, audience, batch);
    }
}

const Edition& begin_watching(Ledger& ledger, const Watch& watch) {
    Edition& edition = editions_for(ledger, watch.audience)[watch.actor.value];
    if (edition.watchers++ == 0) {
        const world::Found found = ledger.state().find(watch.actor);
        edition.level = found.level->record.name;
        copy_out(found, edition.actor);
        withhold(edition.actor, watch.audience, ledger.state().game);
    }
    return edition;
}

void stop_watching(Ledger& ledger, const Watch& watch) {
    auto& editions = editions_for(ledger, watch.audience);
    const auto edition = editions.find(watch.actor.value);
    if (--edition->second.watchers == 0) editions.erase(edition);
}

}  // namespace mobwright::net
