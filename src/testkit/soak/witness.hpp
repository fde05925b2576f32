// Counts the dangerous situations that a run reaches. It believes the world's events, descriptions and answers, and
// never that an action did what it was meant to.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "content/game.hpp"
#include "testkit/soak/action.hpp"

namespace mobwright::testkit::soak {

/// docs/testing.md says what each means.
enum class Situation : std::uint8_t {
    death_under_ticking_effect,
    death_by_effect,
    death_in_mid_cast,
    death_with_bound_summons,
    two_lethal_hits_in_a_tick,
    effect_tick_after_source_gone,
    effect_tick_on_sleeper,
    hit_on_sleeper,
    removal_in_mid_cast,
    removal_in_mid_flight,
    target_gone_in_mid_cast,
    level_change_with_timers,
    load_in_mid_cast,
    load_in_mid_flight,
    load_with_target,
    load_while_asleep,
    load_while_down,
    load_between_lives,
    revival,
};

inline constexpr auto situation_names = std::to_array<std::string_view>(
    {"death_under_ticking_effect", "death_by_effect", "death_in_mid_cast", "death_with_bound_summons",
     "two_lethal_hits_in_a_tick", "effect_tick_after_source_gone", "effect_tick_on_sleeper", "hit_on_sleeper",
     "removal_in_mid_cast", "removal_in_mid_flight", "target_gone_in_mid_cast", "level_change_with_timers",
     "load_in_mid_cast", "load_in_mid_flight", "load_with_target", "load_while_asleep", "load_while_down",
     "load_between_lives", "revival"});
static_assert(situation_names.size() == static_cast<std::size_t>(Situation::revival) + 1);

using Tally = std::array<std::uint64_t, situation_names.size()>;

/// An actor as it was last seen. Its position and the times in it may be old.
struct Sighting {
    ActorInfo info{};
    Name cast{};
    ActorId cast_target{};
    bool in_flight = false;
};

class Witness {
public:
    Witness(const content::Game& game, Tally& tally) : game_(&game), tally_(&tally) {}

    /// Takes in a call, a load, or one tick of a wait.
    void see(const World& world, const Action& action, const Result<>& answer, std::span<const Event> events);

    [[nodiscard]] const std::map<ActorId, Sighting>& actors() const { return actors_; }
    /// An empty one if the actor has left the world.
    [[nodiscard]] const Sighting& operator[](ActorId actor) const;

private:
    void see_load();
    void see_event(const World& world, const Event& event, const Action& action);
    void see_hit(const Event& event, const Action& action);
    void see_end(const Event& event);
    void see_death(std::span<const Event> before, const Event& death, std::span<const Event> after);
    void look_at(const World& world, ActorId actor);
    [[nodiscard]] bool is_gone(ActorId actor) const;
    [[nodiscard]] bool source_is_gone(const Event& tick) const;
    void count(Situation situation, bool reached);

    struct Death {
        Tick tick = 0;
        Number last_loss{};
    };

    const content::Game* game_;
    Tally* tally_;
    std::map<ActorId, Sighting> actors_;
    std::map<ActorId, Death> deaths_;
};

}  // namespace mobwright::testkit::soak
