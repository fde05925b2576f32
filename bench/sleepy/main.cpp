// A million actors, 10,000 of them awake, beside EnTT. See docs/performance.md.
#include <fmt/core.h>

#include <array>
#include <functional>

#include "harness/benchmark.hpp"
#include "harness/memory.hpp"
#include "harness/timing.hpp"
#include "mobwright/load.hpp"
#include "sleepy/sides.hpp"

namespace mobwright::bench {
namespace {

using namespace sleepy;

constexpr Plan plan{.warm_up_ticks = 256, .blocks = 5, .ticks_per_block = 256};

/// Taken after a whole run, so that whatever grows while ticking counts too.
double bytes_per_actor(const std::function<std::unique_ptr<Side>()>& make) {
    return in_own_process([&] {
        const std::size_t before = resident_bytes();
        const std::unique_ptr<Side> side = make();
        for (std::size_t tick = 0; tick < plan.ticks(); ++tick) side->tick();
        return static_cast<double>(resident_bytes() - before) / actor_count;
    });
}

std::string in_words(const Proof& proof) {
    return fmt::format("checksum {:016x}, {} awake, {} events for actors that sum to {:x}", proof.checksum, proof.awake,
                       proof.events, proof.event_actors);
}

}  // namespace

std::vector<Figure> measure(std::span<const std::string> arguments) {
    require(arguments.empty(), "sleepy takes no argument but --json");
    const Content content = must(load_game(MOBWRIGHT_SOURCE_DIR "/bench/sleepy/game"));
    const Workload work = make_workload(plan.ticks());
    // Until Mobwright gives the real ones, any distinct ids will do for the peer's memory.
    std::vector<ActorId> ids(actor_count);
    for (std::size_t index = 0; index < actor_count; ++index) ids[index].value = index + 1;
    const auto make_ours = [&] { return make_mobwright(work, content, ids); };
    const auto make_peer = [&] { return make_entt_peer(work, ids); };

    const double our_bytes = bytes_per_actor(make_ours);
    const double peer_bytes = bytes_per_actor(make_peer);
    const std::unique_ptr<Side> ours = make_ours();
    const std::unique_ptr<Side> peer = make_peer();
    const std::array<std::function<void()>, 2> ticks{[&] { ours->tick(); }, [&] { peer->tick(); }};
    const std::vector<Timings> timings = time_interleaved(plan, ticks);

    const Proof proof = ours->proof();
    const Proof peer_proof = peer->proof();
    require(proof == peer_proof && proof.awake == awake_count,
            fmt::format("the work differs.\nMobwright: {}\nEnTT:      {}", in_words(proof), in_words(peer_proof)));
    const Timings& our_times = timings[0];
    const Timings& peer_times = timings[1];
    return {
        {"events_per_tick", static_cast<double>(proof.events) / plan.ticks(), "events a tick, with equal checksums"},
        {"us_per_tick", median(our_times.block_us), "µs a tick, Mobwright"},
        {"peer_us_per_tick", median(peer_times.block_us), "µs a tick, EnTT"},
        {"p99_us", percentile(our_times.tick_us, 0.99), "µs at the 99th percentile, Mobwright"},
        {"peer_p99_us", percentile(peer_times.tick_us, 0.99), "µs at the 99th percentile, EnTT"},
        {"speed_ratio", paired_ratio(peer_times, our_times), "times EnTT's speed (the floor is 1)"},
        {"bytes_per_actor", our_bytes, "bytes an actor, Mobwright (at most 160)"},
        {"peer_bytes_per_actor", peer_bytes, "bytes an actor, EnTT"},
    };
}

}  // namespace mobwright::bench
