// The event types of this release.
#pragma once

#include <optional>
#include <string_view>

#include "mobwright/events.hpp"

namespace mobwright {

inline constexpr unsigned event_type_count = static_cast<unsigned>(EventType::asked) + 1;

/// The inverse of to_string.
std::optional<EventType> event_type_named(std::string_view name);

}  // namespace mobwright
