#include "testkit/soak/shrink.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "base/number.hpp"

namespace mobwright::testkit::soak {
namespace {

constexpr int most_plays = 2000;

class Shrinker {
public:
    Shrinker(const Opening& opening, std::vector<Cue> cues, const std::string& code, const std::function<bool()>& go_on)
        : opening_(opening), code_(code), go_on_(go_on), best_(std::move(cues)) {}

    std::vector<Cue> run() && {
        do {
            improved_ = false;
            for (std::size_t size = best_.size(); size > 0; size = size == 1 ? 0 : (size + 1) / 2) leave_out(size);
            for (std::size_t at = 0; at < best_.size(); ++at) leave_out_other(at);
            join_waits();
            for (std::size_t at = 0; at < best_.size(); ++at) shorten_wait(at);
        } while (improved_);
        return std::move(best_);
    }

private:
    /// Delta debugging: tries to do without each stretch of this size.
    void leave_out(std::size_t size) {
        for (std::size_t at = 0; at < best_.size();) {
            if (!keep_if_it_fails(without(at, size))) at += size;
        }
    }

    /// A hit that needs no attacker needs no action to spawn one.
    void leave_out_other(std::size_t at) {
        if (!best_[at].action.other) return;
        std::vector<Cue> cues = best_;
        cues[at].other = {};
        cues[at].action.other = {};
        keep_if_it_fails(cues);
    }

    void join_waits() {
        for (std::size_t at = 0; at + 1 < best_.size();) {
            bool joined = is_wait(at) && is_wait(at + 1);
            if (joined) {
                std::vector<Cue> cues = without(at + 1, 1);
                cues[at].action.amount += best_[at + 1].action.amount;
                joined = keep_if_it_fails(cues);
            }
            if (!joined) ++at;
        }
    }

    void shorten_wait(std::size_t at) {
        if (!is_wait(at)) return;
        for (Tick cut = ticks_of(at) - 1; cut > 0 && is_wait(at);) {
            std::vector<Cue> cues = best_;
            cues[at].action.amount -= cut;
            if (cut >= ticks_of(at) || !keep_if_it_fails(cues)) cut /= 2;
        }
    }

    /// What it keeps is what was played: nothing after the violation, and no cue whose actor is missing.
    bool keep_if_it_fails(const std::vector<Cue>& cues) {
        if (plays_ == most_plays || !go_on_()) return false;
        ++plays_;
        Stage stage(opening_);
        for (const Cue& cue : cues) stage.perform(cue);
        if (!stage.violation() || stage.violation()->code != code_) return false;
        best_ = stage.cues();
        improved_ = true;
        return true;
    }

    [[nodiscard]] std::vector<Cue> without(std::size_t first, std::size_t count) const {
        std::vector<Cue> cues = best_;
        cues.erase(cues.begin() + static_cast<std::ptrdiff_t>(first),
                   cues.begin() + static_cast<std::ptrdiff_t>(std::min(first + count, cues.size())));
        return cues;
    }

    [[nodiscard]] bool is_wait(std::size_t at) const {
        return at < best_.size() && best_[at].action.verb == Verb::wait;
    }
    [[nodiscard]] Tick ticks_of(std::size_t at) const { return base::round_whole(best_[at].action.amount); }

    const Opening& opening_;
    const std::string& code_;
    const std::function<bool()>& go_on_;
    std::vector<Cue> best_;
    int plays_ = 0;
    bool improved_ = false;
};

}  // namespace

std::vector<Cue> shrink(const Opening& opening, std::vector<Cue> cues, const std::string& code,
                        const std::function<bool()>& go_on) {
    return Shrinker(opening, std::move(cues), code, go_on).run();
}

}  // namespace mobwright::testkit::soak
