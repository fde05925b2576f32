// The work through Mobwright's public API.
#include <array>
#include <utility>
#include <variant>

#include "harness/benchmark.hpp"
#include "mobwright/world.hpp"
#include "sleepy/sides.hpp"

namespace mobwright::bench::sleepy {
namespace {

class MobwrightSide final : public Side {
public:
    MobwrightSide(const Workload& work, std::span<const ActorId> ids, World world, const Proof& read = {})
        : work_(&work), ids_(ids), world_(std::move(world)), read_(read) {}

    void tick() override {
        std::array<ActorId, 2 * swaps_per_tick> swapped;
        std::size_t count = 0;
        for (const Swap& swap : work_->swaps_before(static_cast<std::size_t>(world_.tick()))) {
            swapped[count++] = ids_[swap.sleeps];
            swapped[count++] = ids_[swap.wakes];
        }
        world_.prefetch(swapped);
        for (std::size_t at = 0; at < count; ++at)
            must(world_.set_sleep(swapped[at], at % 2 == 0 ? Sleep::asleep : Sleep::awake));
        world_.step();
        for (const Event& event : world_.events()) read_.add_event(event.actor.value);
    }

    [[nodiscard]] Proof proof() const override {
        Proof proof = read_;
        proof.awake = world_.census().awake;
        for (const ActorId id : ids_) {
            proof.add_actor(std::get<Number>(must(world_.get(id, "health"))), must(world_.position(id)),
                            std::get<ActorId>(must(world_.get(id, "target"))));
        }
        return proof;
    }

    [[nodiscard]] std::size_t actors() const override { return world_.census().actors; }

    [[nodiscard]] std::vector<std::byte> save() const override { return world_.save(); }

    [[nodiscard]] std::unique_ptr<Side> load(std::span<const std::byte> bytes) const override {
        return std::make_unique<MobwrightSide>(*work_, ids_, must(World::load(world_.content(), bytes)), read_);
    }

private:
    const Workload* work_;
    std::span<const ActorId> ids_;
    World world_;
    Proof read_;
};

void add_bystander(World& world, Name kind, ActorId target, Dice& dice) {
    const ActorId id = must(world.spawn(kind, {.at = Point{.x = dice.coordinate(), .y = dice.coordinate()}}));
    must(world.launch(id, {.x = dice.speed(), .y = dice.speed()}));
    must(world.set(id, "target", target));
    must(world.set_sleep(id, Sleep::asleep));
}

}  // namespace

World make_world(const Workload& work, const Content& content, std::span<ActorId> ids) {
    World world = must(World::create(content, {.seed = seed}));
    const Name sleeper = content.name("sleeper");
    const Name poison_effect = content.name("poison");
    const Name regeneration_effect = content.name("regeneration");
    Dice dice;
    for (std::size_t index = 0; index < actor_count; ++index) {
        const ActorPlan& plan = work.actors[index];
        const ActorId id = ids[index] = must(world.spawn(sleeper, {.at = Point{.x = plan.x, .y = plan.y}}));
        must(world.launch(id, {.x = plan.x_per_tick, .y = plan.y_per_tick}));
        for (std::uint32_t count = 0; count < work.ailments_of(plan.role); ++count) {
            must(world.apply(id, plan.role == Role::poisoned ? poison_effect : regeneration_effect));
        }
        if (plan.role != Role::awake) must(world.set_sleep(id, Sleep::asleep));
        for (std::uint32_t count = 0; count < work.extras.bystanders; ++count) add_bystander(world, sleeper, id, dice);
        world.events();  // Unread, those of the set-up would count as the actors' memory.
    }
    for (std::size_t index = 0; index < actor_count; ++index) {
        must(world.set(ids[index], "target", ids[work.actors[index].target]));
        world.events();
    }
    return world;
}

std::unique_ptr<Side> make_mobwright(const Workload& work, const Content& content, std::span<ActorId> ids) {
    return std::make_unique<MobwrightSide>(work, ids, make_world(work, content, ids));
}

}  // namespace mobwright::bench::sleepy
