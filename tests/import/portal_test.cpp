// Portals, stairs and the edges of zones.
#include "play.hpp"

namespace mobwright::test {
namespace {

class Portals : public Play {
protected:
    /// Walks from one tile to another, and gives the level in which that ends.
    std::string go(ActorId who, const std::string& level, Point from, Point to) {
        EXPECT_TRUE(world->place(who, {level, from}));
        step(1);
        EXPECT_TRUE(world->walk(who, to));
        step(5);
        return info(who).level;
    }

    bool passes(ActorId who, double x, double y) { return go(who, "hall", {x, 2.5}, {x, y}) == "vault"; }
};

TEST_F(Portals, APortalTakesPlayersToItsDestinationAndNobodyElse) {
    const ActorId hero = player(1, 1);
    ASSERT_TRUE(passes(hero, 0.5, 0.5));
    EXPECT_EQ(info(hero).position, (Point{3.5, 2.5}));
    spawn("player", 3, 3, "hall");
    const ActorId boxer = spawn("boxer", 1, 1);
    EXPECT_FALSE(passes(boxer, 0.5, 0.5));
    EXPECT_EQ(y(boxer), 0.5);
    world->remove(boxer);
    const ActorId bot = spawn("bot", 1, 1);
    EXPECT_FALSE(passes(bot, 0.5, 0.5));
    EXPECT_EQ(y(bot), 0.5);
}

TEST_F(Portals, ALevelCheckSaysWhyItRefuses) {
    EXPECT_TRUE(passes(player(1, 1, 5), 2.5, 0.5));
    EXPECT_FALSE(passes(player(1, 1, 4), 2.5, 0.5));
    EXPECT_EQ(log(EventType::said).at(0).text, "You're too young.");
}

TEST_F(Portals, KeysAreCountedAndSomeDoorsKeepOne) {
    const ActorId hero = player(1, 1);
    EXPECT_FALSE(passes(hero, 0.5, 4.5));
    ASSERT_TRUE(world->give(hero, "key"));
    EXPECT_FALSE(passes(hero, 4.5, 0.5));
    ASSERT_TRUE(world->give(hero, "key"));
    EXPECT_TRUE(passes(hero, 4.5, 0.5));
    EXPECT_EQ(carried(hero, "key"), 2);
    EXPECT_TRUE(passes(hero, 0.5, 4.5));
    EXPECT_EQ(carried(hero, "key"), 1);
}

TEST_F(Portals, AHouseIsLocked) {
    const ActorId hero = player(1, 1);
    EXPECT_FALSE(passes(hero, 4.5, 4.5));
    EXPECT_EQ(y(hero), 4.5);
}

TEST_F(Portals, StairsMeetAtTheSameTileOfTheWorld) {
    const ActorId hero = player(1, 1);
    EXPECT_EQ(go(hero, "0_west", {3.5, 1.5}, {1.5, 1.5}), "-1_cave");
    EXPECT_EQ(info(hero).position, (Point{2.5, 1.5}));
    EXPECT_EQ(go(hero, "-1_cave", {0.5, 1.5}, {2.5, 1.5}), "0_west");
    EXPECT_EQ(info(hero).position, (Point{1.5, 1.5}));
}

TEST_F(Portals, NeighboursAreJoinedWhereBothAreOpen) {
    const ActorId hero = player(1, 1);
    EXPECT_EQ(go(hero, "0_west", {3.5, 2.5}, {5.5, 2.5}), "0_east");
    EXPECT_EQ(info(hero).position, (Point{0.5, 1.5}));
    EXPECT_EQ(go(hero, "0_east", {2.5, 3.5}, {0.5, 3.5}), "0_west");
    EXPECT_EQ(info(hero).position, (Point{5.5, 4.5}));
    EXPECT_EQ(go(hero, "0_west", {3.5, 0.5}, {5.5, 0.5}), "0_west") << "the neighbour begins a row further down";
    EXPECT_EQ(go(hero, "0_east", {2.5, 2.5}, {0.5, 2.5}), "0_east") << "the other side is blocked";
}

}  // namespace
}  // namespace mobwright::test
