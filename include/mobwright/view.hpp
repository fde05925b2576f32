// What a renderer reads each frame.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "mobwright/inspect.hpp"
#include "mobwright/values.hpp"

namespace mobwright {

/// A position for drawing. Nothing that is computed from one should go back into a world that others must match.
struct Vector {
    double x = 0;
    double y = 0;
    double z = 0;
};

/// Part of a level, at any height. By default it is the whole of the level in which players start.
struct Region {
    NameRef level{};
    Point low{Number::from_millionths(-Number::limit), Number::from_millionths(-Number::limit)};
    Point high{Number::from_millionths(Number::limit), Number::from_millionths(Number::limit)};
};

struct EffectView {
    Name name{};
    Tick ticks_left = -1;  ///< -1 when it has no time limit.
};

struct ActorView {
    ActorId id{};
    std::uint64_t key = 0;  ///< The host's own; see World::set_key.
    Vector at{};
    Vector previous{};    ///< Where it was a tick ago. It is `at` after a spawn, a load or a teleport.
    double facing = 0;    ///< Degrees from the x axis towards the y axis.
    double progress = 0;  ///< Through its state's present wait, from 0 towards 1. It is 1 if the state rests.
    double vital = 0;
    Name kind{};
    Name state{};
    Name frame{};  ///< What its state last gave to show().
    Name cast{};   ///< The ability or item that it is casting.
    std::uint32_t life = 0;
    std::uint32_t first_effect = 0;  ///< Among View::effects.
    std::uint32_t effect_count = 0;
    Status status = Status::inert;
    bool awake = true;
};

/// Keep one from frame to frame: once it has grown, World::view fills it without allocating.
struct View {
    std::vector<ActorView> actors{};  ///< By id.
    std::vector<EffectView> effects{};

    /// One for each stack that is running, the oldest first.
    [[nodiscard]] std::span<const EffectView> effects_of(const ActorView& actor) const {
        return std::span(effects).subspan(actor.first_effect, actor.effect_count);
    }
};

/// Turns the lengths of frames into whole ticks: `world.step(pace.advance(seconds))`.
class FixedStep {
public:
    /// After a stall, the time beyond `most_ticks` is let go, so that a slow frame does not cause slower ones.
    explicit FixedStep(double tick_seconds, Tick most_ticks = 8)
        : tick_seconds_(tick_seconds), most_ticks_(std::clamp<Tick>(most_ticks, 1, Tick{1} << 40)) {}

    /// How many ticks are due. A time that is negative or not a number counts as none.
    Tick advance(double seconds) {
        if (const double ticks = seconds / tick_seconds_; ticks > 0) owed_ += ticks;
        owed_ = std::min(owed_, static_cast<double>(most_ticks_) + 0.999);
        const auto due = static_cast<Tick>(owed_ + 1e-9);
        owed_ = std::max(0.0, owed_ - static_cast<double>(due));
        return due;
    }

    /// How far the frame is from the last tick to the next, from 0 towards 1.
    [[nodiscard]] double blend() const { return owed_; }

    /// Where to draw the actor in this frame.
    [[nodiscard]] Vector place_of(const ActorView& actor) const {
        const auto between = [&](double from, double to) { return from + (to - from) * owed_; };
        return {between(actor.previous.x, actor.at.x), between(actor.previous.y, actor.at.y),
                between(actor.previous.z, actor.at.z)};
    }

private:
    double tick_seconds_;
    Tick most_ticks_;
    double owed_ = 0;
};

}  // namespace mobwright
