// Which short moves the bodies around one box leave open. Once measured, it judges many moves at little cost.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/hints.hpp"
#include "space/geometry.hpp"

namespace mobwright::space {

class Clearance {
public:
    enum class Verdict : std::uint8_t { open, unsure, blocked };

    /// For moves of up to `reach`.
    void reset(Number reach) {
        low_x_.fill(endless);
        count_ = reach.millionths() < endless ? 0 : lanes + 1;
    }

    /// The first box is modest, and the other is near it. One that overlaps from the start is no obstacle.
    MOBWRIGHT_INLINE void add(const Box& own, const Box& other, bool solid) {
        const std::int64_t x = other.centre.x.millionths() - own.centre.x.millionths();
        const std::int64_t y = other.centre.y.millionths() - own.centre.y.millionths();
        const std::int64_t wide = other.half_x.millionths() + own.half_x.millionths();
        const std::int64_t deep = other.half_y.millionths() + own.half_y.millionths();
        const bool apart = std::max(std::max(x, -x) - wide, std::max(y, -y) - deep) >= 0;
        const std::size_t lane = count_++ % lanes;
        low_x_[lane] = narrow(solid && apart ? x - wide : endless);
        high_x_[lane] = narrow(x + wide);
        low_y_[lane] = narrow(y - deep);
        high_y_[lane] = narrow(y + deep);
    }

    /// It is unsure of a move that may cut a corner. The loop has no branch, so compilers make vector code of it.
    [[nodiscard]] MOBWRIGHT_INLINE Verdict judge(const Point& move) const {
        if (count_ > lanes) return Verdict::unsure;
        const auto x = static_cast<std::int32_t>(move.x.millionths());
        const auto y = static_cast<std::int32_t>(move.y.millionths());
        const auto meets_any = [&](std::int32_t left, std::int32_t right, std::int32_t top, std::int32_t bottom)
                                   MOBWRIGHT_INLINE_LAMBDA {
                                       std::int32_t found = 0;
                                       MOBWRIGHT_UNROLL
                                       for (std::size_t lane = 0; lane < lanes; ++lane)
                                           found |= all_if(low_x_[lane] < right) & all_if(left < high_x_[lane]) &
                                                    all_if(low_y_[lane] < bottom) & all_if(top < high_y_[lane]);
                                       return found != 0;
                                   };
        if (meets_any(x, x, y, y)) return Verdict::blocked;
        return meets_any(std::min(x, 0), std::max(x, 0), std::min(y, 0), std::max(y, 0)) ? Verdict::unsure
                                                                                         : Verdict::open;
    }

private:
    static constexpr std::size_t lanes = 8;
    static constexpr std::int32_t endless = 0x7FFF'FFFF;

    static std::int32_t all_if(bool holds) { return holds ? -1 : 0; }

    static std::int32_t narrow(std::int64_t millionths) {
        const auto low = static_cast<std::int32_t>(millionths);
        if (low == millionths) [[likely]]
            return low;
        return millionths < 0 ? -endless : endless;
    }

    // For each body, the moves that end inside it lie strictly between these.
    std::array<std::int32_t, lanes> low_x_{};
    std::array<std::int32_t, lanes> high_x_{};
    std::array<std::int32_t, lanes> low_y_{};
    std::array<std::int32_t, lanes> high_y_{};
    std::size_t count_ = 0;
};

}  // namespace mobwright::space
