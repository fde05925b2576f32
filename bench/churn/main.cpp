// 100 million actors come and go, beside a world's first million. See docs/performance.md.
#include <algorithm>
#include <array>
#include <functional>

#include "harness/benchmark.hpp"
#include "harness/figures.hpp"
#include "harness/memory.hpp"
#include "mobwright/mobwright.hpp"
#include "sleepy/workload.hpp"

namespace mobwright::bench {
namespace {

constexpr std::size_t alive_count = 100'000;
constexpr std::size_t replaced_per_tick = 1'000;
constexpr std::size_t millions = 100;
constexpr Plan one_million{.warm_up_ticks = 0, .blocks = 25, .ticks_per_block = 40};
static_assert(one_million.ticks() * replaced_per_tick == 1'000'000);

/// Sleepy's actors, with its mix of effects. Those that go are chosen at random, so some stay long.
class Crowd {
public:
    explicit Crowd(const Content& content)
        : world_(must(World::create(content, {.seed = sleepy::seed}))),
          sleeper_(content.name("sleeper")),
          poison_(content.name("poison")),
          regeneration_(content.name("regeneration")) {
        for (ActorId& id : alive_) {
            id = spawn();
            world_.events();
        }
    }

    void tick() {
        for (std::size_t count = 0; count < replaced_per_tick; ++count) {
            ActorId& id = alive_[dice_.below(alive_count)];
            must(world_.remove(id));
            id = spawn();
        }
        world_.step();
        for (const Event& event : world_.events()) {
            spawned_ += event.type == EventType::spawned ? 1 : 0;
            removed_ += event.type == EventType::removed ? 1 : 0;
            poisonings_ += event.type == EventType::damaged ? 1 : 0;
        }
    }

    void play_millions(std::size_t count) {
        for (std::size_t done = 0; done < count * one_million.ticks(); ++done) tick();
    }

    void prove_millions(std::size_t count) {
        require(spawned_ == count * 1'000'000 && removed_ == spawned_, "spawns or removals were not reported");
        require(poisonings_ > count * 100'000 && world_.census().faults == 0, "the actors' poisons did not run");
        std::ranges::sort(alive_);
        require(world_.actors() == alive_, "the world does not hold the actors that the host has kept");
    }

private:
    ActorId spawn() {
        const ActorId id =
            must(world_.spawn(sleeper_, {.at = Point{.x = dice_.coordinate(), .y = dice_.coordinate()}}));
        must(world_.apply(id, dice_.below(sleepy::actor_count) < sleepy::poisoned_count ? poison_ : regeneration_));
        return id;
    }

    World world_;
    Name sleeper_;
    Name poison_;
    Name regeneration_;
    sleepy::Dice dice_;
    std::vector<ActorId> alive_ = std::vector<ActorId>(alive_count);
    std::uint64_t spawned_ = 0;
    std::uint64_t removed_ = 0;
    std::uint64_t poisonings_ = 0;
};

}  // namespace

std::vector<Figure> measure(std::span<const std::string> arguments) {
    require(arguments.empty(), "churn takes no argument but --json");
    const Content content = must(load_game(sleepy::game_folder));
    const std::size_t before = resident_bytes();
    const auto bytes_per_actor = [&] { return static_cast<double>(resident_bytes() - before) / alive_count; };
    Crowd old{content};
    old.play_millions(1);
    const double first_bytes = bytes_per_actor();
    old.play_millions(millions - 2);
    const double last_bytes = bytes_per_actor();

    Crowd young{content};
    const std::array<std::function<void()>, 2> ticks{[&] { old.tick(); }, [&] { young.tick(); }};
    const std::vector<Timings> timings = time_interleaved(one_million, ticks);
    old.prove_millions(millions);
    young.prove_millions(1);

    std::vector<Figure> figures = tick_figures("the last million", timings[0], "the first million", timings[1]);
    figures.push_back({"cost_ratio", paired_ratio(timings[0], timings[1]), "times the first million's time (flat)"});
    figures.push_back({"bytes_per_actor", last_bytes, "bytes a living actor, before the last million"});
    figures.push_back({"peer_bytes_per_actor", first_bytes, "bytes a living actor, after the first million"});
    figures.push_back({"memory_ratio", last_bytes / first_bytes, "times the first million's memory (flat)"});
    return figures;
}

}  // namespace mobwright::bench
