// Hits and healing, and who answers for what an actor does.
#pragma once

#include <span>

#include "rules/states.hpp"
#include "sim/interpreter.hpp"

namespace mobwright::rules {

/// Who is behind a hit or an effect, and where their values can be read.
struct Origin {
    enum class Values : std::uint8_t { live, of_effect, of_missile };

    Culprits culprits{};
    Values values = Values::live;
    Slot slot = no_slot;  ///< Of the one who is blamed, for live values.
};

Origin origin_of(const Scene& scene, Ref blamed);

/// For what a script does. With no `by`, an effect's own hooks speak for its source, and a missile for its master.
Origin origin_of(const Scene& scene, const sim::Frame& frame, const Ref* by);

/// Appends the origin's values to Worker::values.
void capture(const Scene& scene, const sim::Frame& frame, const Origin& origin,
             std::span<const content::Capture> captures);

/// Each completes a command. An effect also takes what is already in Worker::values from `first_value` on.
void prepare_hit(const Scene& scene, const sim::Frame& frame, const Origin& origin, sim::Command& command);
void prepare_effect(const Scene& scene, const sim::Frame& frame, const Origin& origin, sim::Command& command,
                    std::size_t first_value);

/// It settles the victim itself.
Refusal take_hit(const Scene& scene, Slot slot, const sim::Command& hit);

Refusal take_healing(const Scene& scene, Slot slot, const sim::Command& command);

}  // namespace mobwright::rules
