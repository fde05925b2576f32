// One level at one tick, as the rules see it.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "base/hints.hpp"
#include "base/random.hpp"
#include "content/game.hpp"
#include "sim/level.hpp"
#include "sim/worker.hpp"

namespace mobwright::sim {

/// What a world fixes when it is made or loaded. Every level reads it, and none writes it.
struct Tuning {
    std::uint64_t seed = 0;
    DifficultyId difficulty{};
    std::vector<Word> stats;  ///< Each kind's, at that difficulty.
    std::size_t stats_of_a_kind = 0;
    std::vector<bool> open_levels;
    unsigned cell_shift = 22;
    bool hosted = false;
};

struct Scene {
    const content::Game& game;
    const Tuning& tuning;
    Level& level;
    ActorTable& actors;
    Worker& worker;
    Tick now;
    bool heeds_touches = worker.tracking || level.portraits.has_value();

    [[nodiscard]] record::Core& core(Slot slot) const { return actors.hot(slot).core; }
    [[nodiscard]] record::Body& body(Slot slot) const { return actors.cold(slot).body; }
    [[nodiscard]] const record::Detail& detail(Slot slot) const { return actors.extra(slot).detail; }
    [[nodiscard]] record::Detail& edit(Slot slot) const { return edit_extra(slot).detail; }
    [[nodiscard]] Ref ref(Slot slot) const { return core(slot).ref; }
    [[nodiscard]] const content::Kind& kind(Slot slot) const { return game[core(slot).kind]; }
    [[nodiscard]] bool is(Slot slot, std::uint16_t marks) const { return actors.hot(slot).is(marks); }
    [[nodiscard]] record::Spot spot(Slot slot) const { return {level.record.name, body(slot).at}; }

    /// Gives it one if it has none.
    [[nodiscard]] MOBWRIGHT_INLINE Extra& edit_extra(Slot slot) const {
        return is(slot, mark::detailed) ? actors.own_extra(slot) : add_extra(slot);
    }
    [[nodiscard]] Extra& add_extra(Slot slot) const;

    [[nodiscard]] const Word* kind_stats(KindId kind) const {
        return &tuning.stats[kind.index * tuning.stats_of_a_kind];
    }
    [[nodiscard]] MOBWRIGHT_INLINE const Word* stats(Slot slot) const {
        return is(slot, mark::own_stats) ? actors.own_extra(slot).stats.data() : kind_stats(core(slot).kind);
    }
    [[nodiscard]] Word stat(Slot slot, content::StatId stat) const { return stats(slot)[stat.index]; }

    [[nodiscard]] const record::Var* stored(Slot slot, VarId name, record::Serial owner = 0) const {
        return record::find_var(detail(slot).vars, name, owner);
    }

    [[nodiscard]] Word var(Slot slot, VarId name) const {
        const content::Kind& own = kind(slot);
        if (own.vital == name) return core(slot).vital;
        const record::Var* found = stored(slot, name);
        return found != nullptr ? found->value : own.starts[name.index];
    }

    [[nodiscard]] MOBWRIGHT_INLINE space::Box box(Slot slot) const {
        const Word* own = stats(slot);
        return {body(slot).at, own[content::stats::half_x.index].number(), own[content::stats::half_y.index].number()};
    }

    /// Whatever may change a record says so, for a world that shares its changes or keeps portraits.
    void touch(Slot slot) const {
        if (heeds_touches) [[unlikely]]
            note_touch(slot);
    }

    void note_touch(Slot slot) const;

    /// The tick to which a move belongs. What the host does between two ticks is drawn with the later one.
    [[nodiscard]] Tick tick_of_moves() const { return worker.stepping ? now : now + 1; }

    /// The actor's next 64 random bits.
    [[nodiscard]] MOBWRIGHT_INLINE std::uint64_t draw(Slot slot) const {
        record::Core& own = core(slot);
        // The stream is the id, under the count of its earlier lives.
        return base::random_bits(tuning.seed, std::rotr(own.ref.bits - 1, 16), own.draws++);
    }

    /// A whole number more than `low`, or `low` itself.
    [[nodiscard]] MOBWRIGHT_INLINE Word roll(Slot slot, Word low, std::uint64_t faces) const {
        return Word::raw(low.ref().bits + base::below(draw(slot), faces) * Number::scale);
    }

    /// From 0 up to, but not including, 1.
    [[nodiscard]] Number fraction(Slot slot) const {
        return base::with_sign(base::below(draw(slot), Number::scale), false);
    }

    MOBWRIGHT_INLINE void report(EventType type, Slot slot, Name name = {}, Ref other = {}, Number amount = {},
                                 std::string_view text = {}) const {
        if (!worker.wanted.has(type)) return;
        Event& event = log(type, slot, name);
        event.other = other.id();
        event.amount = amount;
        if (!text.empty()) event.text = text;
    }

    [[nodiscard]] Event& log(EventType type, Slot slot, Name name) const;
    void fault(Slot slot, std::string message) const;
};

}  // namespace mobwright::sim
