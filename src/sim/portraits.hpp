// What recent views of a large level have read, kept together. A frame then fetches only the actors that have changed,
// where each would otherwise be several misses of the cache. No rule reads it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/actor_table.hpp"

namespace mobwright::sim {

/// What a view shows of an actor. It holds times as deadlines, so it stays true while the actor is left alone.
struct alignas(64) Portrait {
    /// Of an actor that has a detail.
    struct Detail {
        std::uint64_t key = 0;
        record::Deadline state_due{};
        Tick wait = 0;
        Name state{};
        Name frame{};
        Name cast{};
    };

    Point at{};
    Number vital{};
    record::Deadline effect_ends{};
    Name effect{};  ///< Its first.
    Name kind{};
    std::uint32_t heading = 0;
    std::uint16_t life = 0;
    Status status = Status::inert;
    bool awake = false;
    bool detailed = false;
    bool moved = false;         ///< Its level's Trail has a previous place for it.
    bool more_effects = false;  ///< Those are read from its record.
};

/// A view calls sift() and seat(), draws the portraits that are blank, and then reads sitters().
class Portraits {
public:
    struct Sitter {
        static constexpr unsigned portrait_bits = 28;

        std::uint64_t id = 0;
        Slot slot = no_slot;
        std::uint32_t portrait : portrait_bits = 0;
        std::uint32_t views_missed : 4 = 0;  ///< 0 if this view wants it.
    };

    /// Its record may have changed, or its slot has.
    void spoil(Slot slot) {
        if (slot / 64 < bits_.size()) bits_[slot / 64].holds &= ~bit_of(slot);
    }

    /// Takes out of the list those whose portraits still hold. Every slot is below `end`.
    void sift(std::vector<Ticket>& wanted, Slot end);

    /// Gives each of the rest, which are now in id order, a blank portrait. Its position goes in `kept_at`.
    void seat(std::span<SlotOfId> others);

    /// Its portrait has just been drawn, and only a touch of the actor can outdate it.
    void vouch_for(Slot slot) { bits_[slot / 64].holds |= bit_of(slot); }

    /// By id.
    [[nodiscard]] std::span<const Sitter> sitters() const { return std::span(sitters_).first(count_); }

    Portrait& operator[](std::uint32_t position) { return portraits_[position]; }
    Portrait::Detail& detail(std::uint32_t position) { return details_[position]; }

private:
    /// A few views in turn, as of a split screen, do not drive each other out.
    static constexpr unsigned most_views_missed = 3;

    /// Of 64 slots.
    struct Bits {
        std::uint64_t holds = 0;
        std::uint64_t wanted = 0;  ///< Only between sift() and seat().
    };

    static std::uint64_t bit_of(Slot slot) { return std::uint64_t{1} << slot % 64; }

    std::uint32_t take_blank();

    std::vector<Bits> bits_;
    std::vector<Sitter> sitters_;
    std::size_t count_ = 0;  ///< Of those that are in use.
    std::vector<Sitter> merged_;
    std::vector<Portrait> portraits_;
    std::vector<Portrait::Detail> details_;
    std::vector<std::uint32_t> free_;
};

}  // namespace mobwright::sim
