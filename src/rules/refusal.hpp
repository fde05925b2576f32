// Why a rule would not do what it was asked.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "sim/scene.hpp"

namespace mobwright::rules {

using sim::no_slot;
using sim::Scene;
using sim::Slot;

enum class Refusal : std::uint8_t {
    none,
    gone,
    down,
    controlled,
    inert,
    cancelled,
    immune,
    full,
    casting,
    cooldown,
    cost,
    needs,
    range,
    no_target,
    lacks,
    unusable,
    alive,
    blocked,
    no_path,
    no_room,
    no_level,
    limit,
    fixed,
    stale,
    not_owner,
};

struct Reason {
    std::string_view word;
    std::string_view meaning;
};

inline constexpr std::array<Reason, 25> reasons{{
    {"", ""},
    {"gone", "that life has ended"},
    {"down", "it is down"},
    {"controlled", "an effect has control of it"},
    {"inert", "it has no vital var"},
    {"cancelled", "a 'before' hook cancelled it"},
    {"immune", "it is immune"},
    {"full", "the effect stacks no further"},
    {"casting", "it is in the middle of a cast"},
    {"cooldown", "that is cooling down"},
    {"cost", "it cannot pay the cost"},
    {"needs", "the condition in 'needs' does not hold"},
    {"range", "the other is out of range"},
    {"no_target", "that needs a target"},
    {"lacks", "it does not have that"},
    {"unusable", "that cannot be used or worn"},
    {"alive", "the holder is alive"},
    {"blocked", "something is in the way"},
    {"no_path", "there is no path"},
    {"no_room", "there is no room there"},
    {"no_level", "this world does not have that level"},
    {"limit", "the level holds as many actors as it may"},
    {"fixed", "it is a floor, a ceiling or a line"},
    {"stale", "the world is not waiting for that"},
    {"not_owner", "that is for another peer, or the server, to decide"},
}};

constexpr const Reason& reason_of(Refusal refusal) { return reasons[static_cast<unsigned>(refusal)]; }

/// Reports the refusal, if it is one, and gives it back.
MOBWRIGHT_INLINE Refusal refuse(const Scene& scene, Slot slot, Refusal refusal, Name what = {}, Ref other = {}) {
    if (refusal != Refusal::none) scene.report(EventType::refused, slot, what, other, {}, reason_of(refusal).word);
    return refusal;
}

/// The newest effect that has control of the actor; 0 if none has.
inline record::Serial controller_of(const Scene& scene, Slot slot) {
    record::Serial newest = 0;
    for (const record::Effect& effect : scene.actors.effects(slot))
        newest = scene.game[effect.name].controls ? effect.serial : newest;
    return newest;
}

/// Why the actor cannot act at all.
MOBWRIGHT_INLINE Refusal incapacity(const Scene& scene, Slot slot) {
    const Status status = scene.core(slot).status;
    if (status == Status::dead || status == Status::down) return status == Status::dead ? Refusal::gone : Refusal::down;
    const record::Serial controller = controller_of(scene, slot);
    return controller == 0 || controller == scene.worker.acting ? Refusal::none : Refusal::controlled;
}

}  // namespace mobwright::rules
