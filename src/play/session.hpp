// What a designer has open: a game in play, a save, a recording or a scenario. It knows nothing of pages.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "play/rehearsal.hpp"
#include "play/studio.hpp"
#include "play/timeline.hpp"

namespace mobwright::play {

struct Source {
    enum class What : std::uint8_t { game, save, recording, scenario };

    What what = What::game;
    std::string name{};
    std::vector<Finding> findings{};
    std::string evidence{};
    std::string level{};  ///< The one to show if there is no player.

    /// Whether its content is that of the game's files, and not one of its own.
    [[nodiscard]] bool follows_files() const { return what == What::game || what == What::save; }
};

/// After any error it is as it was.
class Session {
public:
    /// `content` is the game's, if `options` names one.
    Session(StudioOptions options, std::optional<Content> content)
        : options_(std::move(options)), latest_(std::move(content)) {}

    /// Whatever is not given stays as it was at the last start.
    Result<> restart(const std::string& difficulty, const std::string& level, std::optional<std::uint64_t> seed);
    /// A save or a recording.
    Result<> open(const std::string& name, std::span<const std::byte> file);
    Result<> open_scenario(const std::string& name);

    /// The game's files have changed. It gives warnings, and what had to be changed in the world.
    Result<std::vector<Finding>> reload(const Content& content);

    /// The events are valid until the next call.
    std::span<const Event> step();
    /// It is 0 for a scenario with peers, which is played from its start at each step.
    [[nodiscard]] double step_seconds() const { return rehearsal_ ? 0 : timeline_->step_seconds(); }
    Result<> seek(Tick tick);

    /// Discards the future, and takes up the game's files as they now are.
    Result<> branch();
    /// A player's act, or a change by hand. Anything else is an error.
    Result<> change(const Request& request);
    void forget_orders() { pilot_.forget(); }
    /// What has happened outside a step.
    std::span<const Event> events() { return rehearsal_ ? std::span<const Event>() : timeline_->events(); }

    [[nodiscard]] const World& world() const { return rehearsal_ ? rehearsal_->world() : timeline_->world(); }
    [[nodiscard]] const Source& source() const { return source_; }
    [[nodiscard]] Tick first() const { return rehearsal_ ? 0 : timeline_->first(); }
    [[nodiscard]] Tick last() const { return rehearsal_ ? rehearsal_->last() : timeline_->last(); }
    /// It has peers, so it ends at last() and cannot be changed or saved.
    [[nodiscard]] bool is_fixed() const { return rehearsal_ != nullptr; }

    /// All but the clock.
    [[nodiscard]] Shot shot() const;

private:
    void begin(Timeline timeline, Source source);
    Result<> spawn_player(World& world, const std::string& level) const;
    void find_player();
    Result<> change_by_hand(const Request& request);
    [[nodiscard]] Perform performer();

    StudioOptions options_;
    std::optional<Content> latest_;  ///< The game's files, when they were last sound.
    std::optional<Timeline> timeline_;
    std::unique_ptr<Rehearsal> rehearsal_;  ///< In place of the timeline.
    std::vector<Event> rehearsed_;
    Source source_;
    ActorId player_;
    Pilot pilot_;
};

/// Whether the bytes say that they are a recording, sound or not.
bool is_recording(std::span<const std::byte> file);

}  // namespace mobwright::play
