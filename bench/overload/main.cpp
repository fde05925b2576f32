// The slowest tick when 100,000 actors wake at once, and when they die at once. See docs/performance.md.
#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "harness/benchmark.hpp"
#include "harness/timing.hpp"
#include "mobwright/mobwright.hpp"

namespace mobwright::bench {
namespace {

constexpr std::size_t rat_count = 100'000;
constexpr std::size_t rats_in_a_row = 400;
constexpr std::size_t rounds = 9;

/// A world goes through four phases of this many ticks: asleep, waking, awake and dying.
constexpr std::size_t phase_ticks = 16;

World make_field(const Content& content) {
    World world = must(World::create(content, {.seed = 1}));
    for (std::size_t index = 0; index < rat_count; ++index) {
        const Point at{.x = index % rats_in_a_row * 3, .y = index / rats_in_a_row * 3};
        must(world.apply(must(world.spawn("rat", {.at = at})), "plague", {.lasts = 3 * phase_ticks + 1}));
        world.events();
    }
    world.step(phase_ticks);
    require(world.census().awake == 0, "the rats did not fall asleep");
    return world;
}

struct Phase {
    Timings timings{};
    std::size_t most_at_once = 0;  ///< Events of the type that was counted, in one tick.

    [[nodiscard]] double slowest_us() const { return std::ranges::max(timings.tick_us); }
};

/// What the host does at the start is timed as a part of the first tick.
Phase play_phase(World& world, EventType counted, std::function<void()> start = {}) {
    Phase phase;
    const auto tick = [&] {
        if (start) start();
        start = nullptr;
        world.step();
        const auto count = static_cast<std::size_t>(std::ranges::count(world.events(), counted, &Event::type));
        phase.most_at_once = std::max(phase.most_at_once, count);
    };
    time_block(tick, phase_ticks, phase.timings);
    return phase;
}

void add_figures(std::vector<Figure>& figures, std::string_view verb, const Timings& slowest, const Timings& ordinary) {
    const auto add = [&](std::string_view key, double value, std::string_view meaning) {
        figures.push_back({fmt::format("{}_{}", verb, key), value, fmt::format("{}, when they {}", meaning, verb)});
    };
    add("ms", median(slowest.tick_us) / 1'000, "ms for the slowest tick");
    add("p99_ms", percentile(slowest.tick_us, 0.99) / 1'000, "ms for it at the 99th percentile");
    add("cost_ratio", paired_ratio(slowest, ordinary), "ordinary ticks for it");
}

}  // namespace

std::vector<Figure> measure(std::span<const std::string> arguments) {
    require(arguments.empty(), "overload takes no argument but --json");
    const Content content = must(load_game(MOBWRIGHT_SOURCE_DIR "/bench/overload/game"));
    Timings waking;
    Timings ordinary;
    Timings dying;
    for (std::size_t round = 0; round < rounds; ++round) {
        World world = make_field(content);
        const Phase woke = play_phase(world, EventType::woke, [&] { must(world.spawn("hero")); });
        const Phase lived = play_phase(world, EventType::state_entered);
        require(woke.most_at_once == rat_count && world.census().awake > rat_count, "the rats did not wake at once");
        require(lived.most_at_once > rat_count / 10, "the rats did not roam");
        const Phase died = play_phase(world, EventType::died);
        require(died.most_at_once == rat_count && world.census().faults == 0, "the rats did not die at once");
        require(world.actors("dead rat").size() == rat_count, "the rats did not each leave a corpse");
        waking.add_alone(woke.slowest_us());
        ordinary.add_alone(lived.timings.block_us.front());
        dying.add_alone(died.slowest_us());
    }
    std::vector<Figure> figures{{"peer_ms", median(ordinary.block_us) / 1'000, "ms for an ordinary tick, all awake"}};
    add_figures(figures, "wake", waking, ordinary);
    add_figures(figures, "die", dying, ordinary);
    return figures;
}

}  // namespace mobwright::bench
