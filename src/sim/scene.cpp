#include "sim/scene.hpp"

namespace mobwright::sim {

void Scene::note_touch(Slot slot) const {
    const Touch touch{level.record.name, ref(slot).id()};
    if (touch.actor && (worker.touched.empty() || worker.touched.back() != touch)) worker.touched.push_back(touch);
}

}  // namespace mobwright::sim
