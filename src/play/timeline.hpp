// A world with its past: saves at intervals, and the calls between them. Any tick is a load and a short replay away.
#pragma once

#include <cstddef>
#include <deque>
#include <span>
#include <vector>

#include "mobwright/world.hpp"
#include "play/chronicle.hpp"
#include "world/input.hpp"

namespace mobwright::play {

struct TimelineLimits {
    /// Of saves and calls. Beyond it the oldest are forgotten, but never the latest save.
    std::size_t bytes = std::size_t{64} << 20;
    /// Each reload brings another content, and an old one lives as long as its saves do.
    std::size_t contents = 4;
    /// A save is made after stepping for this long, so that a seek replays no more. It is longer if saves are slow.
    double replay_seconds = 0.02;
    Tick replay_ticks = 1000;
};

/// After a seek the future is kept, and stepping plays it again, until anything is changed.
class Timeline {
public:
    explicit Timeline(World world, const TimelineLimits& limits = {});

    /// At its end, or where it diverges from its hashes, which `findings` then says.
    static Result<Timeline> of_recording(std::span<const std::byte> recording, std::vector<Finding>& findings);

    [[nodiscard]] const World& world() const { return world_; }
    /// Those since it was last asked. Unless they are being played again, they enter the chronicle.
    std::span<const Event> events();
    [[nodiscard]] const Chronicle& chronicle() const { return chronicle_; }

    [[nodiscard]] Tick first() const { return chapters_.front().tick; }
    [[nodiscard]] Tick last() const { return last_; }
    [[nodiscard]] bool is_past() const { return world_.tick() < last_; }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    void step();
    /// How long the world itself took over the latest step, without the saves and the chronicle.
    [[nodiscard]] double step_seconds() const { return step_seconds_; }
    /// To the nearest tick that it has, after the calls made in it. It reports no events.
    Result<> seek(Tick tick);

    // These discard the future.

    void branch();
    Result<ActorId> perform(const world::Input& input);
    /// After an error nothing has changed.
    Result<> reload(const Content& content, const ReloadOptions& options);

private:
    struct Call {
        Tick tick = 0;
        world::Input input{};
    };

    struct Chapter {
        Content content;
        Tick tick = 0;
        std::vector<std::byte> save{};
        bool follows = false;  ///< From the chapter before it, so that playing into it needs no load.
        std::deque<Call> calls{};
        std::size_t bytes = 0;
    };

    void step_to(Tick tick);
    void replay_calls();
    Result<> enter(std::size_t chapter);
    void begin_chapter(bool follows);
    void forget_the_oldest();

    World world_;
    TimelineLimits limits_;
    std::deque<Chapter> chapters_;
    std::size_t chapter_ = 0;  ///< The one that the world is in.
    std::size_t call_ = 0;     ///< The first of its calls that has not been made.
    Tick last_ = 0;
    std::size_t bytes_ = 0;
    double seconds_until_save_ = 0;
    double step_seconds_ = 0;
    Chronicle chronicle_;
    bool has_news_ = true;  ///< Whether the events that wait in the world have happened for the first time.
};

}  // namespace mobwright::play
