// Reading 10,000 actors for a frame, from C and from C#, beside a tick of sleepy. See docs/performance.md.
#include <algorithm>
#include <array>
#include <functional>

#include "harness/benchmark.hpp"
#include "harness/scratch.hpp"
#include "harness/timing.hpp"
#include "mobwright/load.hpp"
#include "sleepy/sides.hpp"
#include "view/readers.hpp"

namespace mobwright::bench {
namespace {

using namespace view;

constexpr Plan plan{.warm_up_ticks = 256, .blocks = 41, .ticks_per_block = 32};
constexpr std::uint64_t least_actors = 10'000;

/// One part of the frames that followed the warm-up.
Timings timings_of(std::span<const Frame> frames, double Frame::* part) {
    Timings timings;
    for (const Frame& frame : frames.subspan(plan.warm_up_ticks)) {
        timings.tick_us.push_back(frame.*part);
        if (timings.tick_us.size() % plan.ticks_per_block == 0) timings.end_block(plan.ticks_per_block);
    }
    return timings;
}

}  // namespace

std::vector<Figure> measure(std::span<const std::string> arguments) {
    require(arguments.empty(), "view takes no argument but --json");
    const Content content = must(load_game(game_folder));
    const sleepy::Workload work = sleepy::make_workload(plan.ticks());
    std::vector<ActorId> ids(sleepy::actor_count);
    const Scratch scratch;
    const std::filesystem::path save = scratch.folder / "save";
    must(write_file(save, sleepy::make_world(work, content, ids).save()));
    const std::unique_ptr<Reader> csharp = make_csharp_reader(save);
    const std::unique_ptr<Reader> c = make_c_reader(save);
    const std::unique_ptr<sleepy::Side> plain = sleepy::make_mobwright(work, content, ids);

    std::vector<Frame> c_frames;
    std::vector<Frame> csharp_frames;
    const auto play = [&](Reader& reader, std::vector<Frame>& frames) {
        std::vector<ActorId> swaps;
        for (const sleepy::Swap& swap : work.swaps_before(frames.size()))
            swaps.insert(swaps.end(), {ids[swap.sleeps], ids[swap.wakes]});
        frames.push_back(reader.frame(swaps));
    };
    const std::array<std::function<void()>, 3> turns{[&] { plain->tick(); }, [&] { play(*c, c_frames); },
                                                     [&] { play(*csharp, csharp_frames); }};
    const Timings ticks = time_interleaved(plan, turns).front();

    std::uint64_t garbage = 0;
    for (std::size_t at = 0; at < plan.ticks(); ++at) {
        require(c_frames[at].actors >= least_actors, "the region holds too few actors");
        require(c_frames[at].checksum == csharp_frames[at].checksum, "C and C# read different things");
        if (at >= plan.warm_up_ticks) garbage += csharp_frames[at].garbage;
    }
    require(csharp_frames.front().garbage > 0, "the first frame in C# must allocate, so its garbage is not counted");
    const Timings reads = timings_of(c_frames, &Frame::read_us);
    const Timings csharp_reads = timings_of(csharp_frames, &Frame::read_us);
    const Timings viewed_ticks = timings_of(c_frames, &Frame::tick_us);
    return {
        {"actors", static_cast<double>(c_frames.back().actors), "actors read at the last frame, with equal checksums"},
        {"tick_us", median(ticks.block_us), "µs a tick of sleepy, which nobody views"},
        {"viewed_tick_us", median(viewed_ticks.block_us), "µs a tick of the world that C views"},
        {"c_us", median(reads.block_us), "µs a reading, C"},
        {"csharp_us", median(csharp_reads.block_us), "µs a reading, C#"},
        {"c_p99_us", percentile(reads.tick_us, 0.99), "µs at the 99th percentile, C"},
        {"csharp_p99_us", percentile(csharp_reads.tick_us, 0.99), "µs at the 99th percentile, C#"},
        {"view_ratio", paired_ratio(reads, ticks), "ticks of sleepy for a reading from C (under 1)"},
        {"csharp_ratio", paired_ratio(csharp_reads, reads), "times C's cost for one from C# (at most 1.5)"},
        {"csharp_garbage_bytes", static_cast<double>(garbage), "bytes of garbage in C#, over all frames (none)"},
    };
}

}  // namespace mobwright::bench
