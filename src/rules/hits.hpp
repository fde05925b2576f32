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

/// Who is blamed for what a script does, unless it says. An effect's own hooks speak for its source, and a missile for
/// its master.
MOBWRIGHT_INLINE Ref answerable_for(const Scene& scene, const sim::Frame& frame) {
    if (frame.own_hook) return frame.source;
    const Ref launcher = scene.detail(frame.slot).blame;
    return launcher ? launcher : scene.ref(frame.slot);
}

/// For what a script does.
Origin origin_of(const Scene& scene, const sim::Frame& frame, Ref blamed);

/// Appends the origin's values to Worker::values.
void capture(const Scene& scene, const sim::Frame& frame, const Origin& origin,
             std::span<const content::Capture> captures);

/// Gives a hit its culprits, and what the victim's hooks may ask about its attacker.
void attribute_hit(const Scene& scene, const sim::Frame& frame, const Origin& origin, sim::Command& command);

/// Completes a command.
MOBWRIGHT_INLINE void prepare_hit(const Scene& scene, const sim::Frame& frame, Ref blamed, sim::Command& command) {
    command.from = {};
    command.effect = frame.own_hook ? frame.effect : EffectId{};
    command.reaction = frame.reaction != sim::Reaction::none;
    if (blamed) attribute_hit(scene, frame, origin_of(scene, frame, blamed), command);
}

/// Likewise, and it also takes what is already in Worker::values from `first_value` on.
void prepare_effect(const Scene& scene, const sim::Frame& frame, const Origin& origin, sim::Command& command,
                    std::size_t first_value);

/// It settles the victim itself.
Refusal take_hit(const Scene& scene, Slot slot, const sim::Command& hit);

Refusal take_healing(const Scene& scene, Slot slot, const sim::Command& command);

}  // namespace mobwright::rules
