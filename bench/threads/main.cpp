// Stendhal's world with 410 bots on two threads, beside one. See docs/performance.md.
#include <array>
#include <functional>

#include "cli/bots.hpp"
#include "harness/benchmark.hpp"
#include "harness/figures.hpp"
#include "harness/stendhal_data.hpp"
#include "server/threads.hpp"

namespace mobwright::bench {

std::vector<Figure> measure(std::span<const std::string> arguments) {
    constexpr Plan plan{.warm_up_ticks = 256, .blocks = 9, .ticks_per_block = 128};
    constexpr std::size_t bots = 410;
    World two = must(World::create(import_stendhal(arguments), {.seed = 1}));
    must(cli::spawn_bots(two, bots));
    two.events();
    World one = two.clone();
    two.lend(server::start_threads(2));

    std::array<std::size_t, 2> events{};
    const auto tick = [](World& world, std::size_t& count) {
        world.step();
        count += world.events().size();
    };
    const std::array<std::function<void()>, 2> ticks{[&] { tick(two, events[0]); }, [&] { tick(one, events[1]); }};
    const std::vector<Timings> timings = time_interleaved(plan, ticks);
    require(two.hash() == one.hash() && events[0] == events[1], "the two worlds differ");
    require(two.census().awake > 2 * bots && two.census().deaths > bots, "the bots woke and fought too little");

    std::vector<Figure> figures = tick_figures("two threads", timings[0], "one", timings[1]);
    figures.push_back({"speed_ratio", paired_ratio(timings[1], timings[0]), "times one thread's speed (at least 1.4)"});
    return figures;
}

}  // namespace mobwright::bench
