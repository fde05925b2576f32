// The times in records. They are types of their own so that an encoding can shift them.
#pragma once

#include <compare>
#include <cstdint>

#include "mobwright/values.hpp"

namespace mobwright::record {

/// A world's clock stops here, so that it fits a deadline with any wait added.
inline constexpr Tick last_tick = Tick{1} << 45;

struct Moment {
    Tick tick = 0;

    friend constexpr auto operator<=>(Moment, Moment) = default;
};

/// When something is due; by default never. Deadlines sort by tick and then by the order in which they were set,
/// and a paused one comes after all that run.
class Deadline {
public:
    constexpr Deadline() = default;

    static constexpr Deadline at(Tick tick, std::uint16_t order) {
        return Deadline(static_cast<std::uint64_t>(tick) << 16 | order);
    }
    static constexpr Deadline paused_with(Tick ticks_left) {
        return Deadline(paused_bit | static_cast<std::uint64_t>(ticks_left) << 16);
    }

    explicit constexpr operator bool() const { return bits_ != never; }
    [[nodiscard]] constexpr bool runs() const { return bits_ < paused_bit; }
    [[nodiscard]] constexpr bool paused() const { return !runs() && bits_ != never; }
    [[nodiscard]] constexpr bool due_by(Tick now) const { return bits_ >> 16 <= static_cast<std::uint64_t>(now); }
    [[nodiscard]] constexpr bool runs_at(Tick tick) const { return bits_ >> 16 == static_cast<std::uint64_t>(tick); }

    [[nodiscard]] constexpr Tick tick() const { return static_cast<Tick>((bits_ & ~paused_bit) >> 16); }
    [[nodiscard]] constexpr std::uint16_t order() const { return static_cast<std::uint16_t>(bits_); }
    [[nodiscard]] constexpr Tick ticks_left(Tick now) const {
        return !runs() ? tick() : tick() > now ? tick() - now : 0;
    }

    constexpr void pause(Tick now) {
        if (runs()) *this = paused_with(ticks_left(now));
    }

    // These compile to no branch, which std::min and std::max of two deadlines do not.
    friend constexpr Deadline earlier(Deadline a, Deadline b) {
        return Deadline(a.bits_ < b.bits_ ? a.bits_ : b.bits_);
    }
    friend constexpr Deadline later(Deadline a, Deadline b) { return Deadline(a.bits_ > b.bits_ ? a.bits_ : b.bits_); }

    friend constexpr auto operator<=>(Deadline, Deadline) = default;

private:
    static constexpr std::uint64_t never = ~std::uint64_t{0};
    static constexpr std::uint64_t paused_bit = std::uint64_t{1} << 63;

    explicit constexpr Deadline(std::uint64_t bits) : bits_(bits) {}

    std::uint64_t bits_ = never;
};

}  // namespace mobwright::record
