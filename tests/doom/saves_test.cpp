// What Doom's own saves lose or spoil. Stage::step saves and loads a twin at every tick, and compares the futures.
#include "doom/maps.hpp"

namespace mobwright::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::IsEmpty;
using testing::Not;

void set_demon_running(Doom& doom) {
    doom.put("player", 4000);
    doom.put("demon", 100);
    doom.run(15);
}

void expect_run_steps(Doom& doom, double tics) {
    doom.forget();
    doom.run(10);
    EXPECT_THAT(doom.steps(doom.only("demon"), "run"), AllOf(Not(IsEmpty()), Each(tics)));
}

TEST(DoomSaves, ADemonKeepsItsSpeedThroughTenLoadsEitherWay) {
    for (const bool nightmare : {true, false}) {
        Doom saved(arena(), nightmare ? "nightmare" : "hmp");
        set_demon_running(saved);
        for (int round = 0; round < 10; ++round) {
            const std::vector<std::byte> save = saved->save();
            Doom other(arena(), nightmare ? "hmp" : "nightmare");
            set_demon_running(other);
            *saved.operator->() = must(World::load(arena(), save));
            // The two worlds share one content, side by side.
            expect_run_steps(saved, nightmare ? 1 : 2);
            expect_run_steps(other, nightmare ? 2 : 1);
        }
    }
}

TEST(DoomSaves, AThousandfoldDemonBehindAShutDoorTakesAStepATick) {
    const Hall hall{.rooms = {{}, {.width = 16, .ceiling = 0}, {}}, .things = {{3002, 400}}};
    Doom doom(game_of({hall}, "", "[difficulty.blur]\nmodify.demon = 'haste *= 1000'"), "blur");
    const ActorId demon = doom.only("demon");
    const ActorId player = doom.put("player", 100);
    doom.hit(demon, 1, player);
    doom.step(20);
    doom.forget();
    doom.step(100);
    EXPECT_EQ(doom.steps(demon, "run"), std::vector<double>(100, 1));
    EXPECT_EQ(doom.target(demon), player);
    EXPECT_GT(doom.x(demon), 272);
}

TEST(DoomSaves, TroopersWokenByAShotGoOnHunting) {
    Doom doom(arena());
    const ActorId player = doom.put("player", 100, 0, 180);
    const std::vector troopers{doom.put("zombieman", 900, 100), doom.put("zombieman", 900, -100)};
    doom.step(50);
    for (const ActorId trooper : troopers) EXPECT_EQ(doom.state(trooper), "idle");
    doom.fire(player);
    doom.step(11);
    doom.reload();
    doom.step(150);
    for (const ActorId trooper : troopers) {
        EXPECT_EQ(doom.target(trooper), player);
        EXPECT_LT(doom.x(trooper), 850);
    }
}

TEST(DoomSaves, ASpiderAndACyberdemonHaveTheSameWinner) {
    std::vector<Happening> deaths;
    for (const bool saving : {false, true}) {
        Doom doom(arena());
        const ActorId spider = doom.put("spider", 1500);
        const ActorId cyberdemon = doom.put("cyberdemon", 2100);
        doom.hit(spider, 1, cyberdemon);
        doom.until(
            [&] {
                if (saving) doom.reload();
                return doom->census().deaths > 0;
            },
            20'000);
        deaths.push_back(doom.last(EventType::died));
        EXPECT_EQ(deaths.back().other, deaths.back().actor == spider ? cyberdemon : spider);
        EXPECT_GT(doom.count(EventType::damaged, cyberdemon), 20U);
    }
    EXPECT_EQ(deaths[0], deaths[1]);
}

TEST(DoomSaves, AMissileKeepsItsOwner) {
    Doom doom(arena());
    const ActorId imp = doom.put("imp", 1000);
    const ActorId barrel = doom.put("barrel", 1500);
    doom.hit(imp, 1, barrel);
    doom.until([&] { return doom.population("imp fireball") > 0; });
    doom.reload();
    doom.step(60);
    EXPECT_EQ(doom.last(EventType::damaged, barrel).other, imp);
}

// Whether it homes depends on the world's clock, which a load must not shift.
TEST(DoomSaves, RevenantMissilesHomeOrNotAsBefore) {
    int homed = 0;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Doom doom(arena(), "uv", seed);
        const ActorId player = doom.put("player", 4000);
        const ActorId revenant = doom.put("revenant", 1000);
        doom.until([&] { return doom.population("revenant missile") > 0; });
        const ActorId missile = doom.only("revenant missile");
        must(doom->remove(revenant));
        must(doom->place(player, {"MAP01", {1800, 1500}}));
        const Number before = doom.info(missile).facing;
        doom.reload();
        doom.step(20);
        homed += doom.info(missile).facing != before ? 1 : 0;
    }
    EXPECT_GT(homed, 1);
    EXPECT_LT(homed, 11);
}

TEST(DoomSaves, AnArchVileKeepsItsFireAndItsVictim) {
    Doom doom(arena());
    const ActorId player = doom.put("player", 1500);
    const ActorId vile = doom.put("arch-vile", 1000);
    doom.until([&] { return doom.state(vile) == "missile"; });
    const Tick began = doom->tick();
    doom.step(20);
    doom.reload();
    must(doom->place(player, {"MAP01", {1500, 300}}));
    doom.step(10);
    EXPECT_EQ(doom.at(doom.link(vile, "tracer")).y, 300);
    doom.step(40);
    const std::vector<Happening> hits = doom.events(EventType::damaged, player);
    ASSERT_EQ(hits.size(), 2U);
    EXPECT_EQ(hits[0].amount, 20);
    EXPECT_NEAR(hits[1].amount, 65, 5);
    EXPECT_EQ(hits[1].tick - began, 66);
    EXPECT_EQ(hits[1].other, vile);
}

TEST(DoomSaves, ASectorRemembersANoiseAndAPlayerTheirAttacker) {
    Doom doom(arena());
    const ActorId player = doom.put("player", 100, 0, 180);
    const ActorId barrel = doom.put("barrel", 100, 500);
    doom.fire(player);
    doom.hit(player, 1, barrel);
    doom.step(100);
    doom.reload();
    const ActorId latecomer = doom.put("imp", 2000);
    doom.step(11);
    EXPECT_EQ(doom.target(latecomer), player);
    EXPECT_EQ(doom.link(player, "last_attacker"), barrel);
}

TEST(DoomSaves, TheBossKeepsItsTurnOfSpotsAndItsCubesTheirWay) {
    const Hall hall{.rooms = {{.width = 1024}, {.width = 16, .ceiling = 0}, {}},
                    .things = {{89, 100}, {87, 700, 100}, {87, 1200, -100}}};
    const Content content = game_of({hall}, sturdy_player);
    for (const auto& [skill, cubes] : {std::pair{"uv", 4U}, std::pair{"hntr", 2U}}) {
        Doom doom(content, skill);
        doom.put("player", 300, -200);
        std::vector<double> spots;
        for (int turn = 0; turn < 4; ++turn) {
            doom.step(turn == 0 ? 200 : 150);
            doom.reload();
            for (const ActorId cube : doom->actors("cube")) spots.push_back(doom.x(doom.target(cube)));
        }
        doom.step(120);
        ASSERT_EQ(spots.size(), cubes);
        for (std::size_t turn = 0; turn < cubes; ++turn) EXPECT_EQ(spots[turn], turn % 2 == 0 ? 700 : 1200);
        EXPECT_THAT(doom.events(EventType::spawned),
                    testing::Contains(testing::Field(&Happening::kind, "cube fire")).Times(cubes));
        EXPECT_GT(doom.population("monster"), 0U);
    }
}

TEST(DoomSaves, NightmareStillRespawnsAfterALoad) {
    const Content content = game_of({{.rooms = {{.width = 1024}}, .things = {{3001, 200, 50, 90, in_ambush}}}});
    for (const bool nightmare : {true, false}) {
        Doom doom(content, nightmare ? "nightmare" : "uv-fast");
        const ActorId first = doom.only("imp");
        must(doom->place(first, {"MAP01", {800, 0}}));
        doom.hit(first, 60);
        doom.step(420);
        doom.reload();
        EXPECT_EQ(doom.population("imp"), 0U);
        doom.run(20'000);
        ASSERT_EQ(doom.population("imp"), nightmare ? 1U : 0U);
        EXPECT_EQ(doom.population("imp corpse"), nightmare ? 0U : 1U);
        if (!nightmare) continue;
        const ActorId second = doom.only("imp");
        EXPECT_NE(second, first);
        EXPECT_EQ(doom.at(second), (Point{200, 50}));
        EXPECT_EQ(doom.info(second).facing, 90);
        EXPECT_EQ(doom.value(second, "ambush"), Value{true});
        EXPECT_EQ(doom.number(second, "reaction"), 18);
    }
}

TEST(DoomSaves, OneOnTheBrinkOfALedgeStaysOnIt) {
    Doom doom(game_of({{.rooms = {{.floor = 64, .ceiling = 256}, {.ceiling = 256}}}}));
    const ActorId player = doom.put("player", 230);
    must(doom->walk(player, {264, 0}));
    doom.step(20);
    doom.reload();
    doom.step(20);
    EXPECT_EQ(doom.at(player), (Point{264, 0, 64}));
}

}  // namespace
}  // namespace mobwright::test
