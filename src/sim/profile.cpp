#include "sim/profile.hpp"

namespace mobwright::sim {

Profile::Profile(const content::Game& game, Clock lent)
    : clock(lent),
      kinds(game.kinds.size()),
      effects(game.effects.size()),
      scripts(game.scripts.size()),
      rules(game.rules.size()) {}

Profile::Watcher::Watcher(Profile& profile, const content::Script& script, content::ScriptId id)
    : profile_(profile), script_(script), own_(profile.scripts[id.index]) {
    ++own_.count;
    own_.time -= profile_.clock();
}

Profile::Watcher::~Watcher() {
    if (site_ != 0) go_to(0);
    own_.time += profile_.clock();
}

void Profile::Watcher::go_to(std::uint32_t site) {
    const std::int64_t now = profile_.clock();
    // Both climb towards the caller that they share.
    for (std::uint32_t left = site_, entered = site; left != entered;) {
        if (left > entered) {
            profile_.rules[script_.sites[left].rule].time += now;
            left = script_.sites[left].caller;
        } else {
            Tally& tally = profile_.rules[script_.sites[entered].rule];
            ++tally.count;
            tally.time -= now;
            entered = script_.sites[entered].caller;
        }
    }
    site_ = site;
}

}  // namespace mobwright::sim
