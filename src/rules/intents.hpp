// The host's space: what an actor asks of the game that moves its body, and the facts that come back.
// Every open intent is in the actor's record, so a load lists them again.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "mobwright/events.hpp"
#include "rules/refusal.hpp"

namespace mobwright::rules {

inline constexpr std::size_t most_sightings = 64;

inline bool has_intents(const record::Intents& intents) {
    return intents.motion != 0 || intents.placing != 0 || intents.stepping != 0 ||
           std::ranges::any_of(intents.sightings, [](const record::Sighting& each) { return each.question != 0; });
}

/// Opens an intent for its launch or its walk, in place of any that was open.
void ask_motion(const Scene& scene, Slot slot);

/// The caller reindexes the actor.
inline void close_motion(const Scene& scene, Slot slot) {
    if (scene.detail(slot).intents.motion == 0) return;
    scene.edit(slot).intents.motion = 0;
    scene.body(slot).velocity_x = scene.body(slot).velocity_y = 0;
}

/// One tick of a walk.
void ask_walk(const Scene& scene, Slot slot, const Point& velocity, bool diverted);

/// A script needs its answer now, so its step fails if the level's own map, a body, or the host's answer to the same
/// step says that there is no way. The host's own is always asked for.
bool ask_step(const Scene& scene, Slot slot, const Point& move, bool scripted);

void ask_placing(const Scene& scene, Slot slot);

/// The host's last answer, which is asked for again when it is old. It is empty if the level's own map is to decide.
std::optional<bool> ask_sight(const Scene& scene, Slot slot, const Point& at, Slot other);

void list_intents(const Scene& scene, Slot slot, std::vector<Intent>& into);

Refusal take_move(const Scene& scene, Slot slot, const Point& at);
Refusal take_answer(const Scene& scene, Slot slot, std::uint32_t number, bool yes, Ref hit);

}  // namespace mobwright::rules
