// How far each reader has come in a world's log of events.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "sim/event_log.hpp"

namespace mobwright::world {

/// The log holds what the host has not read. The invariants and the border see each event once, before the host does.
class EventReading {
public:
    explicit EventReading(sim::EventLog& log) : log_(log) {}

    /// For the invariants and the border: those that have come since this was last asked.
    std::span<const Event> take_fresh();
    void skip_fresh() { seen_ = log_.events.size(); }

    /// For the host. All are valid until the next take, or the next discard.
    std::span<const Event> take_all();
    /// Events that are not `wanted` are dropped, and the rest that are not of these types stay unread.
    std::span<const Event> take(EventTypes types, EventTypes wanted);

    /// A step has ended, and all that is unread is now old.
    void age();
    void discard_old();

    /// Puts first the unread events of the world that this one replaces. Their texts are already in this log.
    void inherit(const EventReading& from, const std::vector<Event>& events);

private:
    std::span<const Event> finish_taking();

    sim::EventLog& log_;
    sim::EventLog shown_;
    std::size_t old_events_ = 0;
    std::size_t old_texts_ = 0;
    std::size_t seen_ = 0;
};

}  // namespace mobwright::world
