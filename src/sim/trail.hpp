// Where actors were before their last moves, so that a renderer can draw them between ticks. No rule reads it.
#pragma once

#include <vector>

#include "sim/actor_table.hpp"

namespace mobwright::sim {

class Trail {
public:
    /// The first move of a tick is the one that counts.
    void note(Slot slot, const Point& from, Tick tick) {
        if (slot >= marks_.size()) marks_.resize(std::size_t{slot} + 1);
        if (Mark& mark = marks_[slot]; mark.tick != tick) mark = {from, tick};
    }

    void forget(Slot slot) {
        if (slot < marks_.size()) marks_[slot] = {};
    }

    /// Null if it has not moved in this tick, or since.
    [[nodiscard]] const Point* before(Slot slot, Tick now) const {
        return slot < marks_.size() && marks_[slot].tick >= now ? &marks_[slot].from : nullptr;
    }

    void prefetch(Slot slot) const {
        if (slot < marks_.size()) base::prefetch(&marks_[slot]);
    }

private:
    struct Mark {
        Point from{};
        Tick tick = -1;
    };

    std::vector<Mark> marks_;
};

}  // namespace mobwright::sim
