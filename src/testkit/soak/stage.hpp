// Where a run is played: a world that is saved and loaded, beside a twin that never is.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "base/ids.hpp"
#include "mobwright/soak.hpp"
#include "testkit/soak/action.hpp"

namespace mobwright::testkit::soak {

class Witness;

/// How a run's world begins.
struct Opening {
    Content content;
    const SoakOptions* options = nullptr;
    std::uint64_t seed = 0;
    DifficultyId difficulty{};
    std::vector<LevelId> levels{};  ///< In rising order.
};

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
    /// The opening and the witness, if there is one, must outlive the stage.
    explicit Stage(const Opening& opening, Witness* witness = nullptr);

    /// Records the twin, with a new segment at each load. A replay then does just what the loaded world did, and is
    /// held to the twin's hashes.
    void record();
    [[nodiscard]] std::vector<std::byte> recording() const { return twin_.recording(); }

    /// Whether it was accepted. After a violation nothing more is done.
    bool perform(const Action& action);

    /// Passes over a cue whose actors never came to be.
    void perform(const Cue& cue);
    [[nodiscard]] std::optional<Action> action_of(const Cue& cue) const;

    /// The first actor of that kind that the last action made, if it made one.
    [[nodiscard]] ActorId first_made(Name kind) const;
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const std::optional<Finding>& violation() const { return violation_; }
    /// Those that were performed. A wait is cut short at a violation.
    [[nodiscard]] const std::vector<Cue>& cues() const { return cues_; }

private:
    bool perform(std::size_t number, const Action& action);
    void wait(const Action& action);
    void load();
    void take_in(const Action& action, const Result<>& answer = {});
    void assign_roles(std::span<const Event> events);
    void compare_with_twin();
    void violated(std::string code, const std::string& what);
    [[nodiscard]] Role role_of(ActorId actor) const;

    const Opening* opening_;
    Witness* witness_;
    World world_;
    World twin_;
    bool recording_ = false;
    std::vector<Cue> cues_;
    std::map<Role, ActorId> actors_;
    std::map<ActorId, Role> roles_;
    std::map<Name, std::size_t> made_;  ///< By the present cue, for each kind.
    std::optional<Finding> violation_;
};

}  // namespace mobwright::testkit::soak
