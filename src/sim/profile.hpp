// Where a world's time goes, by a clock that is lent to it. No rule reads this.
#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "content/game.hpp"

namespace mobwright::sim {

struct Tally {
    std::uint64_t count = 0;
    std::int64_t time = 0;
};

struct Profile {
    using Clock = std::int64_t (*)();

    Profile(const content::Game& game, Clock lent);

    /// Follows one run of a script into and out of the rules that were compiled into it.
    class Watcher {
    public:
        Watcher(Profile& profile, const content::Script& script, content::ScriptId id);
        Watcher(const Watcher&) = delete;
        Watcher& operator=(const Watcher&) = delete;
        ~Watcher();

        void operator()(const content::Instruction* next) {
            const std::uint32_t site = script_.lines[static_cast<std::size_t>(next - script_.code.data())].site;
            if (site != site_) go_to(site);
        }

    private:
        void go_to(std::uint32_t site);

        Profile& profile_;
        const content::Script& script_;
        Tally& own_;
        std::uint32_t site_ = 0;
    };

    Clock clock;

    // Each move and each deadline counts once, with all the commands that follow from it.
    std::vector<Tally> kinds;
    std::map<std::pair<KindId, StateId>, Tally> states;  ///< Their steps, and the moves that are made in them.
    std::vector<Tally> effects;

    // Each run counts once, with the rules and built-ins that it calls.
    std::vector<Tally> scripts;
    std::vector<Tally> rules;
};

}  // namespace mobwright::sim
