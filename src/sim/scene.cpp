#include "sim/scene.hpp"

#include <utility>

namespace mobwright::sim {
namespace {

MOBWRIGHT_APART Event& log_after_growing(const Scene& scene, EventType type, Slot slot, Name name) {
    scene.worker.log.events.reserve(2 * scene.worker.log.events.size() + 16);
    return scene.log(type, slot, name);
}

}  // namespace

MOBWRIGHT_APART void Scene::note_touch(Slot slot) const {
    if (level.portraits) level.portraits->spoil(slot);
    if (!worker.tracking) return;
    const Touch touch{level.record.name, ref(slot).id()};
    if (touch.actor && (worker.touched.empty() || worker.touched.back() != touch)) worker.touched.push_back(touch);
}

MOBWRIGHT_APART Extra& Scene::add_extra(Slot slot) const {
    worker.alert = true;
    return actors.add_extra(slot);
}

MOBWRIGHT_APART Event& Scene::log(EventType type, Slot slot, Name name) const {
    std::vector<Event>& events = worker.log.events;
    if (events.size() == events.capacity()) [[unlikely]]
        return log_after_growing(*this, type, slot, name);
    Event& event = events.emplace_back();
    base::prefetch_beyond(&event);
    event.type = type;
    event.name = name;
    event.tick = now;
    const Hot& hot = actors.hot(slot);
    event.life = hot.core.ref.life();
    event.actor = hot.core.ref.id();
    event.kind = game[hot.core.kind].name;
    if (hot.is(mark::detailed)) event.key = actors.own_extra(slot).detail.key;
    return event;
}

void Scene::fault(Slot slot, std::string message) const {
    if (worker.quiet) return;
    ++level.record.faults;
    if (worker.wanted.has(EventType::fault))
        report(EventType::fault, slot, {}, {}, {}, worker.log.keep(std::move(message)));
}

}  // namespace mobwright::sim
