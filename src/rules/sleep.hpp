// Hibernation.
#pragma once

#include <optional>

#include "rules/refusal.hpp"

namespace mobwright::rules {

/// Pauses or resumes the actor, if this is a change, and runs its hook. The caller settles it.
void set_wakefulness(const Scene& scene, Slot slot, record::Wakefulness wanted);

inline void wake(const Scene& scene, Slot slot) { set_wakefulness(scene, slot, record::Wakefulness::awake); }

/// Whether a keeper is near enough to keep the actor awake.
bool is_kept_awake(const Scene& scene, Slot slot);

/// Wakes those with a keeper near, and puts the others to sleep. The queue must be empty.
void review_sleep(const Scene& scene);

bool sleep_review_is_due(const Scene& scene);

/// The next tick at which a review could change anything, as things stand.
std::optional<Tick> next_sleep_review(const content::Game& game, const sim::Level& level, Tick now);

}  // namespace mobwright::rules
