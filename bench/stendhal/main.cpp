// Stendhal's whole world with 0, 50 and 410 bots. See docs/performance.md.
#include <fmt/core.h>

#include <array>
#include <functional>

#include "cli/bots.hpp"
#include "harness/benchmark.hpp"
#include "harness/stendhal_data.hpp"
#include "harness/timing.hpp"
#include "mobwright/mobwright.hpp"

namespace mobwright::bench {
namespace {

constexpr Plan plan{.warm_up_ticks = 256, .blocks = 5, .ticks_per_block = 256};

/// The last puts one in each zone that has creatures.
constexpr std::array<std::size_t, 3> bot_counts{0, 50, 410};

/// A turn of Stendhal's own server with that many players. It is not packaged, so these were recorded elsewhere.
constexpr std::array<double, 3> recorded_turn_us{2'050, 8'200, 49'000};

struct Contestant {
    std::size_t bots = 0;
    World world;
    std::uint64_t hits = 0;

    void tick() {
        world.step();
        for (const Event& event : world.events()) hits += event.type == EventType::damaged ? 1 : 0;
    }
};

/// Bots must have woken their zones and fought there, and without them the world must have slept.
void prove_work(const Contestant& one) {
    const Census census = one.world.census();
    const std::string facts = fmt::format("with {} bots, {} of {} actors are awake, after {} hits and {} faults",
                                          one.bots, census.awake, census.actors, one.hits, census.faults);
    const bool slept = census.awake < census.actors / 50;
    const bool fought = census.awake > 2 * one.bots && one.hits > one.bots;
    require(census.faults == 0 && (one.bots == 0 ? slept : fought), facts);
}

void add_figures(std::vector<Figure>& figures, const Contestant& one, const Timings& timings, double recorded_us) {
    const auto add = [&](std::string_view key, double value, std::string_view meaning) {
        figures.push_back(
            {fmt::format("{}_{}_bots", key, one.bots), value, fmt::format("{} with {} bots", meaning, one.bots)});
    };
    add("awake", static_cast<double>(one.world.census().awake), "actors awake");
    add("median_us", median(timings.tick_us), "µs for the median tick");
    add("mean_us", mean(timings.tick_us), "µs for the mean tick");
    add("p99_us", percentile(timings.tick_us, 0.99), "µs at the 99th percentile");
    add("recorded_peer_us", recorded_us, "µs a turn of Stendhal's own server (recorded on another machine)");
    add("recorded_speed_ratio", recorded_us / median(timings.tick_us), "times that recorded speed");
}

}  // namespace

std::vector<Figure> measure(std::span<const std::string> arguments) {
    const Content content = import_stendhal(arguments);
    std::vector<Contestant> contestants;
    contestants.reserve(bot_counts.size());
    std::vector<std::function<void()>> ticks;
    for (const std::size_t bots : bot_counts) {
        contestants.push_back({.bots = bots, .world = must(World::create(content, {.seed = 1}))});
        must(cli::spawn_bots(contestants.back().world, bots));
        ticks.emplace_back([&one = contestants.back()] { one.tick(); });
    }
    const std::vector<Timings> timings = time_interleaved(plan, ticks);

    std::vector<Figure> figures{
        {"actors", static_cast<double>(contestants.front().world.census().actors), "actors without bots"}};
    for (std::size_t at = 0; at < contestants.size(); ++at) {
        prove_work(contestants[at]);
        add_figures(figures, contestants[at], timings[at], recorded_turn_us.at(at));
    }
    figures.push_back({"idle_percent", 100 * paired_ratio(timings.front(), timings.back()),
                       "% of the full tick is what an idle one costs (under 2)"});
    return figures;
}

}  // namespace mobwright::bench
