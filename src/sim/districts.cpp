#include "sim/districts.hpp"

#include <algorithm>
#include <bit>

namespace mobwright::sim {

Districts::Districts(const ActorTable& actors) : sized_for_(actors.size()) {
    constexpr std::size_t samples = 500;
    constexpr std::size_t actors_a_district = 64;
    std::vector<Number> xs;
    std::vector<Number> ys;
    for (Slot slot = 0; slot < actors.end(); slot += static_cast<Slot>(sized_for_ / samples + 1)) {
        if (!actors.hot(slot).core.ref) continue;
        xs.push_back(actors.cold(slot).body.at.x);
        ys.push_back(actors.cold(slot).body.at.y);
    }
    // The middle half tells how they are spread, whatever a few strays do.
    const auto bits_across = [](std::vector<Number>& axis) {
        std::ranges::sort(axis);
        const Number spread = axis.empty() ? 0 : axis[axis.size() * 3 / 4] - axis[axis.size() / 4];
        return static_cast<int>(std::bit_width(base::magnitude(spread.millionths()))) + 1;
    };
    const int area_bits = bits_across(xs) + bits_across(ys);
    const auto district_bits = static_cast<int>(std::bit_width(sized_for_ / actors_a_district));
    shift_ = static_cast<unsigned>(std::clamp((area_bits - district_bits) / 2, 20, 62));
}

void Districts::insert(Ticket actor, const space::Box& body) {
    allow_for(body);
    lists_[key_at(body.centre)].push_back(actor);
}

Ticket Districts::take(Slot slot, std::uint64_t key) {
    const auto district = lists_.find(key);
    std::vector<Ticket>& list = district->second;
    const auto found = std::ranges::find(list, slot, slot_of);
    const Ticket actor = *found;
    *found = list.back();
    list.pop_back();
    // An empty one keeps its memory for the next to come, unless wanderers have left too many behind.
    if (list.empty() && lists_.size() > sized_for_) lists_.erase(district);
    return actor;
}

MOBWRIGHT_APART void Districts::cross(Slot slot, const Point& from, const Point& to) {
    const Ticket actor = take(slot, key_at(from));
    lists_[key_at(to)].push_back(actor);
}

void Districts::list(const Point& low, const Point& high, std::vector<Ticket>& into) const {
    const std::uint64_t first_x = along(low.x - widest_half_);
    const std::uint64_t last_x = along(high.x + widest_half_);
    const std::uint64_t first_y = along(low.y - widest_half_);
    const std::uint64_t last_y = along(high.y + widest_half_);
    if (last_x < first_x || last_y < first_y) return;
    const auto add = [&](const std::vector<Ticket>& list) { into.insert(into.end(), list.begin(), list.end()); };
    if (last_x - first_x + 1 > lists_.size() / (last_y - first_y + 1)) {
        for (const auto& [key, list] : lists_) {
            const std::uint64_t x = key & 0xFFFF'FFFF;
            if (x >= first_x && x <= last_x && key >> 32 >= first_y && key >> 32 <= last_y) add(list);
        }
        return;
    }
    for (std::uint64_t y = first_y; y <= last_y; ++y) {
        for (std::uint64_t x = first_x; x <= last_x; ++x) {
            if (const auto found = lists_.find(y << 32 | x); found != lists_.end()) add(found->second);
        }
    }
}

}  // namespace mobwright::sim
