// The work through Mobwright's public API.
#include <variant>

#include "harness/benchmark.hpp"
#include "mobwright/world.hpp"
#include "sleepy/sides.hpp"

namespace mobwright::bench::sleepy {
namespace {

class MobwrightSide final : public Side {
public:
    MobwrightSide(const Workload& work, const Content& content, std::span<ActorId> ids)
        : work_(&work), ids_(ids), world_(make_world(work, content, ids)) {}

    void tick() override {
        for (const Swap& swap : work_->swaps_before(static_cast<std::size_t>(world_.tick()))) {
            must(world_.set_sleep(ids_[swap.sleeps], Sleep::asleep));
            must(world_.set_sleep(ids_[swap.wakes], Sleep::awake));
        }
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

private:
    const Workload* work_;
    std::span<const ActorId> ids_;
    World world_;
    Proof read_;
};

}  // namespace

World make_world(const Workload& work, const Content& content, std::span<ActorId> ids) {
    World world = must(World::create(content, {.seed = seed}));
    const Name sleeper = content.name("sleeper");
    const Name poison_effect = content.name("poison");
    const Name regeneration_effect = content.name("regeneration");
    for (std::size_t index = 0; index < actor_count; ++index) {
        const ActorPlan& plan = work.actors[index];
        const ActorId id = ids[index] = must(world.spawn(sleeper, {.at = Point{.x = plan.x, .y = plan.y}}));
        must(world.launch(id, {.x = plan.x_per_tick, .y = plan.y_per_tick}));
        if (plan.role != Role::awake) {
            must(world.apply(id, plan.role == Role::poisoned ? poison_effect : regeneration_effect));
            must(world.set_sleep(id, Sleep::asleep));
        }
        world.events();  // Unread, those of the set-up would count as the actors' memory.
    }
    for (std::size_t index = 0; index < actor_count; ++index) {
        must(world.set(ids[index], "target", ids[work.actors[index].target]));
        world.events();
    }
    return world;
}

std::unique_ptr<Side> make_mobwright(const Workload& work, const Content& content, std::span<ActorId> ids) {
    return std::make_unique<MobwrightSide>(work, content, ids);
}

}  // namespace mobwright::bench::sleepy
