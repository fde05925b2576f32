// Keeps a level's indexes in step with its records. Actors enter and leave a level only through here.
#pragma once

#include "rules/refusal.hpp"

namespace mobwright::rules {

/// The marks that the actor's record calls for.
std::uint16_t marks_for(const Scene& scene, Slot slot);

/// Call it after any change of status, stats or traits.
void reindex(const Scene& scene, Slot slot);

/// This is enough after a change of sleep or motion.
void reindex_activity(const Scene& scene, Slot slot);

inline bool is_moving(const Scene& scene, Slot slot) {
    const record::Detail& detail = scene.detail(slot);
    return scene.body(slot).flight > 0 || detail.walk.under_way || detail.falling;
}

space::BodyIndex& index_bodies(const Scene& scene);

inline space::BodyIndex& bodies(const Scene& scene) {
    return scene.level.bodies ? *scene.level.bodies : index_bodies(scene);
}

inline void move_to(const Scene& scene, Slot slot, const Point& at) {
    scene.touch(slot);
    if (scene.level.trail)
        scene.level.trail->note(slot, scene.actors.cold(slot), scene.body(slot).at, scene.tick_of_moves());
    if (scene.level.districts && scene.is(slot, sim::mark::present))
        scene.level.districts->move(slot, scene.body(slot).at, at);
    scene.body(slot).at = at;
    scene.worker.forget_surroundings();
    if (scene.level.bodies && scene.is(slot, sim::mark::present)) scene.level.bodies->move(slot, at);
}

struct Admission {
    bool as_copy = false;
    bool plain = false;  ///< Its detail is known to be the default, as in most records of a large save.
};

/// Takes in a record as it is, and runs no rule.
Slot admit(const Scene& scene, const record::Actor& actor, Admission how = {});

/// Tells the directory of an actor that has just come into the table, or is about to leave it.
void note_passage(const Scene& scene, Slot slot);

void dismiss(const Scene& scene, Slot slot);

}  // namespace mobwright::rules
