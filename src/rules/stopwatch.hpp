#pragma once

#include <array>

#include "rules/effects.hpp"
#include "rules/states.hpp"
#include "sim/schedule.hpp"

namespace mobwright::rules {

/// Gives the time of one move or deadline to the actor's kind, and to its state or effect.
class Stopwatch {
public:
    Stopwatch(const Scene& scene, Slot slot, const sim::Pending& pending) : profile_(scene.worker.profile) {
        if (profile_ != nullptr) [[unlikely]]
            start(scene, slot, pending);
    }
    Stopwatch(const Stopwatch&) = delete;
    Stopwatch& operator=(const Stopwatch&) = delete;

    ~Stopwatch() {
        if (profile_ != nullptr) [[unlikely]]
            stop();
    }

private:
    MOBWRIGHT_APART void start(const Scene& scene, Slot slot, const sim::Pending& pending) {
        tallies_ = {&profile_->kinds[scene.core(slot).kind.index], nullptr};
        if (pending.what == sim::Due::state) tallies_[1] = &profile_->states[state_of(scene.detail(slot)).index];
        if (pending.what <= sim::Due::effect_end)
            tallies_[1] = &profile_->effects[find_effect(scene, slot, pending.serial)->name.index];
        started_ = profile_->clock();
    }

    MOBWRIGHT_APART void stop() const {
        const std::int64_t time = profile_->clock() - started_;
        for (sim::Tally* tally : tallies_) {
            if (tally != nullptr) *tally = {tally->count + 1, tally->time + time};
        }
    }

    sim::Profile* profile_;
    std::array<sim::Tally*, 2> tallies_{};
    std::int64_t started_ = 0;
};

}  // namespace mobwright::rules
