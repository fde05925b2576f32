#include "space/geometry.hpp"

namespace mobwright::space {

std::optional<Contact> first_contact(const Box& moving, const Point& move, const Box& standing) {
    const auto on_axis = [](Number offset, Number reach, Number by) {
        return Overlap::of(offset - reach, offset + reach, by);
    };
    const Overlap x = on_axis(standing.centre.x - moving.centre.x, moving.half_x + standing.half_x, move.x);
    if (!x.ever) return std::nullopt;
    const Overlap y = on_axis(standing.centre.y - moving.centre.y, moving.half_y + standing.half_y, move.y);
    if (!y.ever || (x.from_start && y.from_start) || !(x.enters < y.leaves) || !(y.enters < x.leaves))
        return std::nullopt;
    const bool along_x = x.enters_after(y);
    return Contact{along_x ? x.enters : y.enters, along_x};
}

}  // namespace mobwright::space
