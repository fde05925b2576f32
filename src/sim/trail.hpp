// Where actors were before their last moves, so that a renderer can draw them between ticks. No rule reads it.
#pragma once

#include <vector>

#include "sim/actor_table.hpp"

namespace mobwright::sim {

class Trail {
public:
    /// The first move of a tick is the one that counts.
    void note(Slot slot, const Point& from, Tick tick) {
        if (slot >= marks_.size()) {
            marks_.resize(std::size_t{slot} + 1);
            marked_.resize(marks_.size());
        }
        marked_[slot] = true;
        if (Mark& mark = marks_[slot]; mark.tick != tick) mark = {from, tick};
    }

    void forget(Slot slot) {
        if (is_marked(slot)) marks_[slot] = {};
    }

    /// Null if it has not moved in this tick, or since.
    const Point* before(Slot slot, Tick now) {
        if (!is_marked(slot)) return nullptr;
        if (marks_[slot].tick >= now) return &marks_[slot].from;
        marked_[slot] = false;
        return nullptr;
    }

    void prefetch_to_note(Slot slot) const {
        if (slot < marks_.size()) base::prefetch(&marks_[slot]);
    }
    void prefetch_to_read(Slot slot) const {
        if (is_marked(slot)) base::prefetch(&marks_[slot]);
    }

private:
    struct Mark {
        Point from{};
        Tick tick = -1;
    };

    [[nodiscard]] bool is_marked(Slot slot) const { return slot < marks_.size() && marked_[slot]; }

    std::vector<Mark> marks_;
    std::vector<bool> marked_;  ///< Most actors stand still, and this says so without a miss of the cache.
};

}  // namespace mobwright::sim
