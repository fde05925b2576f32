#include "sim/roster.hpp"

#include <algorithm>
#include <utility>

namespace mobwright::sim {

void Roster::apply() {
    std::ranges::sort(changes_, {}, [](const Change& change) { return std::pair(change.id, change.order); });
    merged_.clear();
    auto rest = members_.begin();
    for (auto change = changes_.begin(); change != changes_.end(); ++change) {
        if (change + 1 != changes_.end() && change[1].id == change->id) continue;
        const auto place =
            std::ranges::find_if(rest, members_.end(), [&](const SlotOfId& each) { return each.id >= change->id; });
        merged_.insert(merged_.end(), rest, place);
        rest = place != members_.end() && place->id == change->id ? place + 1 : place;
        if (change->slot != no_slot) merged_.push_back({change->id, change->slot});
    }
    merged_.insert(merged_.end(), rest, members_.end());
    members_.swap(merged_);
    // A great wave of changes, as when a level is filled, does not keep its memory.
    if (changes_.size() > 4 * size_ + 4096) changes_ = std::vector<Change>();
    changes_.clear();
    assert(members_.size() == size_);
}

}  // namespace mobwright::sim
