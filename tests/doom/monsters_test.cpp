// Waking, infighting, dying and being raised.
#include "doom/maps.hpp"

namespace mobwright::test {
namespace {

TEST(DoomWaking, SightIsToTheFrontOrVeryNear) {
    Doom doom(arena());
    const ActorId player = doom.put("player", 1000);
    const ActorId facing = doom.put("demon", 4000, 0, 180);
    const ActorId away = doom.put("demon", 1200, 300, 0);
    const ActorId close = doom.put("demon", 940, 0, 180);
    doom.step(11);
    EXPECT_EQ(doom.target(facing), player);
    EXPECT_EQ(doom.target(away), ActorId{});
    EXPECT_EQ(doom.target(close), player);
}

TEST(DoomWaking, NoiseCrossesOneMufflingLineAndAnAmbushNeedsSight) {
    const Hall hall{
        .rooms = {{.ceiling = 600},
                  {.floor = 400, .ceiling = 600, .line_flags = 64},
                  {.ceiling = 600},
                  {.line_flags = 64}},
        .things = {{3002, 200, 100, 0, in_ambush}, {3002, 600, 100}, {3002, 600, -100, 0, in_ambush}, {3002, 900}}};
    Doom doom(game_of({hall}));
    const std::vector<ActorId> demons = doom->actors("demon");
    const ActorId player = doom.put("player", 50, 0, 180);
    doom.step(20);
    EXPECT_EQ(doom.count(EventType::target_changed), 0U);
    doom.fire(player);
    doom.step(11);
    EXPECT_EQ(doom.target(demons[0]), player);
    EXPECT_EQ(doom.target(demons[1]), player);
    EXPECT_EQ(doom.target(demons[2]), ActorId{});
    EXPECT_EQ(doom.target(demons[3]), ActorId{});
}

TEST(DoomWaking, InCoOpOneOutOfSightIsLeftForOneInSight) {
    const Content content =
        game_of({{.rooms = {{.width = 2000}, {.width = 16, .ceiling = 0}, {}}, .things = {{3002, 100}}}});
    Doom doom(content);
    const ActorId demon = doom.only("demon");
    const ActorId first = doom.put("player", 1500);
    doom.step(11);
    const ActorId second = doom.put("player", 1900, 200);
    doom.step(11);
    EXPECT_EQ(doom.target(demon), first);
    must(doom->place(first, {"MAP01", {2100, 0}}));
    doom.step(3);
    EXPECT_EQ(doom.target(demon), second);
    must(doom->remove(second));
    doom.step(3);
    EXPECT_EQ(doom.state(demon), "idle");
}

TEST(DoomInfighting, AGrudgeHoldsForAHundredSteps) {
    Doom doom(arena());
    const ActorId demon = doom.put("demon", 100);
    const ActorId first = doom.put("barrel", 4000);
    const ActorId second = doom.put("barrel", 4000, 500);
    doom.hit(demon, 1, first);
    doom.step(150);
    doom.hit(demon, 1, second);
    EXPECT_EQ(doom.target(demon), first);
    doom.step(60);
    doom.hit(demon, 1, second);
    EXPECT_EQ(doom.target(demon), second);
}

TEST(DoomInfighting, AnArchVileTurnsOnAnyoneAndNobodyOnIt) {
    Doom doom(arena());
    const ActorId vile = doom.put("arch-vile", 100);
    const ActorId imp = doom.put("imp", 1000);
    const ActorId demon = doom.put("demon", 2000);
    doom.hit(imp, 1, vile);
    EXPECT_EQ(doom.target(imp), ActorId{});
    doom.hit(vile, 1, imp);
    doom.hit(vile, 1, demon);
    EXPECT_EQ(doom.target(vile), demon);
}

/// Whether the first one's missile hurts the second.
bool missile_hurts(const Content& content, const char* shooter, const char* kind) {
    Doom doom(content);
    const ActorId monster = doom.put(shooter, 1000);
    const ActorId victim = doom.put(kind, 1600);
    doom.hit(monster, 1, victim);
    doom.until([&] { return doom.population("missile") > 0; });
    const ActorId missile = doom.only("missile");
    doom.until([&] { return doom.state(missile) == "death"; });
    EXPECT_NEAR(doom.x(missile), 1600, 40);
    return doom.count(EventType::damaged, victim) > 0;
}

TEST(DoomInfighting, MissilesSpareTheirOwnSpecies) {
    EXPECT_FALSE(missile_hurts(arena(), "imp", "imp"));
    EXPECT_FALSE(missile_hurts(arena(), "knight", "baron"));
    EXPECT_TRUE(missile_hurts(arena(), "imp", "baron"));
    const Content patched =
        game_of({{.rooms = {{.width = 2000}}}},
                "Thing 12\nProjectile group = -1\nThing 18\nProjectile group = 1\nThing 15\nProjectile group = 1\n");
    EXPECT_TRUE(missile_hurts(patched, "imp", "imp"));
    EXPECT_TRUE(missile_hurts(patched, "knight", "baron"));
    EXPECT_FALSE(missile_hurts(patched, "knight", "cacodemon"));
}

TEST(DoomDeath, ABarrelBlamesOnlyAHitThatItSurvived) {
    for (const bool survived : {true, false}) {
        Doom doom(arena());
        const ActorId player = doom.put("player", 100);
        const ActorId barrel = doom.put("barrel", 1000);
        const ActorId baron = doom.put("baron", 1074);
        const ActorId cyberdemon = doom.put("cyberdemon", 1000, 80);
        if (survived) doom.hit(barrel, 1, player);
        doom.hit(barrel, 20, player);
        doom.step(16);
        EXPECT_EQ(doom.last(EventType::damaged, baron).amount, 128 - 50);
        EXPECT_EQ(doom.last(EventType::damaged, baron).other, survived ? player : ActorId{});
        EXPECT_EQ(doom.count(EventType::damaged, cyberdemon), 0U);
    }
}

TEST(DoomDeath, OverkillGibsAndTroopersDrop) {
    for (const int damage : {60, 61}) {
        Doom doom(arena());
        doom.hit(doom.put("shotgun guy", 1000), damage);
        EXPECT_EQ(doom.state(doom.only("corpse")), damage == 60 ? "death" : "gib");
        EXPECT_EQ(doom.population("monster"), 0U);
        doom.step(20);
        const ActorId player = doom.put("player", 900);
        must(doom->walk(player, {1100, 0}));
        doom.step(40);
        EXPECT_EQ(doom.population("shotgun"), 0U);
        EXPECT_EQ(doom.number(player, "shells"), 4);
    }
}

TEST(DoomDeath, APainElementalLeavesThreeSouls) {
    Doom doom(arena());
    doom.kill(doom.put("pain elemental", 1000));
    doom.step(60);
    EXPECT_EQ(doom.population("lost soul"), 3U);
    EXPECT_EQ(doom.population("corpse"), 0U);
}

TEST(DoomDeath, AnArchVileRaisesTheSameMonsterWhoCanDieAgain) {
    Doom doom(arena());
    const ActorId imp = doom.put("imp", 400);
    doom.hit(imp, 60);
    doom.step(40);
    doom.put("player", 4000);
    const ActorId vile = doom.put("arch-vile", 200);
    doom.step(35);
    ASSERT_TRUE(doom.exists(imp));
    EXPECT_EQ(doom.state(vile), "heal");
    EXPECT_EQ(doom.state(imp), "raise");
    EXPECT_EQ(doom.health(imp), 60);
    EXPECT_EQ(doom.population("corpse"), 0U);
    doom.step(40);
    EXPECT_EQ(doom.steps(vile, "heal"), (std::vector<double>{10, 10, 10}));
    doom.hit(imp, 60);
    EXPECT_EQ(doom.last(EventType::died, imp).life, 2U);
}

TEST(DoomBlows, AnArchVileThrowsAndPushesItsVictim) {
    Doom doom(game_of({{.rooms = {{.width = 2048, .ceiling = 512}}}}, "Misc 0\nInitial Health = 1000\n"));
    const ActorId player = doom.put("player", 1000);
    const ActorId vile = doom.put("arch-vile", 500);
    doom.until([&] { return doom.health(player) < 1000; });
    must(doom->remove(vile));
    doom.step(10);
    EXPECT_NEAR(doom.z(player), 50, 6);
    doom.step(40);
    EXPECT_EQ(doom.z(player), 0);
    // An eighth of a unit a tic for each point, which friction takes away.
    EXPECT_NEAR(doom.x(player) - 1000, (1000 - doom.health(player)) / 8 / (1 - 0.90625), 12);
    must(doom->walk(player, {1500, 0}));
    doom.step(60);
    EXPECT_EQ(doom.x(player), 1500);
}

TEST(DoomSkills, EachHasItsThings) {
    const Content content =
        game_of({{.rooms = {{.width = 1024}},
                  .things = {{3004, 100, 0, 0, 1}, {3001, 200, 0, 0, 2}, {3002, 300, 0, 0, 4}, {16, 500, 0, 0, 23}}}});
    for (const auto& [skill, kind] : {std::pair{"itytd", "zombieman"},
                                      {"hntr-fast", "zombieman"},
                                      {"hmp", "imp"},
                                      {"uv", "demon"},
                                      {"nightmare", "demon"}}) {
        Doom doom(content, skill);
        EXPECT_EQ(doom.info(doom.only("monster")).kind, kind);
        const ActorId player = doom.put("player", 900);
        doom.hit(player, 10);
        EXPECT_EQ(doom.health(player), skill == std::string{"itytd"} ? 95 : 90);
    }
}

TEST(DoomBot, OpensADoorArmsItselfFightsAndComesBack) {
    const Hall hall{
        .rooms = {{}, {.width = 16, .ceiling = 0, .line_type = 1}, {.width = 600, .line_type = 1, .flipped = true}},
        .things = {{1, 50}, {2001, 150, 150}, {3001, 800}}};
    Doom doom(game_of({hall}));
    const ActorId bot = must(doom->spawn("bot"));
    doom.step(600);
    EXPECT_EQ(doom.last(EventType::died).other, bot);
    EXPECT_EQ(doom.last(EventType::used, bot).name, "shotgun");
    doom.kill(bot);
    doom.step(110);
    EXPECT_EQ(doom.info(bot).life, 2U);
    EXPECT_EQ(doom.health(bot), 100);
}

}  // namespace
}  // namespace mobwright::test
