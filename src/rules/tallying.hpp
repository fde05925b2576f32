#pragma once

#include <array>

#include "rules/effects.hpp"
#include "rules/states.hpp"
#include "sim/schedule.hpp"

namespace mobwright::rules {

/// Gives the time of one move or deadline to the actor's kind, and to its state or effect.
class Tallying {
public:
    Tallying(const Scene& scene, Slot slot, sim::Due what, record::Serial serial = 0) : profile_(scene.worker.profile) {
        if (profile_ != nullptr) [[unlikely]]
            start(scene, slot, what, serial);
    }
    Tallying(const Tallying&) = delete;
    Tallying& operator=(const Tallying&) = delete;

    ~Tallying() {
        if (profile_ != nullptr) [[unlikely]]
            stop();
    }

private:
    MOBWRIGHT_APART void start(const Scene& scene, Slot slot, sim::Due what, record::Serial serial) {
        tallies_ = {&profile_->kinds[scene.core(slot).kind.index], nullptr};
        if (what == sim::Due::state)
            tallies_[1] = &profile_->states[{scene.core(slot).kind, state_of(scene.detail(slot))}];
        if (what <= sim::Due::effect_end)
            tallies_[1] = &profile_->effects[find_effect(scene, slot, serial)->name.index];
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
