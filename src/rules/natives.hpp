// The meaning of the script language's built-ins. content/builtins.cpp has their signatures, whose order of
// parameters these follow.
#pragma once

#include <optional>

#include "content/naming.hpp"
#include "rules/walking.hpp"
#include "sim/interpreter.hpp"

namespace mobwright::rules {

const sim::Natives& natives();

class NativeTable {
public:
    sim::Native& operator[](content::Builtin builtin) { return all[static_cast<unsigned>(builtin)]; }

    sim::Natives all{};
};

void add_command_natives(NativeTable& table);
void add_action_natives(NativeTable& table);
void add_question_natives(NativeTable& table);
void add_height_natives(NativeTable& table);
void add_value_natives(NativeTable& table);
void add_event_natives(NativeTable& table);

/// An argument that is an actor or a place.
struct Where {
    record::Spot spot{};  ///< It has no level if the actor is gone, or the place is nowhere.
    Slot slot = no_slot;
    bool here = false;  ///< In the script's own level.

    [[nodiscard]] space::Box box(const Scene& scene) const {
        return slot == no_slot ? space::Box{spot.at} : scene.box(slot);
    }
};

/// By its first word. Nobody and nowhere are the same.
inline bool is_a_place(Word first) { return first.ref().bits <= Cause::last_name; }

Where where_is_place(const Scene& scene, const Word* words);

MOBWRIGHT_INLINE Where where(const sim::Call& call, unsigned argument) {
    const Word* words = call.row(argument);
    if (is_a_place(*words)) return where_is_place(call.scene, words);
    const Slot slot = call.readable(words->ref());
    return slot == no_slot ? Where{} : Where{call.scene.spot(slot), slot, true};
}

inline void give_place(const sim::Call& call, const record::Spot& spot) {
    call.result[0] = spot.level ? call.scene.game[spot.level].name : Name{};
    call.result[1] = spot.at.x;
    call.result[2] = spot.at.y;
    call.result[3] = spot.at.z;
}

/// The arguments `goal`, `within` and `limit`.
std::optional<Goal> goal_of(const sim::Call& call);

void fail_on_name(const sim::Call& call, Name name, content::Expect expect);

/// What a name argument names. It is null, and the script fails, if a var held the wrong sort of name.
inline const content::Symbol* named(const sim::Call& call, Name name, content::Expect expect) {
    const content::Symbol& symbol = call.scene.game[name];
    if (content::names_a(call.scene.game, symbol, expect)) return &symbol;
    fail_on_name(call, name, expect);
    return nullptr;
}

/// Appends an argument in braces, if it was given, to Worker::values, and gives where it begins there.
std::size_t take_values(const sim::Call& call, unsigned argument);

}  // namespace mobwright::rules
