#include "world/event_reading.hpp"

#include <utility>

namespace mobwright::world {

std::span<const Event> EventReading::take_fresh() {
    return std::span(log_.events).subspan(std::exchange(seen_, log_.events.size()));
}

std::span<const Event> EventReading::take_all() {
    shown_.events.swap(log_.events);
    log_.events.clear();
    return finish_taking();
}

std::span<const Event> EventReading::take(EventTypes types, EventTypes wanted) {
    std::vector<Event>& shown = shown_.events;
    shown.swap(log_.events);
    log_.events.clear();
    const std::size_t old = std::exchange(old_events_, 0);
    std::size_t count = 0;
    for (std::size_t at = 0; at < shown.size(); ++at) {
        if (!wanted.has(shown[at].type)) continue;
        if (types.has(shown[at].type)) {
            shown[count++] = shown[at];
        } else {
            log_.events.push_back(shown[at]);
            old_events_ += at < old ? 1 : 0;
        }
    }
    shown.resize(count);
    return finish_taking();
}

std::span<const Event> EventReading::finish_taking() {
    skip_fresh();
    if (log_.events.empty()) {
        // A swap, since moving a deque allocates.
        shown_.texts.swap(log_.texts);
        log_.texts.clear();
        old_events_ = old_texts_ = 0;
    }
    return shown_.events;
}

void EventReading::age() {
    old_events_ = log_.events.size();
    old_texts_ = log_.texts.size();
}

void EventReading::discard_old() {
    log_.events.erase(log_.events.begin(),
                      log_.events.begin() + static_cast<std::ptrdiff_t>(std::exchange(old_events_, 0)));
    for (; old_texts_ > 0; --old_texts_) log_.texts.pop_front();
    skip_fresh();
}

void EventReading::inherit(const EventReading& from, const std::vector<Event>& events) {
    log_.events.insert(log_.events.begin(), events.begin(), events.end());
    old_events_ = from.old_events_;
    skip_fresh();
}

}  // namespace mobwright::world
