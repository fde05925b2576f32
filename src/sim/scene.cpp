#include "sim/scene.hpp"

#include <utility>

namespace mobwright::sim {

void Scene::note_touch(Slot slot) const {
    const Touch touch{level.record.name, ref(slot).id()};
    if (touch.actor && (worker.touched.empty() || worker.touched.back() != touch)) worker.touched.push_back(touch);
}

Event& Scene::log(EventType type, Slot slot, Name name, Ref other, Number amount) const {
    const Ref own = ref(slot);
    return worker.log.events.emplace_back() = {type, own.life(), now,    own.id(), kind(slot).name,
                                               name, other.id(), amount, {},       detail(slot).key};
}

void Scene::fault(Slot slot, std::string message) const {
    if (worker.quiet) return;
    ++level.record.faults;
    if (worker.wanted.has(EventType::fault))
        report(EventType::fault, slot, {}, {}, {}, worker.log.keep(std::move(message)));
}

}  // namespace mobwright::sim
