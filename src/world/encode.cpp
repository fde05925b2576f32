#include "world/encode.hpp"

#include <algorithm>
#include <array>

namespace mobwright::world {
namespace {

template <class Record>
const Record* unless_plain(const Record& record) {
    return is_default(record) ? nullptr : &record;
}

void put_actor(record::Encoder& encoder, const sim::ActorTable& table, sim::Slot slot) {
    const auto effects = table.effects(slot);
    const auto timers = table.timers(slot);
    encoder.put_parts<record::Actor>(
        &table.hot(slot).core, unless_plain(table.cold(slot).body), effects.empty() ? nullptr : &effects,
        timers.empty() ? nullptr : &timers,
        table.hot(slot).is(sim::mark::detailed) ? unless_plain(table.extra(slot).detail) : nullptr);
}

}  // namespace

void put_actors(record::Encoder& encoder, const sim::ActorTable& table, std::span<const sim::SlotOfId> actors) {
    while (!actors.empty()) {
        const std::span<const sim::SlotOfId> batch = actors.first(std::min(actors.size(), sim::batch_of_records));
        actors = actors.subspan(batch.size());
        table.prefetch_records(batch);
        for (const sim::SlotOfId& each : batch) put_actor(encoder, table, each.slot);
    }
}

void put_all_actors(record::Encoder& encoder, const sim::ActorTable& table) {
    if (table.has_strays()) return put_actors(encoder, table, table.by_id());
    std::array<sim::SlotOfId, sim::batch_of_records> batch;
    for (sim::Slot slot = 0; slot < table.end();) {
        std::size_t count = 0;
        for (; slot < table.end() && count < batch.size(); ++slot) {
            if (table.hot(slot).core.ref) batch[count++] = table.at_home(slot);
        }
        put_actors(encoder, table, std::span(batch).first(count));
    }
}

}  // namespace mobwright::world
