// A set of actors in id order. Changes are noted and applied together, so it can be walked while it changes.
#pragma once

#include <span>
#include <vector>

#include "sim/actor_table.hpp"

namespace mobwright::sim {

class Roster {
public:
    void note(ActorId id, Slot slot, bool member) {
        changes_.push_back({id.value, static_cast<std::uint32_t>(changes_.size()), member ? slot : no_slot});
        size_ = member ? size_ + 1 : size_ - 1;
    }

    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] std::size_t size() const { return size_; }
    /// Whether what members() last gave is still exact.
    [[nodiscard]] bool unchanged() const { return changes_.empty(); }

    /// Valid until the next call.
    std::span<const SlotOfId> members() {
        if (!changes_.empty()) apply();
        return members_;
    }

    /// Keeps the notes from piling up in a roster that is seldom read.
    void tidy() {
        if (changes_.size() > members_.size() + 64) apply();
    }

private:
    struct Change {
        std::uint64_t id;
        std::uint32_t order;
        Slot slot;
    };

    void apply();

    std::vector<SlotOfId> members_;
    std::vector<SlotOfId> merged_;
    std::vector<Change> changes_;
    std::size_t size_ = 0;
};

}  // namespace mobwright::sim
