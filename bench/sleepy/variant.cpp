#include "sleepy/variant.hpp"

#include <array>
#include <functional>

#include "harness/benchmark.hpp"
#include "mobwright/load.hpp"
#include "sleepy/sides.hpp"

namespace mobwright::bench::sleepy {
namespace {

constexpr Plan plan{.warm_up_ticks = 256, .blocks = 5, .ticks_per_block = 256};

class Contestant {
public:
    Contestant(const Extras& extras, const GameOptions& options)
        : work_(make_workload(plan.ticks(), extras)),
          side_(make_mobwright(work_, must(load_game(game_folder, options)), ids_)) {}

    void tick() { side_->tick(); }

    [[nodiscard]] Run proven(std::string_view who, const Timings& timings) const {
        const Proof expected = expected_proof(work_, ids_, plan.ticks());
        require_same(who, side_->proof(), expected);
        require(side_->actors() == std::size_t{actor_count} * (1 + work_.extras.bystanders), "actors are missing");
        const std::uint64_t events = expected.events - expected_proof(work_, ids_, plan.warm_up_ticks).events;
        return {timings, static_cast<double>(events) / plan.timed_ticks() - 2 * swaps_per_tick};
    }

private:
    Workload work_;
    std::vector<ActorId> ids_ = std::vector<ActorId>(actor_count);
    std::unique_ptr<Side> side_;
};

}  // namespace

Comparison compare_with_plain(const Extras& extras, const std::filesystem::path& mod) {
    Contestant plain{{}, {}};
    Contestant variant{extras, {.mods = {mod}}};
    const std::array<std::function<void()>, 2> ticks{[&] { variant.tick(); }, [&] { plain.tick(); }};
    const std::vector<Timings> timings = time_interleaved(plan, ticks);
    return {variant.proven("the variant", timings[0]), plain.proven("sleepy", timings[1])};
}

}  // namespace mobwright::bench::sleepy
