// Plain descriptions of actors and saves, for tools, tests and debugging.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "mobwright/result.hpp"
#include "mobwright/values.hpp"

namespace mobwright {

enum class Status : std::uint8_t {
    inert,  ///< It has no vital var, like a door or a corpse.
    alive,
    down,
    dead,  ///< Its life has ended, and it waits to respawn.
};

struct EffectInfo {
    std::string name{};
    ActorId source{};
    std::optional<Tick> ticks_left{};  ///< Empty when no time limit is set.
    bool paused = false;               ///< It waits in a queue, or for its bearer to wake.
    std::vector<Setting> vars{};
};

struct TimerInfo {
    std::string message{};
    Tick ticks_left = 0;
    std::vector<Setting> arguments{};
};

struct ItemInfo {
    std::string name{};
    std::int64_t count = 0;
    bool worn = false;
};

struct ActorInfo {
    ActorId id{};
    std::uint32_t life = 0;
    std::string kind{};
    std::vector<std::string> tags{};  ///< Its kind's and the kinds that this extends, its effects' and its worn items'.
    Status status = Status::inert;
    std::string level{};
    Point position{};
    Number facing{};  ///< Degrees from the x axis towards the y axis.
    std::string state{};
    std::string frame{};  ///< What its state last gave to show().
    bool awake = true;
    ActorId target{};  ///< Nobody once the target's life has ended.
    ActorId master{};
    ActorId corpse_of{};
    std::vector<EffectInfo> effects{};
    std::vector<TimerInfo> timers{};
    std::vector<ItemInfo> items{};
    std::vector<Setting> vars{};  ///< Its vital var, and those that were set; the rest are as its kind starts them.
    std::uint64_t key = 0;
};

struct SaveInfo {
    std::uint32_t format = 0;
    std::string game{};
    Tick tick = 0;
    std::uint64_t hash = 0;
    std::uint64_t seed = 0;
    std::string difficulty{};
    std::vector<ActorInfo> actors{};  ///< By level, then by id.
    std::uint64_t fingerprint = 0;    ///< Of the content that it was saved with.
    ActorId character{};              ///< For an exported character, which of the actors that is.
};

/// Reads a save, or an exported character, without its game.
Result<SaveInfo> inspect(std::span<const std::byte> save);

enum class Question : std::uint8_t {
    stat,     ///< Its base, and each modifier with its source.
    use,      ///< Whether an ability or item would be refused now, and why.
    move,     ///< Likewise for a step the way it faces.
    death,    ///< What killed it and who was credited, for as long as it has a corpse or waits to respawn.
    sleep,    ///< Why it hibernates, or why not.
    waiting,  ///< All that is pending on it.
};

/// In words for people; they may change from one release to the next.
struct Explanation {
    std::string answer{};
    std::vector<std::string> reasons{};
};

}  // namespace mobwright
