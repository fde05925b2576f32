#include "testkit/profiler.hpp"

#include <algorithm>
#include <chrono>
#include <map>

#include "base/text.hpp"
#include "world/state.hpp"

namespace mobwright::testkit {
namespace {

std::int64_t nanoseconds() {
    static const auto origin = std::chrono::steady_clock::now();
    return std::chrono::nanoseconds(std::chrono::steady_clock::now() - origin).count();
}

/// Those of one name are added up.
template <class NameOf>
std::vector<Cost> costs_of(const std::vector<sim::Tally>& tallies, NameOf name_of) {
    std::map<std::string_view, Cost> named;
    for (std::size_t at = 0; at < tallies.size(); ++at) {
        if (tallies[at].count == 0) continue;
        Cost& cost = named[name_of(at)];
        cost.count += tallies[at].count;
        cost.seconds += static_cast<double>(tallies[at].time) / 1e9;
    }
    std::vector<Cost> costs;
    costs.reserve(named.size());
    for (const auto& [name, cost] : named) costs.push_back({std::string(name), cost.count, cost.seconds});
    std::ranges::stable_sort(costs, std::greater<>(), &Cost::seconds);
    return costs;
}

}  // namespace

Profiler::Profiler(World& world)
    : world_(world), profile_(std::make_unique<sim::Profile>(world::state_of(world).game, nanoseconds)) {
    world::state_of(world_).worker.keep_profile(profile_.get());
}

Profiler::~Profiler() { world::state_of(world_).worker.keep_profile(nullptr); }

Costs Profiler::costs() const {
    const content::Game& game = world::state_of(world_).game;
    std::vector<sim::Tally> states;
    std::vector<std::string> state_names;
    for (const auto& [whose, tally] : profile_->states) {
        states.push_back(tally);
        state_names.push_back(base::join({game.names(whose.first), ".", game.names(whose.second)}));
    }
    return {costs_of(profile_->kinds, [&](std::size_t at) { return game.names(KindId::at(at)); }),
            costs_of(states, [&](std::size_t at) { return std::string_view(state_names[at]); }),
            costs_of(profile_->effects, [&](std::size_t at) { return game.names(EffectId::at(at)); }),
            costs_of(profile_->rules, [&](std::size_t at) { return std::string_view(game.rules[at]); }),
            costs_of(profile_->scripts, [&](std::size_t at) { return std::string_view(game.scripts[at].label); })};
}

}  // namespace mobwright::testkit
