#include "rules/states.hpp"

#include <utility>

#include "base/text.hpp"
#include "rules/abilities.hpp"
#include "rules/death.hpp"
#include "rules/motion.hpp"
#include "rules/walking.hpp"
#include "sim/interpreter.hpp"
#include "sim/schedule.hpp"

namespace mobwright::rules {
namespace {

constexpr Number for_ever = -1;

MOBWRIGHT_INLINE void wait(const Scene& scene, Slot slot, record::Detail& detail, Tick ticks) {
    detail.wait = ticks;
    sim::set_deadline(scene, slot, detail.state_due, ticks, scene.core(slot).asleep());
}

void wait(const Scene& scene, Slot slot, Tick ticks) { wait(scene, slot, scene.edit(slot), ticks); }

/// After a fault a state gets a rest, so that a lasting mistake does not flood the host with events.
void try_again_later(const Scene& scene, Slot slot) {
    wait(scene, slot, content::whole_ticks(scene.game.settings.ticks_in(1)));
}

void set_state(const Scene& scene, Slot slot, StateId state) {
    record::Detail& detail = scene.edit(slot);
    detail.state = state == content::idle_state ? StateId{} : state;
    detail.step = 0;
    detail.frame = {};
    detail.state_due = {};
}

/// One that is down or controlled takes up its state when it is free again.
bool is_held(const Scene& scene, Slot slot) {
    return scene.core(slot).status == Status::down || controller_of(scene, slot) != 0;
}

void report_spin(const Scene& scene, Slot slot, std::span<const StateId> last) {
    std::string states;
    for (const StateId state : last) states += base::join({" -> ", scene.game.names(state)});
    const content::ScriptId script = scene.kind(slot).states[last.back().index];
    scene.fault(
        slot, base::join({script ? sim::place_of(scene.game, script) : "", "'", scene.game.names(scene.core(slot).kind),
                          "' changed state 100 times without waiting: ...", states}));
}

}  // namespace

void run_step(const Scene& scene, Slot slot) {
    record::Detail& detail = scene.edit(slot);
    const StateId state = state_of(detail);
    const content::ScriptId script = scene.kind(slot).states[state.index];
    detail.state_due = {};
    sim::Frame frame{.slot = slot};
    const bool was_patient = std::exchange(scene.worker.patient, true);
    const sim::Outcome outcome = sim::run(scene, frame, script, detail.step);
    scene.worker.patient = was_patient;
    if (scene.worker.jump) return;
    if (outcome.ending == sim::Ending::faulted) return try_again_later(scene, slot);
    const Number duration = outcome.value->number();
    const bool rests = outcome.ending != sim::Ending::waiting || duration == base::largest;
    const Tick ticks = content::whole_ticks(duration);
    if (!rests) {
        detail.step = detail.step + 1U < scene.game[script].steps.size() ? static_cast<std::uint16_t>(detail.step + 1)
                                                                         : std::uint16_t{0};
        wait(scene, slot, detail, ticks);
    }
    scene.report(EventType::state_entered, slot, scene.game.states[state.index], {}, rests ? for_ever : ticks);
}

void start_state(const Scene& scene, Slot slot, StateId state) {
    const bool has_script = bool(scene.kind(slot).states[state.index]);
    if (!has_script && !scene.detail(slot).state) return;
    set_state(scene, slot, state);
    if (is_held(scene, slot)) return;
    if (!has_script) return scene.report(EventType::state_entered, slot, content::words::idle, {}, for_ever);
    scene.core(slot).asleep() ? wait(scene, slot, 0) : run_step(scene, slot);
}

void restart_state(const Scene& scene, Slot slot, StateId state) {
    const bool has_script = bool(scene.kind(slot).states[state.index]);
    if (has_script || scene.is(slot, sim::mark::detailed)) set_state(scene, slot, state);
    if (has_script && !is_held(scene, slot)) wait(scene, slot, 1);
}

void halt(const Scene& scene, Slot slot) {
    stop_walking(scene, slot);
    stop_cast(scene, slot);
    if (scene.detail(slot).state_due) scene.edit(slot).state_due = {};
}

void settle_fully(const Scene& scene, Slot slot, const Culprits& culprits) {
    std::array<StateId, 4> last{};
    for (unsigned jumps = 0;; ++jumps) {
        const StateId state = std::exchange(scene.worker.jump, {});
        if (scene.core(slot).vital <= 0 && is_mortal(scene, slot)) return collapse(scene, slot, culprits);
        if (!state || scene.core(slot).status == Status::dead) return;
        if (is_held(scene, slot)) return set_state(scene, slot, state);
        scene.detail(slot).thrown ? stop_walking(scene, slot) : stop_moving(scene, slot);
        stop_cast(scene, slot);
        last = {last[1], last[2], last[3], state};
        if (jumps == sim::budget::jumps) {
            report_spin(scene, slot, last);
            set_state(scene, slot, state);
            if (scene.kind(slot).states[state.index]) try_again_later(scene, slot);
            return;
        }
        start_state(scene, slot, state);
    }
}

}  // namespace mobwright::rules
