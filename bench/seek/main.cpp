// Seeks in ten minutes of the marsh, as the page's timeline does. See docs/performance.md.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "cli/bots.hpp"
#include "harness/benchmark.hpp"
#include "harness/memory.hpp"
#include "harness/timing.hpp"
#include "mobwright/load.hpp"
#include "play/stopwatch.hpp"
#include "play/timeline.hpp"

namespace mobwright::bench {
namespace {

constexpr double seconds_of_play = 600;
constexpr std::size_t bots = 6;
constexpr std::size_t seeks = 500;
/// Long enough for the timeline to have filled its memory, and forgotten its start.
constexpr double hours_of_play = 12;
constexpr double megabyte = 1 << 20;

/// Bots fight in every level, and a player holds a key down all the time, so that every tick has a call.
struct Play {
    ActorId hero;
    play::Timeline timeline;

    static Play begin(const Content& content) {
        World world = must(World::create(content, {.seed = 1}));
        must(cli::spawn_bots(world, bots));
        const ActorId hero = must(world.spawn(content.info().player));
        return {hero, play::Timeline(std::move(world))};
    }

    void call() {
        const Tick now = timeline.world().tick();
        static_cast<void>(timeline.perform({.act = world::Act::move, .actor = hero, .amount = now / 20 * 77 % 360}));
    }

    void step() {
        timeline.step();
        timeline.events();
    }
};

Tick ticks_in(const Content& content, double seconds) { return std::llround(seconds / content.info().tick_seconds); }

std::vector<Figure> measure_seeks(const Content& content) {
    Play play = Play::begin(content);
    play::Timeline& timeline = play.timeline;
    std::vector<std::uint64_t> hashes;
    for (; std::ssize(hashes) < ticks_in(content, seconds_of_play); play.step()) {
        play.call();
        hashes.push_back(timeline.world().hash());
    }
    const Census census = timeline.world().census();
    require(census.deaths > 50 && census.faults == 0 && timeline.first() == 0,
            fmt::format("the play had {} deaths and {} faults", census.deaths, census.faults));

    std::vector<double> milliseconds;
    for (std::uint32_t seek = 0; seek < seeks; ++seek) {
        const std::uint64_t tick = base::below(base::random_bits(1, 1, seek), hashes.size());
        const play::Stopwatch watch;
        must(timeline.seek(static_cast<Tick>(tick)));
        milliseconds.push_back(1000 * watch.seconds());
        require(timeline.world().hash() == hashes[tick], fmt::format("a seek to tick {} gave another world", tick));
    }
    return {{"ticks", static_cast<double>(hashes.size()), "ticks in ten minutes"},
            {"deaths", static_cast<double>(census.deaths), "deaths in them"},
            {"exact_seeks", seeks, "seeks to random ticks, each with the hash that the tick first had"},
            {"median_ms", median(milliseconds), "ms for the median seek"},
            {"slowest_ms", std::ranges::max(milliseconds), "ms for the slowest (under 200)"},
            {"timeline_mb", static_cast<double>(timeline.bytes()) / megabyte, "MB of saves and calls"}};
}

void add_long_play(std::vector<Figure>& figures, const Content& content) {
    const std::size_t before = resident_bytes();
    double hours_kept = 0;
    const std::size_t peak = peak_resident_bytes([&] {
        Play play = Play::begin(content);
        for (; play.timeline.last() < ticks_in(content, 3600 * hours_of_play); play.step()) play.call();
        require(play.timeline.first() > 0, "the timeline never filled its memory");
        hours_kept =
            static_cast<double>(play.timeline.last() - play.timeline.first()) * content.info().tick_seconds / 3600;
    });
    figures.push_back({"long_play_mb", static_cast<double>(peak - std::min(peak, before)) / megabyte,
                       "MB more are resident at most, in twelve hours of play"});
    figures.push_back({"hours_kept", hours_kept, "hours of those can still be sought"});
}

}  // namespace

std::vector<Figure> measure(std::span<const std::string> /*arguments*/) {
    const Content content = must(load_game(MOBWRIGHT_SOURCE_DIR "/games/marsh"));
    std::vector<Figure> long_play;
    add_long_play(long_play, content);
    std::vector<Figure> figures = measure_seeks(content);
    figures.insert(figures.end(), long_play.begin(), long_play.end());
    return figures;
}

}  // namespace mobwright::bench
