// The records of one level's actors, laid out by how often each part is needed.
#pragma once

#include <cassert>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/hints.hpp"
#include "base/prefetch.hpp"
#include "record/actor.hpp"
#include "sim/list_pool.hpp"

namespace mobwright::sim {

/// Where an actor is in its level's table. Slots are reused, differ after a load, and so must never affect a result.
using Slot = std::uint32_t;

inline constexpr Slot no_slot = 0xFFFF'FFFF;

/// What is known of an actor from its record, so that the record need not be read.
namespace mark {
enum : std::uint16_t {
    detailed = 1U << 0,
    timed = 1U << 1,  ///< It has timers.
    own_stats = 1U << 2,
    // Those that follow put it in an index, or count it.
    present = 1U << 3,  ///< It is not between lives.
    solid = 1U << 4,
    fixture = 1U << 5,  ///< It is solid, and not alive.
    opaque = 1U << 6,
    touchable = 1U << 7,
    keeper = 1U << 8,
    mover = 1U << 9,
    drowsy = 1U << 10,  ///< It is awake, and could hibernate.
    dozing = 1U << 11,  ///< It hibernates, and a keeper would wake it.
    asleep = 1U << 12,
    asking = 1U << 13,  ///< It has an open intent.
    indexed = 0x3FF8,
    packed = 1U << 14,  ///< Its cold part is among the movers', and its own place says where.
    copy = 1U << 15,    ///< Another world owns it. It can be read and bumped into, but no rule runs for it here.
};
}  // namespace mark

inline constexpr std::uint16_t no_bucket = 0xFFFF;

struct alignas(32) Hot {
    record::Core core{};
    std::uint32_t effects = no_node;
    std::uint16_t bucket = no_bucket;  ///< Of the wheel.
    std::uint16_t marks = 0;

    [[nodiscard]] bool is(std::uint16_t any_of) const { return (marks & any_of) != 0; }
    void set(std::uint16_t which, bool on) { marks = static_cast<std::uint16_t>(on ? marks | which : marks & ~which); }
};

struct alignas(64) Cold {
    record::Body body{};
    std::uint32_t timers = no_node;
    std::uint32_t extra = no_node;
};

static_assert(sizeof(Hot) == 32 && sizeof(Cold) == 64);

struct alignas(64) Extra {
    std::vector<Word> stats;  ///< Only while they may differ from its kind's.
    record::Detail detail;
};

struct SlotOfId {
    std::uint64_t id = 0;
    Slot slot = no_slot;
    std::uint32_t packed = 0;  ///< Only among Movers.
};

/// So many whole records fit in the nearest cache.
inline constexpr std::size_t batch_of_records = 16;

void prefetch_lists(const record::Detail& detail);

/// An actor has the slot of its id's serial, its home, if that wastes little room. So those that last, which are most
/// of a large level, are found with one fetch. Only the others are in the map of ids.
///
/// References to a Hot or Cold last until the next insertion; those to a Detail, until its actor is erased.
class ActorTable {
public:
    void reserve(std::size_t actors);
    Slot insert(const record::Core& core, const record::Body& body);
    Slot insert(const record::Actor& actor);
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

    [[nodiscard]] std::size_t size() const { return hot_.size() - free_.size(); }
    /// Every actor's slot is below this. One that is not in use has a null reference.
    [[nodiscard]] Slot end() const { return hot_.size(); }
    [[nodiscard]] std::vector<SlotOfId> by_id() const;

    Hot& hot(Slot slot) { return hot_[slot]; }
    [[nodiscard]] const Hot& hot(Slot slot) const { return hot_[slot]; }
    Cold& cold(Slot slot) { return hot_[slot].is(mark::packed) ? packed_[cold_[slot].extra] : cold_[slot]; }
    [[nodiscard]] const Cold& cold(Slot slot) const {
        return hot_[slot].is(mark::packed) ? packed_[cold_[slot].extra] : cold_[slot];
    }

    void prefetch(Slot slot) const {
        base::prefetch(&hot_[slot]);
        base::prefetch(&cold_[slot]);
    }

    /// With the cold part, if that leads to more deadlines. It gives the actor's marks.
    [[nodiscard]] unsigned prefetch_effects(Slot slot) const {
        const Hot& own = hot_[slot];
        if (own.effects != no_node) base::prefetch(&effect_pool[own.effects]);
        if (own.is(mark::timed | mark::detailed)) base::prefetch(&cold(slot));
        return own.marks;
    }

    void prefetch_detail(Slot slot) const {
        if (hot_[slot].is(mark::timed)) base::prefetch(&timer_pool[cold(slot).timers]);
        if (!hot_[slot].is(mark::detailed)) return;
        const record::Detail& detail = extra(slot).detail;
        base::prefetch(&extra(slot).stats);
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
        return hot_[slot].is(mark::detailed) ? *extras_[cold(slot).extra] : nothing_;
    }
    /// Gives it one if it has none.
    Extra& edit_extra(Slot slot) {
        return hot_[slot].is(mark::detailed) ? *extras_[cold(slot).extra] : add_extra(slot);
    }

    auto effects(Slot slot) { return effect_pool.list(hot_[slot].effects); }
    [[nodiscard]] auto effects(Slot slot) const { return effect_pool.list(hot_[slot].effects); }
    auto timers(Slot slot) { return timer_pool.list(hot_[slot].is(mark::timed) ? cold(slot).timers : no_node); }
    [[nodiscard]] auto timers(Slot slot) const {
        return timer_pool.list(hot_[slot].is(mark::timed) ? cold(slot).timers : no_node);
    }

    record::Timer& add_timer(Slot slot, const record::Timer& timer) {
        hot_[slot].set(mark::timed, true);
        return timer_pool.append(cold(slot).timers, timer);
    }

    template <class Test>
    void erase_timers(Slot slot, Test test) {
        timer_pool.erase_if(cold(slot).timers, test);
        hot_[slot].set(mark::timed, cold(slot).timers != no_node);
    }

    ListPool<record::Effect> effect_pool;
    ListPool<record::Timer> timer_pool;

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
    Extra& add_extra(Slot slot);

    base::Table<Hot> hot_;
    base::Table<Cold> cold_;
    base::Table<Cold> packed_;
    std::vector<Slot> free_;
    std::vector<std::uint32_t> free_packed_;
    std::vector<std::uint32_t> ids_;  ///< Open addressing, at most half full.
    std::size_t mapped_ = 0;
    unsigned id_shift_ = 63;
    std::vector<std::unique_ptr<Extra>> extras_;
    std::vector<std::uint32_t> free_extras_;
    Extra nothing_;
};

/// `scratch` is only memory.
void sort_by_id(std::vector<SlotOfId>& entries, std::vector<SlotOfId>& scratch);

}  // namespace mobwright::sim
