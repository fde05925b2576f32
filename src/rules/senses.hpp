// What an actor can find, see, hear and reach.
#pragma once

#include <span>
#include <string_view>

#include "rules/refusal.hpp"

namespace mobwright::rules {

/// Fills Worker::nearby with those within the radius that have one of the tags, or all if there is none:
/// nearest first, and then by id.
void find_near(const Scene& scene, const Point& centre, Number radius, Cause tags);

/// `other` is the actor at that place, or no_slot.
bool sees(const Scene& scene, Slot slot, const Point& at, Slot other, Number arc);

/// The first solid body along a flat line, short of any wall; or else the actor that is that wall. It rises to the
/// middle of `aim`, or with none takes whatever is in sight at any height. With a tag, it passes through the bodies
/// that lack it.
Slot trace(const Scene& scene, Slot slot, Point line, Slot aim, Name tag);

Refusal out_of_reach(const Scene& scene, Slot slot, Slot other);

void start_looking(const Scene& scene, Slot slot);
/// Its deadline for looking has come.
void look(const Scene& scene, Slot slot);

void make_noise(const Scene& scene, Slot slot, Number radius);
void hear(const Scene& scene, Slot slot, Ref maker);

/// The text must last as long as the event.
void speak(const Scene& scene, Slot slot, std::string_view text, std::span<const Name> phrases);

}  // namespace mobwright::rules
