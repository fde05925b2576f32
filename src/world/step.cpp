// The passing of time.
#include <algorithm>

#include "rules/turn.hpp"
#include "sim/schedule.hpp"
#include "world/state.hpp"

namespace mobwright::world {
namespace {

/// A wheel is looked at once a lap even when nothing is due. Over more ticks than this, it pays to skip the laps.
constexpr Tick long_wait = 4 * sim::Wheel::most_buckets;
constexpr unsigned turns_between_skips = 64;

void skip_laps(State& state, Tick end) {
    const Tick quiet_until = std::min(end, next_deadline(state).value_or(no_turn) - 1);
    if (quiet_until - state.now < long_wait) return;
    state.now = quiet_until;
    state.for_each_level([&](sim::Level& level) {
        sim::rebuild_wheel(state.scene(level));
        state.rest(level);
    });
}

void step_levels(State& state) {
    if (state.crew && state.worker.profile == nullptr && state.crew->step_levels(state)) return;
    for (std::size_t level = 0; level < state.next_turns.size(); ++level) {
        if (state.next_turns[level] != state.now) continue;
        rules::step_level(state.scene(*state.levels[level]));
        state.rest(*state.levels[level]);
    }
}

}  // namespace

void step(State& state, Tick ticks) {
    state.reading.discard_old();
    advance(state, ticks);
}

void advance(State& state, Tick ticks) {
    const Tick end = state.now + std::clamp<Tick>(ticks, 0, record::last_tick - state.now);
    state.worker.stepping = true;
    for (unsigned turns = 1; state.now < end; ++turns) {
        if (turns % turns_between_skips == 0 && end - state.now > long_wait) skip_laps(state, end);
        state.now = end - state.now <= 1 ? end : std::min(end, std::ranges::min(state.next_turns));
        step_levels(state);
        state.pause();
        if (state.recorder) state.recorder->after_tick(state);
    }
    state.worker.stepping = false;
    state.reading.age();
}

std::optional<Tick> next_deadline(const State& state) {
    Tick first = no_turn;
    state.for_each_level([&](const sim::Level& level) {
        if (state.next_turns[level.record.name.index] < first)
            first = std::min(first, rules::next_turn(state.game, level, state.now, true).value_or(no_turn));
    });
    return first == no_turn ? std::nullopt : std::optional(first);
}

}  // namespace mobwright::world
