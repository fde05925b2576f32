#include "base/events.hpp"

#include <array>

namespace mobwright {
namespace {

constexpr std::array<std::string_view, event_type_count> names{
    "spawned",        "removed",      "damaged",       "healed",         "died",  "fell",     "rose",
    "effect_applied", "effect_ended", "state_entered", "target_changed", "slept", "woke",     "cast_started",
    "cast_stopped",   "used",         "item_gained",   "item_lost",      "wore",  "took_off", "said",
    "arrived",        "emitted",      "refused",       "fault",          "asked"};

static_assert(!names.back().empty());

}  // namespace

std::string_view to_string(EventType type) {
    const auto index = static_cast<unsigned>(type);
    return index < names.size() ? names[index] : std::string_view();
}

std::optional<EventType> event_type_named(std::string_view name) {
    for (unsigned index = 0; index < names.size(); ++index) {
        if (names[index] == name) return static_cast<EventType>(index);
    }
    return std::nullopt;
}

}  // namespace mobwright
