// Which short moves the bodies around one box leave open. Once measured, it judges many moves at little cost.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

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
        const auto meets = [&](std::size_t lane, std::int32_t left, std::int32_t right, std::int32_t top,
                               std::int32_t bottom) {
            return unsigned{low_x_[lane] < right} & unsigned{left < high_x_[lane]} & unsigned{low_y_[lane] < bottom} &
                   unsigned{top < high_y_[lane]};
        };
        unsigned found = 0;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            found |= meets(lane, std::min(x, 0), std::max(x, 0), std::min(y, 0), std::max(y, 0)) |
                     meets(lane, x, x, y, y) << 1;
        }
        return static_cast<Verdict>(std::min(found, 2U));
    }

private:
    static constexpr std::size_t lanes = 8;
    static constexpr std::int32_t endless = 0x7FFF'FFFF;

    static std::int32_t narrow(std::int64_t millionths) {
        return static_cast<std::int32_t>(std::clamp<std::int64_t>(millionths, -endless, endless));
    }

    // For each body, the moves that end inside it lie strictly between these.
    std::array<std::int32_t, lanes> low_x_{};
    std::array<std::int32_t, lanes> high_x_{};
    std::array<std::int32_t, lanes> low_y_{};
    std::array<std::int32_t, lanes> high_y_{};
    std::size_t count_ = 0;
};

}  // namespace mobwright::space
