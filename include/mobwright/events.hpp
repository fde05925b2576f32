// What a world tells its host.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "mobwright/values.hpp"

namespace mobwright {

/// Each comment says what Event::other, Event::name and Event::amount hold. Later releases add types at the end.
enum class EventType : std::uint8_t {
    spawned,         ///< A life began. other: for a corpse, who died. name: the level.
    removed,         ///< A life ended without a death.
    damaged,         ///< other: who is blamed. name: the effect that dealt it, if one did. amount: what was lost.
    healed,          ///< other: the healer. name: the effect, if any. amount: what was regained.
    died,            ///< other: who is credited with the kill.
    fell,            ///< It went down. other: who is blamed.
    rose,            ///< It got up.
    effect_applied,  ///< other: the source. name: the effect.
    effect_ended,    ///< name: the effect.
    state_entered,   ///< For each step of a state. name: the state. amount: the ticks it will wait, or -1 for ever.
    target_changed,  ///< other: the new target.
    slept,           ///< It began to hibernate.
    woke,            ///< It stopped hibernating.
    cast_started,    ///< other: its target. name: the ability or item. amount: the ticks it will take.
    cast_stopped,    ///< It was interrupted. name: the ability or item.
    used,            ///< other: its target. name: the ability or item.
    item_gained,     ///< other: the giver. name: the item. amount: how many.
    item_lost,       ///< other: the taker. name: the item. amount: how many.
    wore,            ///< name: the item.
    took_off,        ///< name: the item.
    said,            ///< text: the words.
    arrived,         ///< It came from another level. name: the level that it is in now.
    emitted,         ///< A script's own signal. name and amount: as given to emit().
    refused,         ///< name: what was refused, if it has a name. text: the reason, one stable word.
    fault,           ///< A script went wrong and was stopped. text: where and why.
    asked,           ///< An intent has opened. other: as in the Intent. amount: its number. text: its type.
};

inline constexpr unsigned event_type_count = static_cast<unsigned>(EventType::asked) + 1;

/// The enumerator's own spelling, such as "effect_applied".
std::string_view to_string(EventType type);
std::optional<EventType> event_type_named(std::string_view name);

/// A set of event types.
class EventTypes {
public:
    constexpr EventTypes() = default;
    constexpr EventTypes(std::initializer_list<EventType> types) {
        for (const EventType type : types) add(type);
    }

    static constexpr EventTypes all() {
        EventTypes types;
        types.bits_ = ~std::uint64_t{0};
        return types;
    }

    constexpr void add(EventType type) { bits_ |= std::uint64_t{1} << static_cast<unsigned>(type); }
    [[nodiscard]] constexpr bool has(EventType type) const { return (bits_ >> static_cast<unsigned>(type) & 1U) != 0; }

    friend constexpr bool operator==(EventTypes, EventTypes) = default;

private:
    std::uint64_t bits_ = 0;
};

struct Event {
    EventType type = EventType::spawned;
    std::uint32_t life = 0;  ///< Which of the actor's lives, from 1.
    Tick tick = 0;
    ActorId actor{};
    Name kind{};  ///< The actor's kind.
    Name name{};
    ActorId other{};
    Number amount{};
    std::string_view text{};  ///< Valid for as long as the event is.
    std::uint64_t key = 0;    ///< The actor's; see World::set_key.
};

}  // namespace mobwright
