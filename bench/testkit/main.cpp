// A long scenario with its controls, a soak of the marsh, and the cost of recording. See docs/performance.md.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <functional>

#include "cli/bots.hpp"
#include "harness/benchmark.hpp"
#include "harness/timing.hpp"
#include "mobwright/mobwright.hpp"
#include "mobwright/testing.hpp"
#include "testkit/soak/soak.hpp"

namespace mobwright::bench {
namespace {

constexpr const char* marsh = MOBWRIGHT_SOURCE_DIR "/games/marsh";
constexpr int scenario_repeats = 5;
constexpr std::uint32_t soak_runs = 200;
constexpr std::size_t bots = 12;

/// Hashes are rare and dear, so a block is long enough to hold several.
constexpr Plan plan{.warm_up_ticks = 1000, .blocks = 41, .ticks_per_block = 2000};

/// It is played among all the actors of the marsh's three levels.
constexpr const char* scenario = R"toml(
title = "A poisoned hero lives to speak"
level = "marsh"
cast  = ["hero"]
story = """
when hero: apply(self, 'poison')
then stacks(hero, 'poison') >= 1
wait 500
when hero: say('Still here.')
then events('said', hero).count == 1
wait 500
check now == 1000
"""

[kind.hero]
stats = { max_health = 100000 }
)toml";

double scenario_seconds() {
    std::vector<double> seconds;
    for (int repeat = 0; repeat < scenario_repeats; ++repeat) {
        const ScenarioResult result = test_scenario(marsh, scenario);
        require(result.passed(), "the scenario failed:\n" + to_string(result));
        require(result.plays == 5, fmt::format("the scenario was played {} times, not 3 and 2 controls", result.plays));
        seconds.push_back(result.seconds);
    }
    return median(seconds);
}

void measure_soak(const Content& content, std::vector<Figure>& figures) {
    const auto start = std::chrono::steady_clock::now();
    const SoakResult result = must(soak(content, {.runs = soak_runs}));
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    require(result.violations.empty(), "the soak found a violation; 'mobwright soak games/marsh --runs 200' shows it");
    for (const auto& [name, count] : result.situations) require(count > 0, "the soak never reached " + name);
    figures.push_back({"soak_seconds", seconds.count(), fmt::format("s for {} soak runs (under 60)", soak_runs)});
    figures.push_back({"soak_actions", static_cast<double>(result.actions), "actions in them"});
    figures.push_back({"soak_ticks", static_cast<double>(result.ticks), "ticks in them"});
}

/// The host makes one call a tick, as it would for a player.
struct Contestant {
    World world;
    ActorId player{};
    std::uint64_t hits = 0;

    Contestant(const Content& content, bool recorded) : world(must(World::create(content, {.seed = 1}))) {
        if (recorded) world.record();
        must(cli::spawn_bots(world, bots));
        player = must(world.spawn(content.info().player));
    }

    void tick() {
        world.move(player, world.tick() * 7 % 360);
        world.step();
        for (const Event& event : world.events()) hits += event.type == EventType::damaged ? 1 : 0;
    }
};

void measure_recording(const Content& content, std::vector<Figure>& figures) {
    Contestant recorded(content, true);
    Contestant plain(content, false);
    const std::array<std::function<void()>, 2> ticks{[&] { recorded.tick(); }, [&] { plain.tick(); }};
    const std::vector<Timings> timings = time_interleaved(plan, ticks);

    const Replay played = must(replay(recorded.world.recording()));
    require(!played.divergence && played.world.hash() == plain.world.hash(), "the replay ended elsewhere");
    require(plain.hits > plan.ticks() / 100, fmt::format("the bots hardly fought: {} hits", plain.hits));
    figures.push_back({"plain_tick_us", mean(timings[1].tick_us), fmt::format("µs for a tick with {} bots", bots)});
    figures.push_back({"recorded_tick_us", mean(timings[0].tick_us), "µs for the same tick, recorded"});
    figures.push_back(
        {"recording_percent", 100 * (paired_ratio(timings[0], timings[1]) - 1), "% is what recording adds (under 10)"});
}

}  // namespace

std::vector<Figure> measure(std::span<const std::string> arguments) {
    require(arguments.empty(), "testkit takes no argument");
    const Content content = must(load_game(marsh));
    std::vector<Figure> figures{
        {"scenario_seconds", scenario_seconds(), "s for a scenario of 1,000 ticks, with its controls (under 1)"}};
    measure_soak(content, figures);
    measure_recording(content, figures);
    return figures;
}

}  // namespace mobwright::bench
