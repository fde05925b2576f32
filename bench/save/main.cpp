// Sleepy's world to memory and back, beside EnTT's raw snapshot. See docs/performance.md.
#include <fmt/core.h>

#include <array>
#include <utility>

#include "harness/benchmark.hpp"
#include "harness/timing.hpp"
#include "mobwright/load.hpp"
#include "sleepy/sides.hpp"

namespace mobwright::bench {
namespace {

using namespace sleepy;

constexpr std::size_t warm_up_ticks = 256;
constexpr std::size_t rounds = 9;
constexpr std::size_t ticks_after_a_load = 32;
constexpr std::size_t all_ticks = warm_up_ticks + rounds * ticks_after_a_load;

struct Contestant {
    std::string_view name;
    std::string_view key_prefix;
    std::unique_ptr<Side> side;
    Timings saves{};
    Timings loads{};
    Timings round_trips{};
    std::size_t size = 0;

    void play(std::size_t ticks) const {
        for (std::size_t tick = 0; tick < ticks; ++tick) side->tick();
    }

    /// The loaded world takes the old one's place. Freeing that is not timed.
    void round_trip() {
        std::vector<std::byte> bytes;
        std::unique_ptr<Side> loaded;
        saves.add_alone(microseconds_of([&] { bytes = side->save(); }));
        loads.add_alone(microseconds_of([&] { loaded = side->load(bytes); }));
        round_trips.add_alone(saves.tick_us.back() + loads.tick_us.back());
        size = bytes.size();
        side = std::move(loaded);
    }

    void add_figures(std::vector<Figure>& figures) const {
        const auto add = [&](std::string_view key, double value, std::string_view meaning) {
            figures.push_back({fmt::format("{}{}", key_prefix, key), value, fmt::format("{}, {}", meaning, name)});
        };
        add("save_ms", median(saves.tick_us) / 1'000, "ms to save");
        add("load_ms", median(loads.tick_us) / 1'000, "ms to load");
        add("round_trip_ms", median(round_trips.tick_us) / 1'000, "ms for both");
        add("p99_ms", percentile(round_trips.tick_us, 0.99) / 1'000, "ms for both at the 99th percentile");
        add("bytes_per_actor", static_cast<double>(size) / actor_count, "bytes an actor");
    }
};

}  // namespace

std::vector<Figure> measure(std::span<const std::string> arguments) {
    require(arguments.empty(), "save takes no argument but --json");
    const Content content = must(load_game(game_folder));
    const Workload work = make_workload(all_ticks);
    std::vector<ActorId> ids(actor_count);
    std::array<Contestant, 2> contestants{
        {{"Mobwright", "", make_mobwright(work, content, ids)}, {"EnTT", "peer_", make_entt_peer(work, ids)}}};
    for (const Contestant& one : contestants) one.play(warm_up_ticks);
    for (std::size_t round = 0; round < rounds; ++round) {
        for (Contestant& one : contestants) {
            one.round_trip();
            one.play(ticks_after_a_load);
        }
    }

    const Proof never_saved = expected_proof(work, ids, all_ticks);
    std::vector<Figure> figures;
    for (const Contestant& one : contestants) {
        require_same(one.name, one.side->proof(), never_saved);
        one.add_figures(figures);
    }
    const auto& [ours, peer] = contestants;
    figures.push_back(
        {"cost_ratio", paired_ratio(ours.round_trips, peer.round_trips), "times EnTT's time (at most 3)"});
    figures.push_back({"size_ratio", static_cast<double>(ours.size) / static_cast<double>(peer.size),
                       "times EnTT's size (at most 1)"});
    return figures;
}

}  // namespace mobwright::bench
