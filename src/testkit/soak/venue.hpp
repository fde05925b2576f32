// The worlds in which a run is played, and what is checked between them.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/ids.hpp"
#include "testkit/soak/action.hpp"
#include "testkit/soak/soak.hpp"

namespace mobwright::testkit::soak {

/// How a run's world begins.
struct Opening {
    Content content;
    const SoakOptions* options = nullptr;
    std::uint64_t seed = 0;
    DifficultyId difficulty{};
    std::vector<LevelId> levels{};  ///< In rising order.
};

/// How often each situation between peers was met, by name.
using SharedTally = std::map<std::string_view, std::uint64_t>;

class Venue {
public:
    Venue() = default;
    Venue(const Venue&) = delete;
    Venue& operator=(const Venue&) = delete;
    virtual ~Venue() = default;

    /// The one whose word counts.
    [[nodiscard]] virtual const World& world() const = 0;

    /// Any action but a wait.
    virtual Result<> perform(const Action& action) = 0;
    virtual void step() = 0;
    /// Those since it was last asked.
    virtual std::span<const Event> events() = 0;
    /// The costlier checks, after each action.
    virtual void compare() {}

    virtual void record() {}
    [[nodiscard]] virtual std::vector<std::byte> recording() const { return {}; }

    void violated(std::string code, const std::string& what) {
        if (violation) return;
        violation = Finding{.code = std::move(code),
                            .message = "at tick " + std::to_string(world().tick()) + ", " + what,
                            .hint = "this is a fault in Mobwright; please report it, with a recording"};
    }

    std::optional<Finding> violation;
};

World open(const Opening& opening, bool invariants);

/// A world that is saved and loaded, beside a twin that never is.
std::unique_ptr<Venue> twins(const Opening& opening);

/// A server and its peers, on a bad network.
std::unique_ptr<Venue> shared(const Opening& opening, SharedTally* tally);

/// Every situation between peers, at 0.
SharedTally blank_shared_tally();

}  // namespace mobwright::testkit::soak
