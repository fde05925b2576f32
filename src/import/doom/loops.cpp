#include "import/doom/loops.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

#include "import/doom/actions.hpp"
#include "import/doom/cycles.hpp"

namespace mobwright::import::doom {
namespace {

struct Situation {
    std::function<Step(Place, const State&)> step;
    bool ordinary = true;  ///< Any game comes to it.
};

/// A thing or a weapon.
struct Owner {
    std::string name;
    std::vector<Entry> entries;
    Origin changed;
    std::vector<Place> starts;
    std::vector<Situation> situations{};
};

struct Node {
    Place place;
    const State* state = nullptr;
    std::vector<Step> steps{};  ///< One for each situation.
};

/// The places that an owner can come to.
struct Reach {
    std::vector<Node> nodes;
    std::map<Place, std::size_t> index;
};

Owner owner_of(const Thing& thing, std::int32_t number, const Tables& tables) {
    Owner owner{thing.name.empty() ? fmt::format("Thing {}", number) : fmt::format("Thing {} ({})", number, thing.name),
                entries_of(thing), thing.changed, starts_of(thing, number, tables)};
    for (const Target target : {Target::none, Target::hidden, Target::in_sight, Target::in_reach}) {
        owner.situations.push_back(
            {[&thing, target](Place, const State& state) { return step_of(thing, state, target); }});
    }
    return owner;
}

Owner owner_of(const Weapon& weapon, std::size_t number) {
    Owner owner{fmt::format("Weapon {} ({})", number, weapon.name), entries_of(weapon), weapon.changed,
                starts_of(weapon)};
    for (const Holder holder :
         {Holder::idle, Holder::firing, Holder::switching, Holder::spending, Holder::out_of_ammo, Holder::dead}) {
        if (holder == Holder::out_of_ammo && weapon.ammo == no_ammo) continue;
        owner.situations.push_back(
            {[&weapon, holder](Place place, const State& state) { return step_of(weapon, place, state, holder); },
             holder != Holder::out_of_ammo && holder != Holder::dead});
    }
    return owner;
}

Place after(const Node& node) { return {node.state->next, node.place.flash}; }

Reach reach_of(const Owner& owner, const Tables& tables) {
    Reach reach;
    std::vector<Place> waiting = owner.starts;
    while (!waiting.empty()) {
        const Place place = waiting.back();
        waiting.pop_back();
        const auto found = tables.states.find(place.state);
        // State 0 removes whatever enters it.
        if (place.state == 0 || found == tables.states.end()) continue;
        if (!reach.index.try_emplace(place, reach.nodes.size()).second) continue;
        Node node{place, &found->second};
        for (const Situation& situation : owner.situations) {
            const Step& step = node.steps.emplace_back(situation.step(place, *node.state));
            for (const auto* places : {&step.jumps, &step.impulses, &step.calls, &step.later}) {
                waiting.insert(waiting.end(), places->begin(), places->end());
            }
            if (step.goes_on && node.state->tics >= 0) waiting.push_back(after(node));
        }
        reach.nodes.push_back(std::move(node));
    }
    return reach;
}

/// One owner, in one situation, on one difficulty.
struct Search {
    const Reach& reach;
    std::size_t situation = 0;
    bool halving = false;  ///< Fast states of 1 tic last for 0.

    [[nodiscard]] bool instant(const State& state) const {
        return state.tics == 0 || (halving && state.tics == 1 && (state.flags & fast_flag) != 0);
    }

    [[nodiscard]] Graph graph() const {
        Graph edges;
        for (const Node& node : reach.nodes) {
            std::vector<std::size_t>& from = edges.emplace_back();
            const auto link = [&](Place to) {
                if (const auto found = reach.index.find(to); found != reach.index.end()) from.push_back(found->second);
            };
            const Step& step = node.steps[situation];
            for (const auto* places : {&step.jumps, &step.impulses, &step.calls}) std::ranges::for_each(*places, link);
            if (step.goes_on && instant(*node.state)) link(after(node));
        }
        return edges;
    }

    [[nodiscard]] Loop loop_of(const std::vector<std::size_t>& members) const {
        const auto inside = [&](Place place) {
            const auto found = reach.index.find(place);
            return found != reach.index.end() && std::ranges::binary_search(members, found->second);
        };
        Loop loop{.certain = true};
        for (const std::size_t member : members) {
            const Node& node = reach.nodes[member];
            const Step& step = node.steps[situation];
            const bool calls = std::ranges::any_of(step.calls, inside);
            const bool runs_on = !step.goes_on || (instant(*node.state) && inside(after(node)));
            loop.states.insert(node.place.state);
            loop.certain &= calls || (runs_on && !step.may_stop && std::ranges::all_of(step.jumps, inside));
            loop.recursive |=
                calls || std::ranges::any_of(step.jumps, inside) || std::ranges::any_of(step.impulses, inside);
        }
        return loop;
    }
};

/// A loop shows in several situations, perhaps with a few states more or fewer. It is known by its lowest.
std::map<std::int32_t, Loop> loops_on(const Owner& owner, const Reach& reach, bool halving) {
    std::map<std::int32_t, Loop> loops;
    for (std::size_t situation = 0; situation < owner.situations.size(); ++situation) {
        const Search search{reach, situation, halving};
        for (const std::vector<std::size_t>& members : cycles_in(search.graph())) {
            Loop found = search.loop_of(members);
            Loop& loop = loops[*found.states.begin()];
            loop.states.merge(found.states);
            loop.certain |= found.certain && owner.situations[situation].ordinary;
            loop.recursive |= found.recursive;
        }
    }
    return loops;
}

Origin origin_of(const Loop& loop, const Owner& owner, const Tables& tables) {
    Origin origin;
    for (const std::int32_t state : loop.states) origin = std::max(origin, tables.states.at(state).changed);
    for (const Entry& entry : owner.entries) {
        if (loop.recursive && loop.states.contains(entry.state)) origin = std::max(origin, entry.changed);
    }
    return origin.line == 0 ? owner.changed : origin;
}

std::vector<Loop> loops_of(const Owner& owner, const Tables& tables) {
    const Reach reach = reach_of(owner, tables);
    std::map<std::int32_t, Loop> normal = loops_on(owner, reach, false);
    // Engines that can run MBF21 leave a fast state of 1 tic alone, so their halving makes no loop.
    std::map<std::int32_t, Loop> fast = tables.needs_mbf21 ? normal : loops_on(owner, reach, true);
    std::vector<Loop> loops;
    for (auto& [lowest, loop] : normal) {
        const auto twin = fast.find(lowest);
        loop.normal = true;
        loop.fast = twin != fast.end() && twin->second.states == loop.states && twin->second.certain == loop.certain;
        if (loop.fast) fast.erase(twin);
        loops.push_back(std::move(loop));
    }
    for (auto& [lowest, loop] : fast) {
        loop.fast = true;
        loops.push_back(std::move(loop));
    }
    for (Loop& loop : loops) loop.origin = origin_of(loop, owner, tables);
    return loops;
}

std::string listed(const std::vector<std::string>& names, std::size_t most) {
    std::string text;
    for (std::size_t i = 0; i < std::min(names.size(), most); ++i) {
        if (i > 0) text += i + 1 == names.size() ? " and " : ", ";
        text += names[i];
    }
    return names.size() > most ? fmt::format("{} and {} more", text, names.size() - most) : text;
}

std::string hint_for(const Loop& loop) {
    if (!loop.normal) return "fast monsters halve 1 tic to 0 in frames 477 to 489: give one of these 2 tics or more";
    if (!loop.recursive) return "give one of these frames a duration";
    return "an action runs as its frame is entered, before any wait: put in a frame with a duration and no action";
}

}  // namespace

std::vector<Loop> find_loops(const Tables& tables) {
    std::vector<Loop> loops;
    std::map<std::tuple<std::set<std::int32_t>, bool, bool, bool>, std::size_t> known;
    const auto search = [&](const Owner& owner) {
        for (Loop& loop : loops_of(owner, tables)) {
            const auto [at, added] =
                known.try_emplace({loop.states, loop.certain, loop.normal, loop.fast}, loops.size());
            if (added) loops.push_back(std::move(loop));
            loops[at->second].owners.push_back(owner.name);
        }
    };
    for (const auto& [number, thing] : tables.things) search(owner_of(thing, number, tables));
    for (std::size_t number = 0; number < tables.weapons.size(); ++number)
        search(owner_of(tables.weapons[number], number));
    return loops;
}

Finding to_finding(const Loop& loop, const Tables& tables, std::span<const Patch> patches) {
    Finding finding{.severity = loop.certain ? Severity::error : Severity::warning,
                    .code = "zero_time_loop",
                    .hint = hint_for(loop)};
    std::vector<std::string> frames;
    for (const std::int32_t index : loop.states) {
        const State& state = tables.states.at(index);
        finding.states.push_back(std::to_string(index));
        const std::string about = state.name + (state.name.empty() || state.action.empty() ? "" : ", ") + state.action;
        frames.push_back(about.empty() ? std::to_string(index) : fmt::format("{} ({})", index, about));
    }
    if (loop.normal) finding.difficulties.emplace_back("normal");
    if (loop.fast) finding.difficulties.emplace_back("fast");
    finding.message = fmt::format("{} {} the game with {} monsters{}: a loop through {} {} takes no time",
                                  listed(loop.owners, 4), loop.certain ? "will freeze" : "may freeze",
                                  listed(finding.difficulties, 2), loop.certain ? "" : ", by chance or in play",
                                  frames.size() == 1 ? "frame" : "frames", listed(frames, 12));
    return placed(std::move(finding), loop.origin, patches);
}

}  // namespace mobwright::import::doom
