// The records of one level's actors, laid out by how often each part is needed.
#pragma once

#include <cassert>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/hints.hpp"
#include "base/prefetch.hpp"
#include "base/table.hpp"
#include "sim/lists.hpp"
#include "sim/parts.hpp"

namespace mobwright::sim {

struct SlotOfId {
    std::uint64_t id = 0;
    Slot slot = no_slot;
    std::uint32_t kept_at = 0;  ///< For whoever keeps something of it elsewhere, as Movers and Portraits do.
};

/// A slot, which also tells whether its actor's id follows from it. If not, that actor is a stray.
using Ticket = std::uint32_t;

inline constexpr Ticket stray_bit = 0x8000'0000;

constexpr bool is_stray(Ticket ticket) { return ticket >= stray_bit; }
constexpr Slot slot_of(Ticket ticket) { return ticket & ~stray_bit; }

/// So many whole records fit in the nearest cache.
inline constexpr std::size_t batch_of_records = 16;

void prefetch_lists(const record::Detail& detail);

/// An actor has the slot of its id's serial, its home, if that wastes little room. So those that last, which are most
/// of a large level, are found with one fetch. Only the others are in the map of ids.
///
/// References to a Hot or Cold last until the next insertion, and those to an effect or a timer until that or the next
/// add(). Those to a Detail last until its actor is erased.
class ActorTable {
public:
    void reserve(std::size_t actors);
    Slot insert(const record::Core& core, const record::Body& body);
    /// It is plain if its detail is known to be the default.
    Slot insert(const record::Actor& actor, bool plain = false);
    void erase(Slot slot);

    /// Overwrites `actor`, reusing its memory.
    void copy_out(Slot slot, record::Actor& actor) const;

    /// In any life.
    [[nodiscard]] Slot find(ActorId id) const {
        if (const Slot home = home_of(id); home < end()) {
            // Whoever looks for an actor mostly wants its place too, and the two fetches can overlap.
            base::prefetch(&cold_[home]);
            if (hot_[home].core.ref.id() == id) return home;
        }
        if (ids_.empty()) return no_slot;
        const std::uint32_t check = check_of(id);
        for (std::size_t at = start_of(id);; at = (at + 1) & (ids_.size() - 1)) {
            const std::uint32_t entry = ids_[at];
            if (entry == no_slot) return no_slot;
            if ((entry & ~slot_mask) != check) continue;
            base::prefetch(&cold_[entry & slot_mask]);
            if (hot_[entry & slot_mask].core.ref.id() == id) return entry & slot_mask;
        }
    }

    /// Only while that life lasts.
    [[nodiscard]] Slot find(Ref ref) const {
        const Slot slot = ref ? find(ref.id()) : no_slot;
        return slot != no_slot && lives_in(slot, ref) ? slot : no_slot;
    }

    [[nodiscard]] bool lives_in(Slot slot, Ref ref) const {
        return hot_[slot].core.ref == ref && hot_[slot].core.status != Status::dead;
    }
    [[nodiscard]] bool holds(SlotOfId entry) const { return hot_[entry.slot].core.ref.id().value == entry.id; }

    [[nodiscard]] SlotOfId at_home(Slot slot) const { return {first_id_ + slot, slot}; }
    [[nodiscard]] Ticket ticket(Slot slot) const { return holds(at_home(slot)) ? slot : slot | stray_bit; }
    /// If not, the slots are in the order of their ids.
    [[nodiscard]] bool has_strays() const { return strays_ > 0; }

    [[nodiscard]] std::size_t size() const { return hot_.size() - free_.size(); }
    /// Every actor's slot is below this. One that is not in use has a null reference.
    [[nodiscard]] Slot end() const { return hot_.size(); }
    [[nodiscard]] std::vector<SlotOfId> by_id() const;

    Hot& hot(Slot slot) { return hot_[slot]; }
    [[nodiscard]] const Hot& hot(Slot slot) const { return hot_[slot]; }
    Cold& cold(Slot slot) { return hot_[slot].is(mark::packed) ? packed_[cold_[slot].packed_at] : cold_[slot]; }
    [[nodiscard]] const Cold& cold(Slot slot) const {
        return hot_[slot].is(mark::packed) ? packed_[cold_[slot].packed_at] : cold_[slot];
    }

    void prefetch(Slot slot) const {
        base::prefetch(&hot_[slot]);
        base::prefetch(&cold_[slot]);
    }

    void prefetch_to_find(ActorId id) const {
        if (home_of(id) < end()) prefetch(home_of(id));
        if (!ids_.empty()) base::prefetch(&ids_[start_of(id)]);
    }

    /// Whether any actor has had a detail, or anything in a pool.
    [[nodiscard]] bool has_more_parts() const { return !extras_.empty() || lists_.have_spilt(); }

    /// What prefetch_deadlines() reads.
    void prefetch_links(Slot slot) const {
        base::prefetch(&hot_[slot]);
        if (slot < extras_.size()) base::prefetch(&extras_[slot]);
    }

    /// The parts that the hot one leads to, if it has more deadlines in them.
    void prefetch_deadlines(Slot slot) const {
        const Hot& own = hot_[slot];
        if (own.is(mark::spilt)) lists_.prefetch(own);
        if (own.is(mark::detailed)) base::prefetch(extras_[slot].get());
    }

    void prefetch_detail(Slot slot) const {
        if (!hot_[slot].is(mark::detailed)) return;
        base::prefetch(&cold(slot));
        const record::Detail& detail = extra(slot).detail;
        base::prefetch(&detail.life_due);
        base::prefetch(&detail.cast.due);
    }

    void prefetch_vars(Slot slot) const {
        if (!hot_[slot].is(mark::detailed)) return;
        base::prefetch_all(std::span(extra(slot).detail.vars));
        if (hot_[slot].is(mark::own_stats)) base::prefetch_all(std::span(extra(slot).stats));
    }

    /// Each part is asked for of the whole batch at once, so that the fetches overlap.
    void prefetch_records(std::span<const SlotOfId> batch) const;

    Cold& packed(std::uint32_t index) { return packed_[index]; }
    std::uint32_t pack(Slot slot);
    /// Unless that actor has gone.
    void unpack(const SlotOfId& mover);

    [[nodiscard]] MOBWRIGHT_INLINE const Extra& extra(Slot slot) const {
        return hot_[slot].is(mark::detailed) ? *extras_[slot] : nothing_;
    }
    /// It must have one.
    Extra& own_extra(Slot slot) { return *extras_[slot]; }
    Extra& add_extra(Slot slot);

    auto effects(Slot slot) { return lists_.of<record::Effect>(hot_[slot]); }
    [[nodiscard]] auto effects(Slot slot) const { return lists_.of<record::Effect>(hot_[slot]); }
    [[nodiscard]] auto timers(Slot slot) const { return lists_.of<record::Timer>(hot_[slot]); }

    [[nodiscard]] const Lists& lists() const { return lists_; }

    /// An effect or a timer, after those that it has.
    template <class Value>
    MOBWRIGHT_INLINE Value& add(Slot slot, const Value& value) {
        return lists_.append(hot_[slot], value);
    }

    template <class Value>
    MOBWRIGHT_INLINE Value* find(Slot slot, record::Serial serial) {
        return lists_.find<Value>(hot_[slot], serial);
    }

    template <class Value, class Test>
    MOBWRIGHT_INLINE void erase_if(Slot slot, Test test) {
        lists_.erase_if<Value>(hot_[slot], test);
    }

    template <class Value>
    void erase_all(Slot slot) {
        erase_if<Value>(slot, [](const Value& /*any*/) { return true; });
    }

    /// The table's own limit.
    static constexpr std::size_t most_actors = (1U << 27) - 1;

private:
    // An entry of the id map is a slot, under a few bits of its id's hash that spare most wrong probes a look at the
    // table.
    static constexpr std::uint32_t slot_mask = (1U << 27) - 1;

    static std::uint64_t hash_of(ActorId id) { return id.value * 0x9E37'79B9'7F4A'7C15; }
    static std::uint32_t check_of(ActorId id) { return static_cast<std::uint32_t>(hash_of(id)) & ~slot_mask; }
    [[nodiscard]] std::size_t start_of(ActorId id) const { return static_cast<std::size_t>(hash_of(id) >> id_shift_); }
    static Slot home_of(ActorId id) { return base::serial_of(id) - 1; }

    Slot add_slot();
    Slot take_slot(ActorId id);
    void grow_ids();
    void map_id(Slot slot);
    void unmap_id(Slot slot);
    void give_detail(Slot slot, const record::Detail& detail);

    base::Table<Hot> hot_;
    base::Table<Cold> cold_;
    base::Table<Cold> packed_;
    Lists lists_;
    std::vector<Slot> free_;
    std::vector<std::uint32_t> free_packed_;
    std::vector<std::uint32_t> ids_;  ///< Open addressing, at most half full.
    std::size_t mapped_ = 0;
    std::size_t strays_ = 0;
    std::uint64_t first_id_ = 0;  ///< Of the issuer of the first actor that had its home.
    unsigned id_shift_ = 63;
    std::vector<std::unique_ptr<Extra>> extras_;  ///< By slot. It grows only when an actor needs one.
    std::vector<std::unique_ptr<Extra>> spare_extras_;
    Extra nothing_;
};

}  // namespace mobwright::sim
