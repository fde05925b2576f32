// A million actors, 10,000 of them awake, beside EnTT. See docs/performance.md.
#include <array>
#include <functional>

#include "harness/benchmark.hpp"
#include "harness/figures.hpp"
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

}  // namespace

std::vector<Figure> measure(std::span<const std::string> arguments) {
    require(arguments.empty(), "sleepy takes no argument but --json");
    const Content content = must(load_game(game_folder));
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

    const Proof proof = expected_proof(work, ids, plan.ticks());
    require_same("Mobwright", ours->proof(), proof);
    require_same("EnTT", peer->proof(), proof);
    std::vector<Figure> figures = tick_figures("Mobwright", timings[0], "EnTT", timings[1]);
    figures.push_back({"speed_ratio", paired_ratio(timings[1], timings[0]), "times EnTT's speed (at least 1.5)"});
    figures.push_back({"bytes_per_actor", our_bytes, "bytes an actor, Mobwright (at most 160)"});
    figures.push_back({"peer_bytes_per_actor", peer_bytes, "bytes an actor, EnTT"});
    figures.push_back(
        {"events_per_tick", static_cast<double>(proof.events) / plan.ticks(), "events a tick, with equal checksums"});
    return figures;
}

}  // namespace mobwright::bench
