// Where actors were before their last moves, so that a renderer can draw them between ticks. No rule reads it.
#pragma once

#include <array>
#include <vector>

#include "base/hints.hpp"
#include "base/prefetch.hpp"
#include "sim/parts.hpp"

namespace mobwright::sim {

/// It lists the moves of the last two ticks. Cold::footprint says where in one of the lists an actor's last may be.
class Trail {
public:
    /// The first move of a tick is the one that counts.
    MOBWRIGHT_INLINE void note(Slot slot, Cold& cold, const Point& from, Tick tick) {
        Moves& moves = moves_[static_cast<std::size_t>(tick & 1)];
        if (moves.tick != tick) [[unlikely]] {
            moves.tick = tick;
            moves.all.clear();
        }
        if (moves.find(slot, cold) != nullptr) return;
        cold.footprint = static_cast<std::uint32_t>(moves.all.size());
        // Field by field, since a copy of the whole would have to wait for the stores that made it.
        Move& move = moves.all.emplace_back();
        base::prefetch_beyond(&move);
        move.from.x = from.x;
        move.from.y = from.y;
        move.from.z = from.z;
        move.slot = slot;
    }

    /// Null if it has not moved in this tick, or since.
    [[nodiscard]] MOBWRIGHT_INLINE const Point* before(Slot slot, const Cold& cold, Tick now) const {
        if (cold.footprint == no_footprint) return nullptr;
        for (const Tick tick : {now + 1, now}) {
            const Moves& moves = moves_[static_cast<std::size_t>(tick & 1)];
            if (const Point* from = moves.tick == tick ? moves.find(slot, cold) : nullptr) return from;
        }
        return nullptr;
    }

private:
    struct Move {
        Point from{};
        Slot slot = no_slot;
    };

    struct Moves {
        [[nodiscard]] const Point* find(Slot slot, const Cold& cold) const {
            return cold.footprint < all.size() && all[cold.footprint].slot == slot ? &all[cold.footprint].from
                                                                                   : nullptr;
        }

        Tick tick = -1;
        std::vector<Move> all;
    };

    std::array<Moves, 2> moves_;
};

}  // namespace mobwright::sim
