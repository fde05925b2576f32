// What has happened, kept so that the log can be read at any tick and in any level.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mobwright/world.hpp"

namespace mobwright::play {

/// Where it has just happened. If both parties are gone, that is taken to be where the actor was born.
std::string_view level_of(const World& world, const Event& event);

/// As a GameEvent of protocol.js. `later` are the events after it, which may name a second party that is gone.
std::string event_json(const World& world, const Event& event, std::span<const Event* const> later);

/// It keeps the latest few megabytes. Chatter, such as the steps of states, is kept apart and crowds out nothing else.
class Chronicle {
public:
    /// The events must be new, and have just happened in this world.
    void add(const World& world, std::span<const Event> events);
    void forget_after(Tick tick);

    /// All that happened in a level, all that happened to the player anywhere, and every fault.
    struct Interest {
        std::string_view level{};
        ActorId player{};
        bool states = false;  ///< Whether the steps of states are wanted.
    };

    /// The latest as far as a tick, in their order, as JSON. They are valid until it is changed.
    [[nodiscard]] std::vector<std::string_view> recall(const Interest& interest, Tick tick) const;
    /// The ticks in which anybody died.
    [[nodiscard]] std::vector<Tick> deaths(const Interest& interest) const;

private:
    /// It holds text, since names do not outlast a reload.
    struct Entry {
        std::uint64_t number = 0;
        Tick tick = 0;
        EventType type = EventType::spawned;
        ActorId actor{};
        std::string level{};
        std::string json{};

        [[nodiscard]] bool is_of(const Interest& interest) const;
        [[nodiscard]] std::size_t bytes() const { return sizeof(Entry) + level.size() + json.capacity(); }
    };

    struct Volume {
        std::deque<Entry> entries{};
        std::size_t bytes = 0;
    };

    std::array<Volume, 2> volumes_;  ///< The main events, and chatter.
    std::uint64_t count_ = 0;
};

}  // namespace mobwright::play
