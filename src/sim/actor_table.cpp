#include "sim/actor_table.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "sim/id_order.hpp"

namespace mobwright::sim {

void ActorTable::reserve(std::size_t actors) {
    hot_.reserve(actors);
    cold_.reserve(actors);
}

MOBWRIGHT_INLINE Slot ActorTable::add_slot() {
    cold_.add();
    return hot_.add();
}

MOBWRIGHT_INLINE Slot ActorTable::take_slot(ActorId id) {
    constexpr std::size_t actors_for_a_gap = 8;
    const Slot home = home_of(id);
    if (home >= end() && home < most_actors && home - size() <= size() / actors_for_a_gap) {
        while (end() < home) free_.push_back(add_slot());
        return add_slot();
    }
    if (free_.empty()) return add_slot();
    const Slot slot = free_.back();
    free_.pop_back();
    return slot;
}

Slot ActorTable::insert(const record::Core& core, const record::Body& body) {
    assert(core.ref && find(core.ref.id()) == no_slot && size() < most_actors);
    const Slot slot = take_slot(core.ref.id());
    hot_[slot].core = core;
    cold_[slot].body = body;
    const bool is_home = slot == home_of(core.ref.id());
    if (is_home && first_id_ == 0) first_id_ = core.ref.id().value - slot;
    if (is_stray(ticket(slot))) ++strays_;
    if (is_home) return slot;
    if (2 * ++mapped_ > ids_.size()) grow_ids();
    // Ids mostly come in order.
    base::prefetch(&ids_[start_of({core.ref.id().value + 8})]);
    map_id(slot);
    return slot;
}

Slot ActorTable::insert(const record::Actor& actor, bool plain) {
    const Slot slot = insert(actor.core, actor.body);
    for (const record::Effect& effect : actor.effects) add(slot, effect);
    for (const record::Timer& timer : actor.timers) add(slot, timer);
    if (!plain) give_detail(slot, actor.detail);
    return slot;
}

MOBWRIGHT_APART void ActorTable::give_detail(Slot slot, const record::Detail& detail) {
    if (!is_default(detail)) add_extra(slot).detail = detail;
}

std::uint32_t ActorTable::pack(Slot slot) {
    assert(!hot_[slot].is(mark::packed));
    if (free_packed_.empty()) free_packed_.push_back(packed_.add());
    const std::uint32_t index = free_packed_.back();
    free_packed_.pop_back();
    packed_[index] = cold_[slot];
    cold_[slot].packed_at = index & slot_mask;
    hot_[slot].set(mark::packed, true);
    return index;
}

void ActorTable::unpack(const SlotOfId& mover) {
    if (!holds(mover) || !hot_[mover.slot].is(mark::packed)) return;
    free_packed_.push_back(cold_[mover.slot].packed_at);
    cold_[mover.slot] = packed_[free_packed_.back()];
    hot_[mover.slot].set(mark::packed, false);
}

void ActorTable::erase(Slot slot) {
    unpack({hot_[slot].core.ref.id().value, slot});
    unmap_id(slot);
    if (is_stray(ticket(slot))) --strays_;
    erase_all<record::Effect>(slot);
    erase_all<record::Timer>(slot);
    if (hot_[slot].is(mark::detailed)) {
        // Assigning keeps the lists' memory for the next actor.
        *extras_[slot] = nothing_;
        spare_extras_.push_back(std::move(extras_[slot]));
    }
    hot_[slot] = {};
    cold_[slot] = {};
    free_.push_back(slot);
}

void ActorTable::copy_out(Slot slot, record::Actor& actor) const {
    actor.core = hot_[slot].core;
    actor.body = cold(slot).body;
    actor.effects.clear();
    for (const record::Effect& effect : effects(slot)) actor.effects.push_back(effect);
    actor.timers.clear();
    for (const record::Timer& timer : timers(slot)) actor.timers.push_back(timer);
    actor.detail = extra(slot).detail;
}

void prefetch_lists(const record::Detail& detail) {
    base::prefetch_all(std::span(detail.vars));
    base::prefetch_all(std::span(detail.walk.path));
    base::prefetch_all(std::span(detail.items));
}

void ActorTable::prefetch_records(std::span<const SlotOfId> batch) const {
    for (const SlotOfId& each : batch) prefetch(each.slot);
    unsigned marks = 0;
    for (const SlotOfId& each : batch) {
        base::prefetch(&cold(each.slot));
        if (hot_[each.slot].is(mark::spilt)) lists_.prefetch(hot_[each.slot]);
        if (hot_[each.slot].is(mark::detailed)) base::prefetch(&extras_[each.slot]);
        marks |= hot_[each.slot].marks;
    }
    if ((marks & mark::detailed) == 0) return;
    for (const SlotOfId& each : batch) base::prefetch_all(std::span(&extra(each.slot), 1));
    for (const SlotOfId& each : batch) {
        prefetch_lists(extra(each.slot).detail);
        base::prefetch(extra(each.slot).stats.data());
    }
}

std::vector<SlotOfId> ActorTable::by_id() const {
    std::vector<SlotOfId> entries;
    entries.reserve(size());
    for (Slot slot = 0; slot < end(); ++slot) {
        if (const Ref ref = hot_[slot].core.ref) entries.push_back({ref.id().value, slot});
    }
    IdOrder().sort(entries);
    return entries;
}

MOBWRIGHT_APART void ActorTable::grow_ids() {
    const std::size_t size = std::max<std::size_t>(16, 2 * ids_.size());
    id_shift_ = static_cast<unsigned>(std::countl_zero(std::uint64_t{size})) + 1;
    for (const std::uint32_t entry : std::exchange(ids_, std::vector<std::uint32_t>(size, no_slot))) {
        if (entry != no_slot) map_id(entry & slot_mask);
    }
}

void ActorTable::map_id(Slot slot) {
    const ActorId id = hot_[slot].core.ref.id();
    std::size_t at = start_of(id);
    while (ids_[at] != no_slot) at = (at + 1) & (ids_.size() - 1);
    ids_[at] = check_of(id) | slot;
}

void ActorTable::unmap_id(Slot slot) {
    if (slot == home_of(hot_[slot].core.ref.id())) return;
    --mapped_;
    const std::size_t mask = ids_.size() - 1;
    std::size_t hole = start_of(hot_[slot].core.ref.id());
    while ((ids_[hole] & slot_mask) != slot) hole = (hole + 1) & mask;
    // Later entries close the hole, so that there are no tombstones to build up.
    for (std::size_t at = (hole + 1) & mask; ids_[at] != no_slot; at = (at + 1) & mask) {
        const std::size_t start = start_of(hot_[ids_[at] & slot_mask].core.ref.id());
        if (((at - start) & mask) >= ((at - hole) & mask)) ids_[std::exchange(hole, at)] = ids_[at];
    }
    ids_[hole] = no_slot;
}

Extra& ActorTable::add_extra(Slot slot) {
    assert(!hot_[slot].is(mark::detailed));
    if (slot >= extras_.size()) extras_.resize(end());
    if (spare_extras_.empty()) spare_extras_.push_back(std::make_unique<Extra>());
    extras_[slot] = std::move(spare_extras_.back());
    spare_extras_.pop_back();
    cold(slot).detailed = 1;
    hot_[slot].set(mark::detailed, true);
    return *extras_[slot];
}

}  // namespace mobwright::sim
