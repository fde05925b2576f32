// A world of the imported sample, with a log of its events.
#pragma once

#include <gmock/gmock.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mobwright/mobwright.hpp"

namespace mobwright::test {

struct Happening {
    EventType type{};
    Tick tick = 0;
    ActorId actor{};
    ActorId other{};
    std::string name{};
    double amount = 0;
    std::string text{};
};

using Log = std::vector<Happening>;

double total(const Log& log);

/// Any fault fails the test.
class Play : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    /// At the middle of a tile.
    ActorId spawn(std::string_view kind, int x, int y, std::string_view level = "arena");
    /// A player of that level, at full health.
    ActorId player(int x, int y, int level = 0);

    void step(Tick ticks);
    void consume(ActorId who, std::string_view item);
    void equip(ActorId who, std::string_view item);
    void kill(ActorId victim, ActorId by = {});
    /// That many attacks, each after the usual five turns. Gives the hits that they made.
    Log attacks(ActorId by, ActorId on, int count, std::string_view ability = "attack");

    /// The events so far of that type, and of that actor and name if they are given.
    Log log(EventType type, ActorId actor = {}, std::string_view name = {});
    void forget();

    double number(ActorId actor, std::string_view stat);
    double hp(ActorId actor) { return number(actor, "hp"); }
    ActorInfo info(ActorId actor);
    double x(ActorId actor) { return info(actor).position.x.to_double(); }
    double y(ActorId actor) { return info(actor).position.y.to_double(); }
    double distance(ActorId a, ActorId b);
    int stacks(ActorId actor, std::string_view effect);
    std::int64_t carried(ActorId actor, std::string_view item);
    ActorId corpse_of(ActorId dead);

    std::optional<World> world;

private:
    void collect();

    Log log_;
};

}  // namespace mobwright::test
