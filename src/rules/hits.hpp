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

inline Origin origin_in(const Scene& scene, Ref blamed, Slot slot) {
    const Ref credit = slot == no_slot ? Ref{} : scene.detail(slot).credit;
    return {{blamed, credit ? credit : blamed}, Origin::Values::live, slot};
}

Origin origin_of(const Scene& scene, Ref blamed);

/// For what a script does. With no `by`, an effect's own hooks speak for its source, and a missile for its master.
MOBWRIGHT_INLINE Origin origin_of(const Scene& scene, const sim::Frame& frame, const Ref* by) {
    const Ref self = scene.ref(frame.slot);
    const Ref launcher = scene.detail(frame.slot).blame;
    const Ref blamed = by != nullptr ? *by : frame.own_hook ? frame.source : launcher ? launcher : self;
    if (!blamed) return {};
    if (blamed == self) return origin_in(scene, self, frame.slot);
    if (frame.effect && blamed == frame.source) {
        const Ref credit = sim::effect_var(scene, frame, content::vars::credit).ref();
        return {{blamed, credit ? credit : blamed}, Origin::Values::of_effect};
    }
    if (blamed == launcher) return {{blamed, scene.detail(frame.slot).credit}, Origin::Values::of_missile};
    return origin_of(scene, blamed);
}

/// Appends the origin's values to Worker::values.
void capture(const Scene& scene, const sim::Frame& frame, const Origin& origin,
             std::span<const content::Capture> captures);

/// Completes a command.
MOBWRIGHT_INLINE void prepare_hit(const Scene& scene, const sim::Frame& frame, const Origin& origin,
                                  sim::Command& command) {
    if (!scene.game.hit_captures.empty()) {
        const std::size_t first = scene.worker.values.size();
        capture(scene, frame, origin, scene.game.hit_captures);
        command.values = scene.worker.values_from(first);
    }
    command.from = origin.culprits.blame;
    command.third = origin.culprits.credit;
    command.effect = frame.own_hook ? frame.effect : EffectId{};
    command.reaction = frame.reaction != sim::Reaction::none;
}

/// Likewise, and it also takes what is already in Worker::values from `first_value` on.
void prepare_effect(const Scene& scene, const sim::Frame& frame, const Origin& origin, sim::Command& command,
                    std::size_t first_value);

/// It settles the victim itself.
Refusal take_hit(const Scene& scene, Slot slot, const sim::Command& hit);

Refusal take_healing(const Scene& scene, Slot slot, const sim::Command& command);

}  // namespace mobwright::rules
