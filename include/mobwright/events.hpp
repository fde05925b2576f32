// What a world tells its host, and what it asks of one that moves the bodies itself (see docs/host-space.md).
#pragma once

#include <cstdint>
#include <initializer_list>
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

/// The enumerator's own spelling, such as "effect_applied".
std::string_view to_string(EventType type);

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

enum class IntentType : std::uint8_t {
    walk,    ///< Go at `velocity`, or by a way of your own to within `within` of `goal`.
    step,    ///< Make one move, to `goal`.
    launch,  ///< Go at `velocity` until something is in the way.
    place,   ///< Be at `goal` at once. Until this is answered, the body's moves are stale.
    sight,   ///< Can the actor see `other`, or with nobody there `goal`?
};

/// Never the same for two intents.
struct IntentId {
    ActorId actor{};
    std::uint32_t life = 0;
    std::uint32_t number = 0;

    friend constexpr bool operator==(const IntentId&, const IntentId&) = default;
};

struct Intent {
    IntentId id{};
    IntentType type = IntentType::walk;
    bool diverted = false;  ///< A hook has turned this walk aside, so `velocity` counts and `goal` does not.
    bool through = false;   ///< Only walls stop this launch.
    std::uint64_t key = 0;  ///< The actor's; see World::set_key.
    ActorId other{};        ///< Who is followed, homed on or looked for.
    ActorId spared{};       ///< Whom a missile passes through: the one who fired it.
    Point goal{};           ///< For a launch, where it would end; or where it is, if it has no end.
    Point velocity{};       ///< In units a tick.
    Number within{};

    friend constexpr bool operator==(const Intent&, const Intent&) = default;
};

}  // namespace mobwright
