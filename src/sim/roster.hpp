// A set of actors in id order. Changes are noted and applied together, so it can be walked while it changes.
#pragma once

#include <algorithm>
#include <span>
#include <utility>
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
        return members([](const SlotOfId&) {}, [](SlotOfId&) {});
    }

    /// Likewise, and tells of each who has left or joined since then.
    template <class Left, class Joined>
    std::span<const SlotOfId> members(Left left, Joined joined) {
        if (changes_.empty()) return members_;
        std::ranges::sort(changes_, {}, [](const Change& change) { return std::pair(change.id, change.order); });
        merged_.resize(size_);
        auto out = merged_.begin();
        auto rest = members_.begin();
        for (auto change = changes_.begin(); change != changes_.end(); ++change) {
            if (change + 1 != changes_.end() && change[1].id == change->id) continue;
            auto place = rest;
            while (members_.end() - place > leap && place[leap].id < change->id) place += leap;
            while (place != members_.end() && place->id < change->id) ++place;
            out = std::copy(rest, place, out);
            rest = place;
            if (rest != members_.end() && rest->id == change->id) left(*rest++);
            if (change->slot != no_slot) joined(*out++ = SlotOfId{change->id, change->slot});
        }
        assert(merged_.end() - out == members_.end() - rest);
        std::copy(rest, members_.end(), out);
        members_.swap(merged_);
        changes_.clear();
        return members_;
    }

    /// Keeps the notes from piling up in a roster that is seldom read.
    void tidy() {
        if (untidy()) members();
    }

protected:
    [[nodiscard]] bool untidy() const { return changes_.size() > members_.size() + 64; }

private:
    static constexpr std::ptrdiff_t leap = 12;

    struct Change {
        std::uint64_t id;
        std::uint32_t order;
        Slot slot;
    };

    std::vector<SlotOfId> members_;
    std::vector<SlotOfId> merged_;
    std::vector<Change> changes_;
    std::size_t size_ = 0;
};

}  // namespace mobwright::sim
