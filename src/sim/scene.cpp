#include "sim/scene.hpp"

#include <utility>

namespace mobwright::sim {
namespace {

MOBWRIGHT_APART void log_after_growing(const Scene& scene, EventType type, Slot slot, Name name, Ref other,
                                       Number amount) {
    scene.worker.log.events.reserve(2 * scene.worker.log.events.size() + 16);
    scene.log(type, slot, name, other, amount);
}

}  // namespace

MOBWRIGHT_APART void Scene::note_touch(Slot slot) const {
    const Touch touch{level.record.name, ref(slot).id()};
    if (touch.actor && (worker.touched.empty() || worker.touched.back() != touch)) worker.touched.push_back(touch);
}

void Scene::log(EventType type, Slot slot, Name name, Ref other, Number amount) const {
    std::vector<Event>& events = worker.log.events;
    if (events.size() == events.capacity()) [[unlikely]]
        return log_after_growing(*this, type, slot, name, other, amount);
    const Ref own = ref(slot);
    const Name kind_name = kind(slot).name;
    const std::uint64_t key = is(slot, mark::detailed) ? detail(slot).key : 0;
    const Tick tick = now;
    events.emplace_back() = {type, own.life(), tick, own.id(), kind_name, name, other.id(), amount, {}, key};
}

void Scene::fault(Slot slot, std::string message) const {
    if (worker.quiet) return;
    ++level.record.faults;
    if (worker.wanted.has(EventType::fault))
        report(EventType::fault, slot, {}, {}, {}, worker.log.keep(std::move(message)));
}

}  // namespace mobwright::sim
