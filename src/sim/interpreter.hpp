// Runs bytecode. It reads stats and vars by itself; for everything else it calls the natives that the rules lend it.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "sim/scene.hpp"

namespace mobwright::sim {

/// Who a script runs as, and why.
struct alignas(16) Frame {
    Slot slot = no_slot;
    // In an effect's script. Before the effect starts and once it has ended it has no serial, and its vars are the
    // arguments.
    EffectId effect{};
    record::Serial serial = 0;

    Ref other{};
    Number amount{};  ///< A script may change it.
    Word cause{};
    Values arguments{};
    const Point* aim = nullptr;  ///< Of an ability that is used on a place.

    Ref source{};           ///< Of the effect.
    bool own_hook = false;  ///< It is the effect's on.start, on.tick or on.end.
    bool effect_spent = false;
    Reaction reaction = Reaction::none;
};

enum class Ending : std::uint8_t { finished, waiting, jumped, cancelled, faulted };

struct Outcome {
    Ending ending = Ending::finished;
    const Word* value = nullptr;  ///< Four words, good until the next script runs. They are zeros if it gave nothing.
};

/// A list's members are in Worker::lists until its script ends.
struct List {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    static List of(Word word) {
        return {static_cast<std::uint32_t>(word.ref().bits >> 32), static_cast<std::uint32_t>(word.ref().bits)};
    }
    [[nodiscard]] Word word() const { return Word::raw(std::uint64_t{first} << 32 | count); }
    /// Of one that is not empty.
    static Word without_first(Word word) { return Word::raw(word.ref().bits + (std::uint64_t{1} << 32) - 1); }
};

/// What a native is given: its arguments by position, and a place for its result.
struct Call {
    const Scene& scene;
    Frame& frame;
    const Word* words;  ///< The registers and the constants.
    const content::Operand* operands = nullptr;
    Word* result = nullptr;

    [[nodiscard]] bool has(unsigned argument) const { return operands[argument] != content::no_operand; }
    [[nodiscard]] const Word* row(unsigned argument) const { return words + operands[argument]; }
    Word operator[](unsigned argument) const { return *row(argument); }
    [[nodiscard]] Number number_or(unsigned argument, Number otherwise) const {
        return has(argument) ? row(argument)->number() : otherwise;
    }

    [[nodiscard]] Slot self() const { return frame.slot; }
    [[nodiscard]] MOBWRIGHT_INLINE bool is_recent(Ref ref) const {
        const Slot recent = scene.worker.recent;
        return recent < scene.actors.end() && scene.actors.lives_in(recent, ref) && ref;
    }
    [[nodiscard]] MOBWRIGHT_INLINE Slot find(Ref ref) const {
        return is_recent(ref) ? scene.worker.recent : look_up(ref);
    }

    [[nodiscard]] MOBWRIGHT_APART Slot look_up(Ref ref) const {
        const Slot slot = scene.actors.find(ref);
        if (slot != no_slot) scene.worker.recent = slot;
        return slot;
    }

    /// The script's own actor can be read even while it is dying or between lives.
    [[nodiscard]] MOBWRIGHT_INLINE Slot readable(Ref ref) const {
        return scene.ref(frame.slot) == ref ? frame.slot : find(ref);
    }

    void give(Word value) const { *result = value; }
    void give(bool flag) const { *result = Word::of(flag); }

    /// Gives all that was added to Worker::lists from that position on.
    void give_list(std::size_t first) const {
        const std::size_t count = scene.worker.lists.size() - first;
        scene.worker.chain.turns += count;
        *result = List{static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count)}.word();
    }

    [[nodiscard]] std::span<Word> list(unsigned argument) const {
        const List found = List::of(*row(argument));
        return std::span(scene.worker.lists).subspan(found.first, found.count);
    }

    /// Stops the script with a fault, once the native returns.
    void fail(std::string why) const {
        scene.worker.failure = std::move(why);
        scene.worker.alert = true;
    }
};

Word effect_var(const Scene& scene, const Frame& frame, VarId name);

/// Large enough for any of this game's scripts.
Stack stack_for(const content::Game& game);

/// The berth is the next, and holds the script.
Outcome run_loaded(const Scene& scene, Frame& frame, Stack::Berth& berth, unsigned step);
/// A script that may not run so deep is never loaded there, so only this has to check the nesting.
Outcome load_and_run(const Scene& scene, Frame& frame, content::ScriptId id, unsigned step);

MOBWRIGHT_INLINE Outcome run(const Scene& scene, Frame& frame, content::ScriptId script, unsigned step = 0) {
    assert(scene.worker.nesting < Stack::deepest);
    Stack::Berth& berth = scene.worker.stack.berths[scene.worker.nesting];
    return berth.id == script ? run_loaded(scene, frame, berth, step) : load_and_run(scene, frame, script, step);
}

MOBWRIGHT_INLINE Word evaluate(const Scene& scene, Frame& frame, const content::Formula& formula) {
    if (formula.faces != 0) return scene.roll(frame.slot, formula.constant, formula.faces);
    return formula.script ? *run(scene, frame, formula.script).value : formula.constant;
}

/// Raises the fault for a chain that is over its budget, once.
void report_overrun(const Scene& scene, Slot slot, content::ScriptId next = {});

/// "file:line: ", or nothing for a script with no place.
std::string place_of(const content::Game& game, content::ScriptId script, std::size_t instruction = 0);

}  // namespace mobwright::sim
