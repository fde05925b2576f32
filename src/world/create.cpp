// A new world, or a copy of one.
#include <utility>

#include "world/populate.hpp"
#include "world/values.hpp"

namespace mobwright {
namespace world {

World create(const Content& content, const record::World& own, std::span<const LevelId> levels,
             const LoadOptions& options) {
    auto state = std::make_unique<Internals::Held<World>>(content, own, 0, options);
    state->record.issuers = static_cast<std::uint32_t>(state->game.levels.size());
    state->record.partial = own.partial || levels.size() < state->game.levels.size();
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
    const record::World own{.seed = options.seed,
                            .difficulty = *difficulty ? game[*difficulty].difficulty : game.settings.difficulty,
                            .partial = bool(*only),
                            .hosted = options.host_space};
    return world::create(content, own, levels, {options.events, options.invariants});
}

World World::clone() const {
    const Held& from = *held_;
    auto state = std::make_unique<Held>(from.content, from.record, from.now,
                                        LoadOptions{from.wanted, from.invariants != nullptr}, &from.tuning);
    record::Actor actor;
    from.for_each_level([&](const sim::Level& level) {
        sim::Level& copy = state->open(level.record);
        copy.placed = level.placed;
        for (sim::Slot slot = 0; slot < level.actors.end(); ++slot) {
            if (!level.actors.hot(slot).core.ref) continue;
            level.actors.copy_out(slot, actor);
            state->admit(copy, actor);
        }
    });
    state->finish_admitting();
    return World(std::move(state));
}

}  // namespace mobwright
