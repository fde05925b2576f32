// 10,000 demons chase one player, beside dsda-doom on the same WAD. See docs/performance.md.
#include <fmt/core.h>

#include <algorithm>

#include "arena/dsda.hpp"
#include "arena/files.hpp"
#include "cli/bots.hpp"
#include "harness/benchmark.hpp"
#include "harness/scratch.hpp"
#include "harness/timing.hpp"
#include "import/doom.hpp"
#include "mobwright/mobwright.hpp"

namespace mobwright::bench {
namespace {

constexpr std::size_t demon_count = 10'000;

/// Every block plays the same tics, from the end of the warm-up.
constexpr Plan plan{.warm_up_ticks = 70, .blocks = 5, .ticks_per_block = 350};

/// The bot kills a few.
std::size_t prove_chase(const World& world) {
    const auto chasing = static_cast<std::size_t>(std::ranges::count_if(world.actors("monster"), [&](ActorId id) {
        const ActorInfo demon = must(world.describe(id));
        return demon.awake && demon.target;
    }));
    require(chasing >= demon_count * 98 / 100 && world.census().faults == 0,
            fmt::format("the work differs: at tic {}, {} demons are chasing, after {} faults", world.tick(), chasing,
                        world.census().faults));
    return chasing;
}

}  // namespace

std::vector<Figure> measure(std::span<const std::string> arguments) {
    require(arguments.empty(), "arena takes no argument but --json");
    const Scratch scratch;
    const std::filesystem::path wad = scratch.folder / "arena.wad";
    must(write_file(wad, arena::make_wad(demon_count)));
    const arena::Dsda dsda{wad};
    must(import::doom::import_game({.wads = {wad}}, scratch.folder / "game", {}));
    World warm = must(World::create(must(load_game(scratch.folder / "game")), {.seed = 1, .difficulty = "uv"}));
    must(cli::spawn_bots(warm, 1));
    warm.step(plan.warm_up_ticks);
    std::size_t chasing = prove_chase(warm);

    Timings ours;
    Timings peer;
    std::uint64_t steps = 0;
    for (std::size_t block = 0; block < plan.blocks; ++block) {
        World world = warm.clone();
        const auto tick = [&] {
            world.step();
            for (const Event& event : world.events()) steps += event.type == EventType::state_entered ? 1 : 0;
        };
        time_block(tick, plan.ticks_per_block, ours);
        chasing = std::min(chasing, prove_chase(world));
        const double whole_us = dsda.microseconds_for(plan.warm_up_ticks + plan.ticks_per_block);
        peer.add_alone((whole_us - dsda.microseconds_for(plan.warm_up_ticks)) / plan.ticks_per_block);
    }
    const double steps_per_tick = static_cast<double>(steps) / plan.timed_ticks();
    require(steps_per_tick >= 0.45 * demon_count, "the work differs: a demon that runs takes a step every two tics");

    return {
        {"chasing", static_cast<double>(chasing), "demons chasing, at the fewest"},
        {"steps_per_tick", steps_per_tick, "steps of states a tic"},
        {"us_per_tick", median(ours.block_us), "µs a tic, Mobwright"},
        {"peer_us_per_tick", median(peer.block_us), "µs a tic, dsda-doom"},
        {"p99_us", percentile(ours.tick_us, 0.99), "µs at the 99th percentile, Mobwright"},
        {"ns_per_monster", 1'000 * median(ours.block_us) / demon_count, "ns a monster and tic, Mobwright"},
        {"peer_ns_per_monster", 1'000 * median(peer.block_us) / demon_count, "ns a monster and tic, dsda-doom"},
        {"speed_ratio", paired_ratio(peer, ours), "times dsda-doom's speed (at least 1.2)"},
    };
}

}  // namespace mobwright::bench
