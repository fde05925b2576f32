#include "sim/schedule.hpp"

#include <bit>

namespace mobwright::sim {
namespace {

std::size_t buckets_for(std::size_t actors) {
    return std::clamp(std::bit_ceil(actors), Wheel::fewest_buckets, Wheel::most_buckets);
}

}  // namespace

void gather_due(const Scene& scene) {
    Wheel& wheel = scene.level.wheel;
    wheel.take(wheel.bucket_of(scene.now), scene.worker.id_order.tickets());
    scene.worker.id_order.redeem(scene.actors, scene.worker.due);
}

void rebuild_wheel(const Scene& scene) {
    scene.level.wheel.reset(std::max(buckets_for(scene.actors.size()), scene.level.wheel.buckets()));
    for (Slot slot = 0; slot < scene.actors.end(); ++slot) {
        scene.actors.hot(slot).bucket = no_bucket;
        schedule(scene, slot, first_pending(scene.actors, slot).when);
    }
    scene.level.wheel.file();
}

void make_room_for(Level& level, std::size_t actors) {
    assert(level.actors.size() == 0);
    level.actors.reserve(actors);
    level.wheel.reset(buckets_for(actors));
}

std::optional<Tick> next_deadline(const Level& level, Tick now) {
    record::Deadline first;
    for (auto tick = level.wheel.next(now, now); tick && !first.due_by(*tick); tick = level.wheel.next(now, *tick)) {
        level.wheel.for_each(level.wheel.bucket_of(*tick), [&](Ticket each) {
            first = std::min(first, first_pending(level.actors, slot_of(each)).when);
        });
    }
    return first.runs() ? std::optional(std::max(first.tick(), now + 1)) : std::nullopt;
}

record::Serial claim_serial(const Scene& scene, Slot slot, Name wanted_for) {
    // A word of them at a time, and mostly the first has one.
    for (unsigned first = 1; first <= record::most_pending; first += 64) {
        std::uint64_t taken = 0;
        const auto note = [&](unsigned serial) {
            taken |= serial - first < 64 ? std::uint64_t{1} << (serial - first) : 0;
        };
        scene.actors.lists().for_each(scene.actors.hot(slot), [&](const auto& each) { note(each.serial); });
        for (const record::Queued& queued : scene.detail(slot).queued) note(queued.effect.serial);
        const unsigned serial = first + static_cast<unsigned>(std::countr_one(taken));
        if (serial < first + 64 && serial <= record::most_pending) return static_cast<record::Serial>(serial);
    }
    scene.fault(slot, "an actor may have at most 1,000 effects and timers, so '" + scene.game[wanted_for].text +
                          "' was dropped");
    return 0;
}

MOBWRIGHT_APART record::Serial add_another_timer(const Scene& scene, Slot slot, Name message, Ref sender, Tick ticks) {
    const record::Serial serial = claim_serial(scene, slot, message);
    return serial == 0 ? serial
                       : start_timer(scene, slot, {.sender = sender, .message = message, .serial = serial}, ticks);
}

}  // namespace mobwright::sim
