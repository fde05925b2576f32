// What is behind a World.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/internals.hpp"
#include "content/held.hpp"
#include "mobwright/world.hpp"
#include "record/world.hpp"
#include "rules/indexes.hpp"
#include "sim/scene.hpp"
#include "world/crew.hpp"
#include "world/event_reading.hpp"
#include "world/invariants.hpp"
#include "world/recorder.hpp"

namespace mobwright::world {

/// It rises whenever the same content, seed and inputs come to give another hash.
inline constexpr std::uint32_t rules_version = 1;

inline constexpr Tick no_turn = std::numeric_limits<Tick>::max();

struct Border;

struct Found {
    sim::Level* level = nullptr;
    sim::Slot slot = sim::no_slot;

    explicit operator bool() const { return level != nullptr; }
    [[nodiscard]] const record::Core& core() const { return level->actors.hot(slot).core; }
};

struct State {
    /// With `tuned`, it takes the stats of another world of this content and difficulty.
    State(const Content& from, const record::World& own, Tick tick, const LoadOptions& options,
          const sim::Tuning* tuned = nullptr);

    sim::Level& open(const record::Level& level);

    /// Opens a level that it has never had, under a fresh issuer.
    sim::Level& open(LevelId name);

    /// The level of that name, or with none the one in which players start. It may be one that the world lacks.
    [[nodiscard]] Result<LevelId> level_named(NameRef name) const;

    /// Takes in a record as it is, with the items that it holds.
    sim::Slot admit(sim::Level& level, const record::Actor& actor, rules::Admission how = {});

    /// The level's next actors get their ids from this issuer, which has given none.
    void change_issuer(sim::Level& level, std::uint32_t issuer);

    /// All its records have been admitted.
    void finish_admitting();

    /// Questions take a scene too, and use only the worker's spare memory.
    [[nodiscard]] sim::Scene scene(sim::Level& level) const { return {game, tuning, level, level.actors, worker, now}; }

    /// Where most actors stay. It may be null.
    [[nodiscard]] sim::Level* level_of_issuer(ActorId id) const {
        const std::uint64_t issuer = id.value >> base::serial_bits;
        const LevelId home = issuer < issuers.size() ? issuers[static_cast<std::size_t>(issuer)] : LevelId{};
        return home ? levels[home.index].get() : nullptr;
    }

    /// In any life.
    [[nodiscard]] Found find(ActorId id) const;
    [[nodiscard]] bool is_live(Ref ref) const;

    /// Brings the world's own indexes up to date with a level that has been worked on.
    void rest(sim::Level& level);
    /// Its two halves. The first can run for several levels at once.
    void rest_alone(const sim::Scene& worked);
    void update_directory(sim::Level& level);

    /// The host is about to have control, or a tick has ended.
    void pause();

    /// Carries travellers and letters between levels, until there are none.
    void deliver();

    template <class Visit>
    void for_each_level(Visit visit) const {
        for (const auto& level : levels) {
            if (level) visit(*level);
        }
    }

    Content content;
    const content::Game& game;
    record::World record;
    Tick now = 0;
    std::vector<std::unique_ptr<sim::Level>> levels;  ///< By LevelId; null for one that this world does not have.

    mutable sim::Worker worker;
    sim::Tuning tuning;
    std::vector<Tick> next_turns;                           ///< By LevelId.
    std::vector<LevelId> issuers;                           ///< The level that each issuer serves now.
    std::unordered_map<std::uint64_t, LevelId> foreigners;  ///< Where actors are, if not with their id's issuer.

    std::unique_ptr<Crew> crew;
    std::unique_ptr<Recorder> recorder;
    std::unique_ptr<Invariants> invariants;
    Border* border = nullptr;

    std::vector<Finding> changes;
    std::vector<Intent> intents;

    EventTypes wanted;  ///< The invariants and the border may need more.
    EventReading reading{worker.log};

private:
    void deliver(sim::Letter& letter);
};

/// Gives a worker what it needs to run this game.
void equip(sim::Worker& worker, const content::Game& game);

/// A new world of these levels, in the order of their ids.
World create(const Content& content, const record::World& own, std::span<const LevelId> levels,
             const LoadOptions& options);

/// Discards the unread events of earlier steps, and advances.
void step(State& state, Tick ticks);
void advance(State& state, Tick ticks);
std::optional<Tick> next_deadline(const State& state);

}  // namespace mobwright::world

namespace mobwright {

struct World::Held : world::State {
    using State::State;
};

namespace world {

inline State& state_of(World& world) { return Internals::held(world); }
inline const State& state_of(const World& world) { return Internals::held(world); }

}  // namespace world
}  // namespace mobwright
