// Which short moves the bodies around one box leave open. Once measured, it judges many moves at little cost.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/hints.hpp"
#include "space/geometry.hpp"

namespace mobwright::space {

/// Call reset(), add() each body, and then judge() moves or scan() them. The inner loops have a fixed length and no
/// branch, so compilers make vector code of them.
class Clearance {
public:
    enum class Verdict : std::uint8_t { open, unsure, blocked };

    /// For moves of up to `reach`.
    void reset(Number reach) {
        rightward_.fill(endless);
        count_ = 0;
        complete_ = reach.millionths() < endless;
        scanned_ = false;
    }

    /// The first box is modest. One that overlaps it from the start is no obstacle.
    MOBWRIGHT_INLINE void add(const Box& own, const Box& other) {
        const auto bits = [](Number number) { return static_cast<std::uint64_t>(number.millionths()); };
        const std::uint64_t x = bits(other.centre.x) - bits(own.centre.x);
        const std::uint64_t y = bits(other.centre.y) - bits(own.centre.y);
        const std::uint64_t wide = bits(other.half_x) + bits(own.half_x);
        const std::uint64_t deep = bits(other.half_y) + bits(own.half_y);
        if (((x + farthest) | (y + farthest) | 2 * (wide | deep)) >= 2 * farthest || count_ == lanes) [[unlikely]] {
            complete_ = false;
            return;
        }
        const auto rightward = static_cast<std::int32_t>(x - wide);
        const auto leftward = static_cast<std::int32_t>(0 - x - wide);
        const auto downward = static_cast<std::int32_t>(y - deep);
        const auto upward = static_cast<std::int32_t>(0 - y - deep);
        if ((rightward & leftward & downward & upward) < 0) [[unlikely]]
            return;
        rightward_[count_] = rightward;
        leftward_[count_] = leftward;
        downward_[count_] = downward;
        upward_[count_++] = upward;
    }

    /// It is unsure of a move that may cut a corner.
    [[nodiscard]] MOBWRIGHT_INLINE Verdict judge(const Point& move) const {
        if (!complete_) return Verdict::unsure;
        if (count_ == 0) return Verdict::open;
        const auto x = static_cast<std::int32_t>(move.x.millionths());
        const auto y = static_cast<std::int32_t>(move.y.millionths());
        const auto meets_any = [&](std::int32_t right, std::int32_t left, std::int32_t down, std::int32_t up)
                                   MOBWRIGHT_INLINE_LAMBDA {
                                       std::int32_t found = 0;
                                       MOBWRIGHT_UNROLL
                                       for (std::size_t lane = 0; lane < lanes; ++lane)
                                           found |= meets(lane, right, left, down, up);
                                       return found != 0;
                                   };
        if (!meets_any(std::max(x, 0), std::max(-x, 0), std::max(y, 0), std::max(-y, 0))) return Verdict::open;
        return meets_any(x, -x, y, -y) ? Verdict::blocked : Verdict::unsure;
    }

    /// Judges the steps of one length, which is within reach, to all the points of the compass at once. Only the first
    /// scan after a reset counts, and none does if judge() is unsure of every move.
    void scan(Number length) {
        if (scanned_ || !complete_) return;
        scanned_ = true;
        if (length != length_) aim(length);
        Compass found{};
        for (std::size_t lane = 0; lane < count_; ++lane) {
            MOBWRIGHT_UNROLL
            for (std::size_t point = 0; point < found.size(); ++point)
                found[point] |= meets(lane, x_[point], -x_[point], y_[point], -y_[point]);
        }
        blocked_ = found;
    }

    /// Whether a scan has found that such a step would end inside a body.
    [[nodiscard]] MOBWRIGHT_INLINE bool rules_out(Number heading, Number length) const {
        if (!scanned_ || length != length_) return false;
        const std::uint64_t point = base::compass_point(heading);
        return point < blocked_.size() && blocked_[point] != 0;
    }

private:
    static constexpr std::size_t lanes = 8;
    static constexpr std::int32_t endless = 0x7FFF'FFFF;
    static constexpr std::uint64_t farthest = 1 << 30;  ///< Two measures below it add up within a lane.

    using Lanes = std::array<std::int32_t, lanes>;
    using Compass = std::array<std::int32_t, base::compass_points>;

    /// All ones if a body meets the box that goes so far each way.
    [[nodiscard]] MOBWRIGHT_INLINE std::int32_t meets(std::size_t lane, std::int32_t right, std::int32_t left,
                                                      std::int32_t down, std::int32_t up) const {
        const auto all_if = [](bool holds) { return holds ? -1 : 0; };
        return all_if(rightward_[lane] < right) & all_if(leftward_[lane] < left) & all_if(downward_[lane] < down) &
               all_if(upward_[lane] < up);
    }

    MOBWRIGHT_APART void aim(Number length) {
        length_ = length;
        for (std::size_t point = 0; point < x_.size(); ++point) {
            const Point move = base::towards(Number(45 * point), length);
            x_[point] = static_cast<std::int32_t>(move.x.millionths());
            y_[point] = static_cast<std::int32_t>(move.y.millionths());
        }
    }

    // For each body, how far the box must go each way to pass the edge that it would meet. Down is towards greater y.
    alignas(16) Lanes rightward_{};
    Lanes leftward_{};
    Lanes downward_{};
    Lanes upward_{};
    std::size_t count_ = 0;
    bool complete_ = false;  ///< Every body, and any move, fits in a lane.

    bool scanned_ = false;
    Number length_{};  ///< Of the moves in x_ and y_. A crowd mostly has one stride, so they outlast a reset.
    alignas(16) Compass x_{};
    Compass y_{};
    Compass blocked_{};
};

}  // namespace mobwright::space
