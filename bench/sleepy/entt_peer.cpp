// The work as an expert would write it for EnTT: small components, an owning group that packs the awake, and a priority
// queue for each system so that no timer is polled. Its rules are compiled in, and it keeps no spatial index.
#include <algorithm>
#include <cstdint>
#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>
#include <functional>
#include <queue>
#include <vector>

#include "sleepy/raw_archive.hpp"
#include "sleepy/sides.hpp"

namespace mobwright::bench::sleepy {
namespace {

struct Position {
    std::int32_t x;
    std::int32_t y;
};

struct Velocity {
    std::int32_t x;
    std::int32_t y;
};

struct Awake {};

struct Target {
    entt::entity entity;
};

/// All that a firing touches, so that it costs one look-up.
struct Vitals {
    std::uint64_t id;
    std::int32_t health;
    std::uint32_t draws;
};

enum class Happening : std::uint8_t { damaged, healed, slept, woke };

struct PeerEvent {
    Happening what;
    std::uint32_t tick;
    std::uint64_t actor;
    std::int32_t amount;
};

/// Each entry is the tick above the entity, so one comparison orders by both.
struct Deadlines : std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> {
    using priority_queue::c;  ///< The heap is saved as it lies.
};

/// An id follows from its entity, so it is not saved.
struct Writer : RawWriter {
    using RawWriter::operator();
    using RawWriter::RawWriter;
    void operator()(const Vitals& vitals) {
        (*this)(vitals.health);
        (*this)(vitals.draws);
    }
};

struct Reader : RawReader {
    using RawReader::operator();
    using RawReader::RawReader;
    void operator()(Vitals& vitals) {
        (*this)(vitals.health);
        (*this)(vitals.draws);
    }
};

template <class Snapshot, class Archive>
void pass_storages(Snapshot&& snapshot, Archive& archive) {
    snapshot.template get<entt::entity>(archive);
    snapshot.template get<Position>(archive).template get<Velocity>(archive).template get<Awake>(archive);
    snapshot.template get<Target>(archive).template get<Vitals>(archive);
}

/// It has no group yet: making one afterwards is quicker than keeping it through the load.
entt::registry load_registry(Reader& reader, std::span<const ActorId> ids) {
    entt::registry registry;
    registry.storage<Position>().reserve(actor_count);
    registry.storage<Velocity>().reserve(actor_count);
    registry.storage<Target>().reserve(actor_count);
    registry.storage<Vitals>().reserve(actor_count);
    pass_storages(entt::snapshot_loader{registry}, reader);
    for (auto [entity, vitals] : registry.storage<Vitals>().each()) vitals.id = ids[entt::to_entity(entity)].value;
    return registry;
}

/// A fresh registry numbers its entities from 0.
constexpr entt::entity entity_at(std::uint32_t index) { return entt::entity{index}; }

class EnttPeer final : public Side {
public:
    EnttPeer(const Workload& work, std::span<const ActorId> ids) : work_(&work), ids_(ids) {
        for (std::uint32_t index = 0; index < actor_count; ++index) {
            const ActorPlan& plan = work.actors[index];
            const entt::entity entity = registry_.create();
            registry_.emplace<Position>(entity, plan.x, plan.y);
            registry_.emplace<Velocity>(entity, plan.x_per_tick, plan.y_per_tick);
            registry_.emplace<Target>(entity, entity_at(plan.target));
            Vitals& vitals = vitals_.emplace(entity, ids[index].value, start_health, 0U);
            switch (plan.role) {
                case Role::awake: awake_.emplace(entity); break;
                case Role::poisoned: schedule(poisons_, poison, entity, vitals); break;
                case Role::regenerating: schedule(regenerations_, regeneration, entity, vitals); break;
            }
        }
    }

    EnttPeer(const EnttPeer& host, Reader reader)
        : work_(host.work_), ids_(host.ids_), registry_(load_registry(reader, ids_)), read_(host.read_) {
        reader(poisons_.c);
        reader(regenerations_.c);
        reader(now_);
    }

    void tick() override {
        events_.clear();
        for (const Swap& swap : work_->swaps_before(now_)) {
            awake_.erase(entity_at(swap.sleeps));
            events_.push_back({Happening::slept, now_, ids_[swap.sleeps].value, 0});
            awake_.emplace(entity_at(swap.wakes));
            events_.push_back({Happening::woke, now_, ids_[swap.wakes].value, 0});
        }
        ++now_;
        movers_.each([](Position& at, const Velocity& velocity) {
            at.x += velocity.x;
            at.y += velocity.y;
        });
        fire(poisons_, poison, Happening::damaged);
        fire(regenerations_, regeneration, Happening::healed);
        for (const PeerEvent& event : events_) read_.add_event(event.actor);
    }

    [[nodiscard]] Proof proof() const override {
        Proof proof = read_;
        proof.awake = movers_.size();
        for (std::uint32_t index = 0; index < actor_count; ++index) {
            const auto [vitals, at, target] = registry_.get<Vitals, Position, Target>(entity_at(index));
            proof.add_actor(vitals.health, {.x = at.x, .y = at.y}, {registry_.get<Vitals>(target.entity).id});
        }
        return proof;
    }

    [[nodiscard]] std::size_t actors() const override { return vitals_.size(); }

    [[nodiscard]] std::vector<std::byte> save() const override {
        constexpr std::size_t most_bytes_an_actor = 57;
        Writer writer{actors() * most_bytes_an_actor};
        pass_storages(entt::snapshot{registry_}, writer);
        writer(poisons_.c);
        writer(regenerations_.c);
        writer(now_);
        return writer.take();
    }

    [[nodiscard]] std::unique_ptr<Side> load(std::span<const std::byte> bytes) const override {
        return std::make_unique<EnttPeer>(*this, Reader{bytes});
    }

private:
    void schedule(Deadlines& deadlines, const Ailment& ailment, entt::entity entity, Vitals& vitals) const {
        const std::uint64_t due = now_ + ailment.period(vitals.id, vitals.draws++);
        deadlines.push(due << 32U | entt::to_integral(entity));
    }

    void fire(Deadlines& deadlines, const Ailment& ailment, Happening what) {
        // Popping first lets the look-ups below, which miss the cache, overlap one another.
        due_.clear();
        for (; !deadlines.empty() && deadlines.top() >> 32U <= now_; deadlines.pop()) {
            due_.push_back(entt::entity{static_cast<std::uint32_t>(deadlines.top())});
        }
        for (const entt::entity entity : due_) {
            Vitals& vitals = vitals_.get(entity);
            vitals.health = std::clamp(vitals.health + ailment.change, 0, max_health);
            events_.push_back({what, now_, vitals.id, ailment.change});
        }
        for (const entt::entity entity : due_) schedule(deadlines, ailment, entity, vitals_.get(entity));
    }

    const Workload* work_;
    std::span<const ActorId> ids_;
    entt::registry registry_;
    decltype(registry_.group<Position, Velocity, Awake>()) movers_ = registry_.group<Position, Velocity, Awake>();
    entt::storage_for_t<Awake>& awake_ = registry_.storage<Awake>();
    entt::storage_for_t<Vitals>& vitals_ = registry_.storage<Vitals>();
    Deadlines poisons_;
    Deadlines regenerations_;
    std::vector<entt::entity> due_;
    std::vector<PeerEvent> events_;
    std::uint32_t now_ = 0;
    Proof read_;
};

}  // namespace

std::unique_ptr<Side> make_entt_peer(const Workload& work, std::span<const ActorId> ids) {
    return std::make_unique<EnttPeer>(work, ids);
}

}  // namespace mobwright::bench::sleepy
