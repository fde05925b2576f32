#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "mobwright/events.hpp"

namespace mobwright::sim {

/// Events, with the texts that they point to.
struct EventLog {
    std::vector<Event> events;
    std::deque<std::string> texts;

    std::string_view keep(std::string text) { return texts.emplace_back(std::move(text)); }

    void clear() {
        events.clear();
        texts.clear();
    }
};

}  // namespace mobwright::sim
