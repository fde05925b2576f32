// What must be true of every world between ticks: one death per life, nothing pending on an ended life, items
// conserved, and indexes equal to a rebuild.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/ids.hpp"
#include "mobwright/events.hpp"
#include "mobwright/result.hpp"

namespace mobwright::world {

struct State;

class Invariants {
public:
    /// Adds the types of event that it must see.
    explicit Invariants(EventTypes& wanted);

    /// `events` are those since the last check.
    void check(const State& state, std::span<const Event> events);

    [[nodiscard]] std::span<const Finding> violations() const { return violations_; }

private:
    struct Ending {
        std::uint32_t life = 0;
        bool corpse_allowed = false;
    };

    void check_event(const Event& event);
    void check_items(const State& state, const std::vector<std::uint64_t>& held);
    void violated(std::string code, const std::string& what);

    std::vector<Finding> violations_;
    std::map<ActorId, Ending> endings_;  ///< Of those whose last life is over.
    Tick now_ = 0;
};

}  // namespace mobwright::world
