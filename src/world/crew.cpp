#include "world/crew.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "rules/turn.hpp"
#include "world/state.hpp"

namespace mobwright::world {
namespace {

template <class Item>
void move_over(std::vector<Item>& from, std::size_t first, std::size_t end, std::vector<Item>& into) {
    into.insert(into.end(), std::make_move_iterator(from.data() + first), std::make_move_iterator(from.data() + end));
}

void empty_out(sim::Worker& worker, sim::Worker& into) {
    for (std::size_t item = 0; item < worker.minted.size(); ++item)
        into.minted[item] += std::exchange(worker.minted[item], 0);
    into.chains += std::exchange(worker.chains, 0);
    worker.log.clear();
    worker.travellers.clear();
    worker.letters.clear();
    worker.touched.clear();
}

}  // namespace

Crew::Crew(const State& state, Threads lent)
    : threads_(std::move(lent)), hands_(std::min<std::size_t>(threads_.count, state.levels.size())) {
    for (Hand& hand : hands_) {
        equip(hand.worker, state.game);
        hand.worker.stepping = true;
    }
}

Crew::Output Crew::Output::of(const sim::Worker& worker) {
    return {worker.log.events.size(), worker.log.texts.size(), worker.travellers.size(), worker.letters.size(),
            worker.touched.size()};
}

bool Crew::step_levels(State& state) {
    turns_.clear();
    for (std::size_t level = 0; level < state.next_turns.size(); ++level) {
        if (state.next_turns[level] == state.now) turns_.push_back({LevelId::at(level)});
    }
    if (turns_.size() < 2) return false;
    const std::size_t busy = std::min(hands_.size(), turns_.size());
    next_hand_ = 0;
    next_turn_ = busy;
    // An exception would leave the tick half done, so it ends the program instead.
    [&]() noexcept { threads_.run([this, &state] { work(state); }); }();
    // The host may have had fewer threads to spare.
    while (next_hand_ < busy) work(state);

    for (const Turn& turn : turns_) {
        gather(turn, state.worker);
        state.update_directory(*state.levels[turn.level.index]);
    }
    for (Hand& hand : std::span(hands_).first(busy)) empty_out(hand.worker, state.worker);
    return true;
}

/// Each hand begins with a level of its own, and then takes whichever is next.
void Crew::work(State& state) {
    const std::size_t hand = next_hand_.fetch_add(1, std::memory_order_relaxed);
    if (hand >= hands_.size()) return;
    sim::Worker& worker = hands_[hand].worker;
    worker.wanted = state.worker.wanted;
    worker.tracking = state.worker.tracking;
    for (std::size_t at = hand; at < turns_.size(); at = next_turn_.fetch_add(1, std::memory_order_relaxed)) {
        Turn& turn = turns_[at];
        sim::Level& level = *state.levels[turn.level.index];
        const sim::Scene scene{state.game, state.tuning, level, level.actors, worker, state.now};
        turn.worker = &worker;
        turn.before = Output::of(worker);
        rules::step_level(scene);
        state.rest_alone(scene);
        turn.after = Output::of(worker);
    }
}

void Crew::gather(const Turn& turn, sim::Worker& into) {
    sim::Worker& from = *turn.worker;
    const std::size_t first_event = into.log.events.size();
    move_over(from.log.events, turn.before.events, turn.after.events, into.log.events);
    move_over(from.travellers, turn.before.travellers, turn.after.travellers, into.travellers);
    move_over(from.letters, turn.before.letters, turn.after.letters, into.letters);
    move_over(from.touched, turn.before.touched, turn.after.touched, into.touched);
    if (turn.before.texts == turn.after.texts) return;
    for (Event& event : std::span(into.log.events).subspan(first_event)) {
        if (!event.text.empty()) event.text = into.log.keep(std::string(event.text));
    }
}

}  // namespace mobwright::world
