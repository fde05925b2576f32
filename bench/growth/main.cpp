// Checking, packing, saving and loading at ten times Stendhal's content and actors. See docs/performance.md.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <filesystem>
#include <functional>
#include <string_view>

#include "growth/copies.hpp"
#include "harness/benchmark.hpp"
#include "harness/memory.hpp"
#include "harness/scratch.hpp"
#include "harness/stendhal_data.hpp"
#include "harness/timing.hpp"
#include "import/stendhal.hpp"
#include "mobwright/mobwright.hpp"

namespace mobwright::bench {
namespace {

namespace fs = std::filesystem;

constexpr int times = 10;
constexpr int rounds = 5;
constexpr double mebibyte = 1024 * 1024;

struct Files {
    explicit Files(const fs::path& folder) : game(folder / "game"), pack(folder / "pack"), save(folder / "save") {}

    fs::path game;
    fs::path pack;
    fs::path save;
};

/// A task gets what it needs, and then hands the work that is to be measured to a meter.
using Meter = std::function<void(const std::function<void()>& work)>;

void checking(const Files& files, const Meter& meter) {
    meter([&] { must(load_game(files.game)); });
}

void packing(const Files& files, const Meter& meter) {
    const Content content = must(load_game(files.game));
    std::vector<std::byte> pack;
    meter([&] { pack = content.pack(); });
    require(pack.size() == fs::file_size(files.pack), "the pack differs from the first one");
}

void unpacking(const Files& files, const Meter& meter) {
    meter([&] { must(load_game(files.pack)); });
}

void saving(const Files& files, const Meter& meter) {
    const World world = must(World::create(must(load_game(files.pack)), {.seed = 1, .events = {}}));
    std::vector<std::byte> save;
    meter([&] { save = world.save(); });
    require(save.size() == fs::file_size(files.save), "the save differs from the first one");
}

void loading(const Files& files, const Meter& meter) {
    const Content content = must(load_game(files.pack));
    const std::vector<std::byte> save = must(read_file(files.save));
    meter([&] { must(World::load(content, save)); });
}

struct Task {
    std::string_view name;
    void (*run)(const Files&, const Meter&);
};

constexpr std::array tasks{Task{"check", checking}, Task{"pack", packing}, Task{"unpack", unpacking},
                           Task{"save", saving}, Task{"load", loading}};

double cpu_ms(const Task& task, const Files& files) {
    return in_own_process([&] {
        std::clock_t spent = 0;
        task.run(files, [&](const auto& work) {
            const std::clock_t start = std::clock();
            work();
            spent = std::clock() - start;
        });
        return 1000.0 * static_cast<double>(spent) / CLOCKS_PER_SEC;
    });
}

/// The most that is in memory during the work, with what it works on, above what the process began with.
double peak_mib(const Task& task, const Files& files) {
    return in_own_process([&] {
        const std::size_t before = resident_bytes();
        std::size_t peak = 0;
        task.run(files, [&](const auto& work) { peak = peak_resident_bytes(work); });
        return static_cast<double>(peak - before) / mebibyte;
    });
}

/// Writes the pack and the save, proves that they open whole, and gives the number of actors.
double prepare(const Files& files) {
    return in_own_process([&] {
        must(write_file(files.pack, must(load_game(files.game)).pack()));
        const Content content = must(load_game(files.pack));
        const World world = must(World::create(content, {.seed = 1}));
        must(write_file(files.save, world.save()));
        require(must(World::load(content, must(read_file(files.save)))).hash() == world.hash(), "the load differs");
        require(world.census().faults == 0, "a script has faulted");
        return static_cast<double>(world.census().actors);
    });
}

void add_figures(std::vector<Figure>& figures, const Task& task, const Files& small, const Files& large) {
    std::vector<double> small_ms;
    std::vector<double> large_ms;
    for (int round = 0; round < rounds; ++round) {
        small_ms.push_back(cpu_ms(task, small));
        large_ms.push_back(cpu_ms(task, large));
    }
    const auto add = [&](std::string_view what, std::string_view unit, double once, double tenfold) {
        const std::string_view name = task.name;
        figures.push_back({fmt::format("{}_{}", name, unit), once, fmt::format("{} to {} Stendhal", unit, name)});
        figures.push_back({fmt::format("{}_{}_tenfold", name, unit), tenfold, fmt::format("{} at ten times", unit)});
        figures.push_back(
            {fmt::format("{}_{}_ratio", name, what), tenfold / once, fmt::format("times the {} (at most 12)", what)});
    };
    add("time", "ms", median(small_ms), median(large_ms));
    add("memory", "mib", peak_mib(task, small), peak_mib(task, large));
}

}  // namespace

std::vector<Figure> measure(std::span<const std::string> arguments) {
    const fs::path data = stendhal_data(arguments);
    const Scratch scratch;
    const Files small{scratch.folder / "small"};
    const Files large{scratch.folder / "large"};
    for (const Files& files : {small, large}) fs::create_directories(files.game.parent_path());
    // This process stays small, so that those it starts inherit no freed memory.
    in_own_process([&] {
        must(import::stendhal(data, small.game, {}));
        fs::copy(small.game, large.game, fs::copy_options::recursive);
        multiply(large.game, times);
        return 0.0;
    });

    const double actors = prepare(small);
    const double actors_ratio = prepare(large) / actors;
    const double pack_ratio =
        static_cast<double>(fs::file_size(large.pack)) / static_cast<double>(fs::file_size(small.pack));
    require(std::min(actors_ratio, pack_ratio) > 0.98 * times,
            fmt::format("the copies have only {} times the actors and {} times the content", actors_ratio, pack_ratio));

    std::vector<Figure> figures{{"actors", actors, "actors in Stendhal"},
                                {"actors_ratio", actors_ratio, "times as many in the large game"},
                                {"content_ratio", pack_ratio, "times the bytes in its pack"}};
    for (const Task& task : tasks) add_figures(figures, task, small, large);
    return figures;
}

}  // namespace mobwright::bench
