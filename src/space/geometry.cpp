#include "space/geometry.hpp"

namespace mobwright::space {
namespace {

/// The part of a move during which two intervals overlap, on one axis.
struct Overlap {
    bool ever = false;
    bool from_start = false;
    Fraction enters{0, 1};
    Fraction leaves{1, 1};
};

Overlap on_axis(Number offset, Number reach, Number move) {
    const Number ahead = move < 0 ? -offset : offset;
    const Number length = base::abs(move);
    const Number near = ahead - reach;
    const Number far = ahead + reach;
    if (far <= 0 || near >= length || reach <= 0) return {};
    const auto part = [&](Number distance) {
        return Fraction{base::magnitude(distance.millionths()), base::magnitude(length.millionths())};
    };
    return {true, near < 0, near < 0 ? Fraction{0, 1} : part(near), far >= length ? Fraction{1, 1} : part(far)};
}

}  // namespace

std::optional<Contact> first_contact(const Box& moving, const Point& move, const Box& standing) {
    const Overlap x = on_axis(standing.centre.x - moving.centre.x, moving.half_x + standing.half_x, move.x);
    if (!x.ever) return std::nullopt;
    const Overlap y = on_axis(standing.centre.y - moving.centre.y, moving.half_y + standing.half_y, move.y);
    if (!y.ever || (x.from_start && y.from_start) || !(x.enters < y.leaves) || !(y.enters < x.leaves))
        return std::nullopt;
    const bool along_x = y.from_start || (!x.from_start && y.enters < x.enters);
    return Contact{along_x ? x.enters : y.enters, along_x};
}

}  // namespace mobwright::space
