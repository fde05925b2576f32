// Finds the actors of a large region, for views. A district holds some dozens in one list, so reading a screenful
// chases no links, and a mover seldom changes its list. No rule reads it.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "sim/actor_table.hpp"
#include "space/geometry.hpp"

namespace mobwright::sim {

class Districts {
public:
    /// It sizes itself to the actors that are there, and is empty.
    explicit Districts(const ActorTable& actors);

    [[nodiscard]] bool is_outgrown(const ActorTable& actors) const { return actors.size() > 4 * sized_for_; }

    void insert(Ticket actor, const space::Box& body);
    void erase(Slot slot, const Point& at) { take(slot, key_at(at)); }
    void allow_for(const space::Box& body) { widest_half_ = std::max({widest_half_, body.half_x, body.half_y}); }

    /// No body here has reached further from its centre.
    [[nodiscard]] Number widest_half() const { return widest_half_; }

    void move(Slot slot, const Point& from, const Point& to) {
        const std::int64_t changed =
            (from.x.millionths() ^ to.x.millionths()) | (from.y.millionths() ^ to.y.millionths());
        if (changed >> shift_ != 0) cross(slot, from, to);
    }

    /// Appends every actor whose body is between the corners, and perhaps others.
    void list(const Point& low, const Point& high, std::vector<Ticket>& into) const;

private:
    /// The outermost districts have no end.
    [[nodiscard]] std::uint64_t along(Number axis) const {
        constexpr std::int64_t middle = std::int64_t{1} << 31;
        return static_cast<std::uint64_t>(std::clamp(axis.millionths() >> shift_, -middle, middle - 1) + middle);
    }
    [[nodiscard]] std::uint64_t key_at(const Point& at) const { return along(at.y) << 32 | along(at.x); }

    Ticket take(Slot slot, std::uint64_t key);
    void cross(Slot slot, const Point& from, const Point& to);

    std::size_t sized_for_;
    unsigned shift_ = 0;
    Number widest_half_{};
    std::unordered_map<std::uint64_t, std::vector<Ticket>> lists_;
};

}  // namespace mobwright::sim
