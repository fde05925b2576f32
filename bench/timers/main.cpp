// A million timers that set themselves again, beside std::priority_queue. See docs/performance.md.
#include <array>
#include <functional>
#include <queue>

#include "base/random.hpp"
#include "harness/benchmark.hpp"
#include "harness/figures.hpp"
#include "mobwright/mobwright.hpp"

namespace mobwright::bench {
namespace {

constexpr std::uint32_t timer_count = 1'000'000;
constexpr std::uint64_t longest_delay = 10'000;
constexpr std::uint64_t seed = 1;

/// All the timers start together, and take two of the longest delays to settle at 200 firings a tick.
constexpr Plan plan{.warm_up_ticks = 2 * longest_delay, .blocks = 9, .ticks_per_block = 1'024};

/// A timer is one word, so a firing touches nothing but the heap: its tick, above its number, above its count of draws.
class Heap {
public:
    /// A timer's delays depend on its actor's id. Those of a fresh level are consecutive.
    explicit Heap(ActorId first) : first_id_(first.value) {
        for (std::uint64_t number = 0; number < timer_count; ++number) set(number, 0);
    }

    void tick() {
        ++now_;
        while (pending_.top() >> 2 * field_bits <= now_) {
            const std::uint64_t timer = pending_.top();
            pending_.pop();
            set(timer >> field_bits & field_mask, timer & field_mask);
            timed_firings_ += now_ > plan.warm_up_ticks ? 1 : 0;
        }
    }

    [[nodiscard]] std::uint64_t timed_firings() const { return timed_firings_; }

    /// By the timers' numbers. It empties the heap.
    std::vector<Tick> take_ticks_left() {
        std::vector<Tick> ticks(timer_count);
        for (; !pending_.empty(); pending_.pop()) {
            const std::uint64_t timer = pending_.top();
            ticks[timer >> field_bits & field_mask] = static_cast<Tick>((timer >> 2 * field_bits) - now_);
        }
        return ticks;
    }

private:
    static constexpr unsigned field_bits = 20;
    static constexpr std::uint64_t field_mask = (1U << field_bits) - 1;

    void set(std::uint64_t number, std::uint64_t draws) {
        const std::uint64_t bits = base::random_bits(seed, first_id_ + number, static_cast<std::uint32_t>(draws));
        const std::uint64_t due = now_ + 1 + base::below(bits, longest_delay);
        pending_.push((due << field_bits | number) << field_bits | (draws + 1));
    }

    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> pending_;
    std::uint64_t first_id_;
    std::uint64_t now_ = 0;
    std::uint64_t timed_firings_ = 0;
};

std::vector<Tick> ticks_left(const World& world) {
    std::vector<Tick> ticks;
    for (const ActorId id : world.actors()) {
        for (const TimerInfo& timer : must(world.describe(id)).timers) ticks.push_back(timer.ticks_left);
    }
    return ticks;
}

}  // namespace

std::vector<Figure> measure(std::span<const std::string> arguments) {
    require(arguments.empty(), "timers takes no argument but --json");
    const Content content = must(load_game(MOBWRIGHT_SOURCE_DIR "/bench/timers/game"));
    World world = must(World::create(content, {.seed = seed}));
    for (std::uint32_t number = 0; number < timer_count; ++number) {
        must(world.spawn("clock"));
        world.events();
    }
    Heap heap{world.actors().front()};
    const auto our_tick = [&] {
        world.step();
        world.events();
    };
    const std::array<std::function<void()>, 2> ticks{our_tick, [&] { heap.tick(); }};
    const std::vector<Timings> timings = time_interleaved(plan, ticks);
    // A deadline is the sum of all its timer's delays, so one firing that was missed or late would show.
    require(ticks_left(world) == heap.take_ticks_left(), "the work differs: the two have other deadlines");

    const double firings = static_cast<double>(heap.timed_firings()) / plan.timed_ticks();
    std::vector<Figure> figures = tick_figures("Mobwright", timings[0], "the heap", timings[1]);
    figures.push_back({"firings_per_tick", firings, "firings a tick, with equal deadlines"});
    figures.push_back({"ns_per_firing", 1'000 * median(timings[0].block_us) / firings, "ns a firing, Mobwright"});
    figures.push_back({"peer_ns_per_firing", 1'000 * median(timings[1].block_us) / firings, "ns a firing, the heap"});
    figures.push_back({"speed_ratio", paired_ratio(timings[1], timings[0]), "times the heap's speed (at least 4)"});
    return figures;
}

}  // namespace mobwright::bench
