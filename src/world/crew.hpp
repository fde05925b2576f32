// Steps the levels of one tick on the host's threads. Each thread has a worker of its own, and what the levels leave
// in those is gathered in level order, so the world ends as one thread would have left it.
#pragma once

#include <atomic>
#include <cstddef>
#include <vector>

#include "mobwright/world.hpp"
#include "sim/worker.hpp"

namespace mobwright::world {

struct State;

class Crew {
public:
    Crew(const State& state, Threads lent);

    [[nodiscard]] const Threads& threads() const { return threads_; }

    /// It does nothing, and is false, unless several levels are due.
    bool step_levels(State& state);

private:
    /// How much a worker holds.
    struct Output {
        std::size_t events = 0;
        std::size_t texts = 0;
        std::size_t travellers = 0;
        std::size_t letters = 0;
        std::size_t touched = 0;

        static Output of(const sim::Worker& worker);
    };

    struct Turn {
        LevelId level{};
        sim::Worker* worker = nullptr;
        Output before{};
        Output after{};
    };

    struct alignas(128) Hand {
        sim::Worker worker;
    };

    void work(State& state);
    static void gather(const Turn& turn, sim::Worker& into);

    Threads threads_;
    std::vector<Hand> hands_;
    std::vector<Turn> turns_;
    std::atomic<std::size_t> next_hand_ = 0;
    std::atomic<std::size_t> next_turn_ = 0;
};

}  // namespace mobwright::world
