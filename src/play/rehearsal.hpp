// A scenario, opened to be looked at.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "mobwright/load.hpp"
#include "play/screen.hpp"

namespace mobwright::play {

/// A scenario with peers. What is on its way between them is in no save, so each tick is reached by playing the story
/// from its start.
class Rehearsal {
public:
    struct Held;
    explicit Rehearsal(std::unique_ptr<Held> held);
    Rehearsal(const Rehearsal&) = delete;
    Rehearsal& operator=(const Rehearsal&) = delete;
    ~Rehearsal();

    [[nodiscard]] const World& world() const;
    [[nodiscard]] Tick last() const;

    /// Gives the server's events since the tick that it was at.
    std::vector<Event> seek(Tick tick);

    /// Fills in the ends, and who owns what.
    void describe(Shot& shot) const;

private:
    std::unique_ptr<Held> held_;
};

/// The row and seed that failed, or else the first.
struct OpenedScenario {
    std::vector<Finding> failures{};
    std::string evidence{};
    std::string level{};
    Bytes recording{};                       ///< If it has no peers.
    std::unique_ptr<Rehearsal> rehearsal{};  ///< If it has.
};

std::vector<std::string> scenario_names(const load::Origins& origins);

/// It is an error if the scenario has mistakes, and not if it fails.
Result<OpenedScenario> open_scenario(const std::filesystem::path& game, const GameOptions& options,
                                     const std::string& name);

}  // namespace mobwright::play
