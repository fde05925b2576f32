// A new world, with the actors of its maps.
#include <algorithm>
#include <utility>

#include "rules/birth.hpp"
#include "rules/commands.hpp"
#include "rules/sleep.hpp"
#include "world/values.hpp"

namespace mobwright {
namespace world {
namespace {

void populate(State& state, sim::Level& level) {
    const sim::Scene scene = state.scene(level);
    const std::vector<content::Placement>& placements = state.game[level.record.name].placements;
    const auto omitted = [&](const content::Placement& placement) {
        return std::ranges::any_of(state.game[state.record.difficulty].omits, [&](Name tag) {
            return content::has(placement.tags, tag) || content::has(state.game[placement.kind].traits.tags, tag);
        });
    };
    // They may refer to each other, so all have their ids before any is made, and all are made before any runs.
    std::vector<Ref> refs;
    refs.reserve(placements.size());
    std::size_t count = 0;
    for (const content::Placement& each : placements)
        refs.push_back(omitted(each) ? Ref{} : rules::future_ref(scene, count++));
    for (std::size_t at = 0; at < placements.size(); ++at) {
        if (!refs[at]) continue;
        for (const content::Placement::Preset& preset : placements[at].presets) {
            const Word value = preset.link ? refs[static_cast<std::size_t>(preset.value.bits)] : preset.value;
            state.worker.values.push_back({preset.var, 0, state.game[preset.var].type, value});
        }
        rules::Birth birth{.kind = placements[at].kind,
                           .at = placements[at].at,
                           .heading = placements[at].facing,
                           .presets = state.worker.values_from(0),
                           .fixing = placements[at].fixing};
        // A door stands where it was put, even in a wall. So does everyone on a map that has no tiles to step aside to.
        if (state.game[birth.kind].vital && level.sectors == nullptr) rules::make_room(scene, birth);
        rules::create(scene, birth);
        rules::drain(scene);
    }
    for (const Ref ref : refs) {
        state.worker.send(sim::Order::begin, ref, {});
        rules::drain(scene);
    }
    rules::review_sleep(scene);
    state.rest(level);
}

}  // namespace

World create(const Content& content, const record::World& own, std::span<const LevelId> levels,
             const LoadOptions& options) {
    auto state = std::make_unique<Internals::Held<World>>(content, own, 0, options);
    state->record.issuers = static_cast<std::uint32_t>(state->game.levels.size());
    for (const LevelId level : levels) state->open({.name = level, .issuer = level.index + 1U});
    state->for_each_level([&](sim::Level& level) { populate(*state, level); });
    state->pause();
    return Internals::wrap<World>(std::move(state));
}

}  // namespace world

Result<World> World::create(const Content& content, const WorldOptions& options) {
    using content::Expect;
    const content::Game& game = content::game_of(content);
    const Result<Name> difficulty =
        world::resolve(game, options.difficulty, options.difficulty.empty() ? Expect::anything : Expect::difficulty);
    if (!difficulty) return difficulty.error();
    const Result<Name> only =
        world::resolve(game, options.level, options.level.empty() ? Expect::anything : Expect::level);
    if (!only) return only.error();
    std::vector<LevelId> levels;
    for (const content::Level& level : game.levels) {
        if (!*only || level.name == *only) levels.push_back(game[level.name].level);
    }
    return world::create(content, {options.seed, *difficulty ? game[*difficulty].difficulty : game.settings.difficulty},
                         levels, {options.events, options.invariants});
}

}  // namespace mobwright
