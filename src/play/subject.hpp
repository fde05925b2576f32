// Reading an actor's record and formulas, without leaving a trace in its world.
#pragma once

#include <cstdint>
#include <utility>

#include "sim/interpreter.hpp"
#include "world/state.hpp"

namespace mobwright::play {

/// While it lasts, formulas report no fault. The random draws that they make are taken back at its end.
class Subject {
public:
    Subject(const world::State& state, const world::Found& found)
        : scene(state.scene(*found.level)),
          slot(found.slot),
          core(scene.core(slot)),
          body(scene.body(slot)),
          detail(scene.detail(slot)),
          draws_(core.draws),
          was_quiet_(std::exchange(scene.worker.quiet, true)) {}
    Subject(const Subject&) = delete;
    Subject& operator=(const Subject&) = delete;

    ~Subject() {
        scene.core(slot).draws = draws_;
        scene.worker.quiet = was_quiet_;
        scene.worker.chain.restart();
        scene.worker.search.visited = 0;
    }

    [[nodiscard]] Word evaluate(const content::Formula& formula, Ref other = {}) const {
        sim::Frame frame{.slot = slot, .other = other};
        return sim::evaluate(scene, frame, formula);
    }

    [[nodiscard]] Number stat(content::StatId which) const { return scene.stat(slot, which).number(); }
    [[nodiscard]] const content::Ability& ability(Name name) const { return scene.game[scene.game[name].ability]; }

    const sim::Scene scene;
    const sim::Slot slot;
    const record::Core& core;
    const record::Body& body;
    const record::Detail& detail;

private:
    std::uint32_t draws_;
    bool was_quiet_;
};

}  // namespace mobwright::play
