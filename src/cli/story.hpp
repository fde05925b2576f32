// A run, told in a screenful.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "mobwright/events.hpp"
#include "mobwright/world.hpp"

namespace mobwright::cli {

/// Keeps the first time that each thing happened, and how often it did. However long the run, its memory is bounded.
class Story {
public:
    /// The types that it reads.
    static constexpr EventTypes types{
        EventType::spawned, EventType::damaged,        EventType::died,         EventType::fell, EventType::rose,
        EventType::used,    EventType::effect_applied, EventType::cast_started, EventType::wore, EventType::item_gained,
        EventType::said,    EventType::arrived,        EventType::emitted,      EventType::fault};

    /// The world must outlive the story, and hold its bots already.
    explicit Story(const World& world);

    void read(std::span<const Event> events);

    /// The highlights in the order of time, and then the faults.
    [[nodiscard]] std::string tell() const;

private:
    struct Who {
        Name kind{};
        bool corpse = false;    ///< Then `kind` is the one that died.
        bool summoned = false;  ///< Its master is a bot.

        friend auto operator<=>(const Who&, const Who&) = default;
    };

    /// Events of the same gist are told once.
    struct Gist {
        EventType type = EventType::spawned;
        Who actor{};
        Who other{};
        Name name{};
        std::string text{};

        friend auto operator<=>(const Gist&, const Gist&) = default;
    };

    struct Highlight {
        EventType type = EventType::spawned;
        Name topic{};  ///< What the event names, or else its actor's kind.
        Tick tick = 0;
        std::string sentence{};
        std::uint64_t times = 0;
    };

    void note(const Event& event);
    [[nodiscard]] bool worth_telling(const Event& event) const;
    [[nodiscard]] Who who(ActorId actor) const;
    [[nodiscard]] std::string called(ActorId actor) const;
    [[nodiscard]] std::string sentence(const Event& event) const;
    [[nodiscard]] std::vector<std::size_t> choose() const;
    [[nodiscard]] std::string line(const Highlight& highlight) const;

    const World* world_;
    std::map<ActorId, std::size_t> bot_numbers_;
    std::unordered_map<std::uint64_t, Who> known_;  ///< By id. An event may name an actor that has left the world.
    Event last_hit_{};
    std::map<Gist, std::size_t> index_;  ///< Into highlights_.
    std::vector<Highlight> highlights_;
};

}  // namespace mobwright::cli
