// Plays a run's actions, and keeps them in a form that can be played again.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "testkit/soak/venue.hpp"

namespace mobwright::testkit::soak {

class Witness;

/// Names an actor by how it came to be. Unlike its id, that stays true when earlier actions are left out.
struct Role {
    std::size_t cue = 0;  ///< The number of the cue that made it; 0 for those who are there from the start.
    Name kind{};          ///< Empty for nobody.
    std::size_t ordinal = 0;

    friend auto operator<=>(const Role&, const Role&) = default;
};

/// An action in a form that can be played again, whichever others are.
struct Cue {
    std::size_t number = 0;  ///< From 1.
    Action action{};
    Role actor{};
    Role other{};
};

class Stage {
public:
    /// The opening, the witness and the tally must outlive the stage.
    explicit Stage(const Opening& opening, Witness* witness = nullptr, SharedTally* tally = nullptr);

    void record() { venue_->record(); }
    [[nodiscard]] std::vector<std::byte> recording() const { return venue_->recording(); }

    /// Whether it was accepted. After a violation nothing more is done.
    bool perform(const Action& action);

    /// Passes over a cue whose actors never came to be.
    void perform(const Cue& cue);
    [[nodiscard]] std::optional<Action> action_of(const Cue& cue) const;

    /// The first actor of that kind that the last action made, if it made one.
    [[nodiscard]] ActorId first_made(Name kind) const;
    [[nodiscard]] const World& world() const { return venue_->world(); }
    [[nodiscard]] const std::optional<Finding>& violation() const { return venue_->violation; }
    /// Those that were performed. A wait is cut short at a violation.
    [[nodiscard]] const std::vector<Cue>& cues() const { return cues_; }

private:
    bool perform(std::size_t number, const Action& action);
    void wait(const Action& action);
    void take_in(const Action& action, const Result<>& answer = {});
    void assign_roles(std::span<const Event> events);
    [[nodiscard]] Role role_of(ActorId actor) const;

    const Opening* opening_;
    Witness* witness_;
    std::unique_ptr<Venue> venue_;
    std::vector<Cue> cues_;
    std::map<Role, ActorId> actors_;
    std::map<ActorId, Role> roles_;
    std::map<Name, std::size_t> made_;  ///< By the present cue, for each kind.
};

}  // namespace mobwright::testkit::soak
