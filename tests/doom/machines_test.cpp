// Doors, lifts, floors, crushers, teleporters and exits. Stage::step saves each of them at every tick of its move.
#include "doom/maps.hpp"
#include "import/doom/line_types.hpp"

namespace mobwright::test {
namespace {

Hall door_hall(int type, std::vector<Placed> things = {}) {
    return {.rooms = {{}, {.width = 64, .ceiling = 0, .line_type = type}, {}}, .things = std::move(things)};
}

/// A new player walks east over the line at that x.
ActorId cross(Doom& doom, double line) {
    const ActorId player = doom.put("player", line - 4);
    must(doom->move(player, 0));
    return player;
}

TEST(DoomMachines, EveryTypeOfDoom19IsKnown) {
    for (int type = 1; type <= 141; ++type) {
        const bool unused = type == 78 || type == 85;
        EXPECT_EQ(import::doom::line_types().count(type) + (import::doom::is_cosmetic_line(type) ? 1 : 0),
                  unused ? 0U : 1U)
            << type;
    }
}

TEST(DoomMachines, ADoorOpensWaitsAndShutsButNotOnAnyone) {
    Doom doom(game_of({door_hall(1)}));
    const ActorId door = doom.only("ceiling");
    const ActorId player = doom.put("player", 220);
    must(doom->interact(player, doom.only("door")));
    doom.step(30);
    EXPECT_EQ(doom.z(door), 62);
    doom.step(180);
    EXPECT_EQ(doom.z(door), 124);
    doom.step(65);
    EXPECT_EQ(doom.z(door), 0);

    must(doom->interact(player, doom.only("door")));
    must(doom->walk(player, {230, 0}));
    doom.step(70);
    must(doom->walk(player, {288, 0}));
    doom.step(220);
    EXPECT_EQ(doom.z(door), 124);
    EXPECT_EQ(doom.health(player), 100);
}

TEST(DoomMachines, ALockedDoorNeedsItsKey) {
    Doom doom(game_of({door_hall(26, {{5, 100}, {13, 200}})}));
    const ActorId player = doom.put("player", 150);
    for (const double key : {200, 100}) {
        must(doom->walk(player, {key, 0}));
        doom.step(20);
        must(doom->walk(player, {230, 0}));
        doom.step(20);
        must(doom->interact(player, doom.only("door")));
        doom.step(5);
        EXPECT_EQ(doom.z(doom.only("ceiling")) > 0, key == 100);
    }
}

TEST(DoomMachines, MonstersOpenOnlyPlainDoors) {
    for (const auto& [type, flags] : {std::pair{1, 0}, {1, 32}, {117, 0}}) {
        Hall hall = door_hall(type, {{3002, 100}});
        hall.rooms[1].line_flags = flags;
        Doom doom(game_of({hall}, sturdy_player));
        doom.hit(doom.only("demon"), 1, doom.put("player", 540));
        doom.step(300);
        EXPECT_EQ(doom.x(doom.only("demon")) > 320, type == 1 && flags == 0) << type << " " << flags;
    }
}

TEST(DoomMachines, ALiftCarriesItsRider) {
    Doom doom(game_of(
        {{.rooms = {{.ceiling = 256}, {.floor = 96, .ceiling = 256, .tag = 1, .line_type = 62, .line_tag = 1}}}}));
    const ActorId player = doom.put("player", 220);
    must(doom->interact(player, doom.only("switch")));
    doom.step(30);
    must(doom->walk(player, {350, 0}));
    doom.step(110);
    EXPECT_EQ(doom.z(player), 48);
    doom.reload();
    doom.step(20);
    EXPECT_EQ(doom.z(player), 96);
}

TEST(DoomMachines, AStoppedLiftGoesOnFromWhereItWas) {
    const Hall hall{.rooms = {{},
                              {.line_type = 87, .line_tag = 1},
                              {.line_type = 89, .line_tag = 1},
                              {.floor = -200},
                              {.tag = 1},
                              {.floor = 60}}};
    Doom doom(game_of({hall}));
    const ActorId lift = doom.only("floor");
    must(doom->remove(cross(doom, 256)));
    doom.step(19);
    cross(doom, 512);
    const double stopped = doom.z(lift);
    EXPECT_EQ(std::abs(stopped), 20);
    doom.reload();
    doom.step(50);
    EXPECT_EQ(doom.z(lift), stopped);
    cross(doom, 256);
    doom.step(19);
    EXPECT_EQ(doom.z(lift), 2 * stopped);
}

TEST(DoomMachines, FloorsAndCeilingsFindTheirHeights) {
    struct Case {
        int type;
        double height;
    };
    const std::vector<Case> cases{{19, 40}, {36, 48}, {38, -16}, {5, 200}, {56, 192}, {119, 40},
                                  {58, 24}, {30, 18}, {40, 400}, {44, 8},  {3, 0},    {2, 196}};
    Hall hall{.rooms = {{}}};
    for (const Case& each : cases) hall.rooms.push_back({.width = 100, .line_type = each.type, .line_tag = each.type});
    for (const Case& each : cases) {
        const int floor = each.type == 19 || each.type == 36 ? 100 : 0;
        hall.rooms.insert(hall.rooms.end(), {{.floor = -16, .ceiling = 200},
                                             {.floor = floor, .ceiling = 300, .tag = each.type},
                                             {.floor = 40, .ceiling = 400}});
    }
    Lumps lumps = hall.lumps();
    lumps.emplace_back("TEXTURE1", shorts({1, 0, 8, 0}) + std::string{"STEP\0\0\0\0", 8} + shorts({0, 0, 64, 18}));
    const load::Scratch scratch;
    must(import_into(scratch, {lumps}));
    Doom doom(must(load_game(scratch.path() / "game")));
    for (std::size_t at = 0; at < cases.size(); ++at) cross(doom, 256 + 100.0 * static_cast<double>(at));
    doom.step(300);
    const std::vector<ActorId> planes = doom->actors("plane");
    ASSERT_EQ(planes.size(), cases.size());
    for (std::size_t at = 0; at < cases.size(); ++at) EXPECT_EQ(doom.z(planes[at]), cases[at].height) << cases[at].type;
}

TEST(DoomMachines, StairsRiseByFractionsUpToAnotherFlat) {
    Doom doom(game_of({{.rooms = {{}, {.line_type = 8, .line_tag = 1}, {.tag = 1}, {}, {}, {.flat = "OTHER"}}}}));
    cross(doom, 256);
    const std::vector<ActorId> steps = doom->actors("floor");
    ASSERT_EQ(steps.size(), 3U);
    doom.step(4);
    doom.reload();
    EXPECT_EQ(doom.z(steps[0]), 1.25);
    doom.step(100);
    for (std::size_t at = 0; at < 3; ++at) EXPECT_EQ(doom.z(steps[at]), 8 * static_cast<double>(at + 1));
}

TEST(DoomMachines, ADonutLevelsItsPillarAndItsRing) {
    const Hall hall{.rooms = {{.floor = 8, .line_type = 9, .line_tag = 1},
                              {.floor = -8, .flipped = true},
                              {.floor = 40, .tag = 1}}};
    Doom doom(game_of({hall}));
    must(doom->interact(doom.put("player", 30), doom.only("switch")));
    doom.step(70);
    EXPECT_EQ(doom.population("floor"), 3U);
    for (const ActorId floor : doom->actors("floor")) EXPECT_EQ(doom.z(floor), 8);
}

TEST(DoomMachines, ACrusherKillsAndGoesOn) {
    Doom doom(game_of({{.rooms = {{}, {.line_type = 6, .line_tag = 1}, {.tag = 1}}, .things = {{3001, 640}}}}));
    const ActorId imp = doom.only("imp");
    must(doom->remove(cross(doom, 256)));
    doom.step(115);
    const std::vector<Happening> hits = doom.events(EventType::damaged, imp);
    ASSERT_EQ(hits.size(), 6U);
    EXPECT_EQ(hits[1].tick - hits[0].tick, 4);
    EXPECT_GT(doom.z(doom.only("ceiling")), 100);
    doom.step(60);
    EXPECT_LT(doom.z(doom.only("ceiling")), 40);
}

TEST(DoomMachines, ATeleporterWorksFromItsFrontAndOnlyPlayersTelefrag) {
    const Hall hall{
        .rooms = {{}, {.line_type = 97, .line_tag = 1}, {.width = 16, .ceiling = 0}, {.floor = 32, .tag = 1}},
        .things = {{14, 700, 0, 90}, {3002, 700}}};
    Doom doom(game_of({hall}));
    const ActorId squatter = doom.only("demon");
    const ActorId imp = doom.put("imp", 250, 200);
    must(doom->launch(imp, {8, 0}, 1));
    const ActorId player = doom.put("player", 260);
    must(doom->move(player, 180));
    doom.step(1);
    EXPECT_EQ(doom.x(imp), 258);
    EXPECT_LT(doom.x(player), 256);
    must(doom->walk(player, {400, 0}));
    doom.step(5);
    EXPECT_EQ(doom.at(player), (Point{700, 0, 32}));
    EXPECT_EQ(doom.info(player).facing, 90);
    EXPECT_EQ(doom.last(EventType::died).actor, squatter);
}

TEST(DoomMachines, AGunOpensADoorAndAnExitLeadsOn) {
    const Hall first{
        .rooms = {{.line_type = 11}, {.width = 16, .ceiling = 0, .tag = 1, .line_type = 46, .line_tag = 1}, {}}};
    Doom doom(game_of({first, {.rooms = {{}}, .things = {{1, 70, 80}}, .name = "MAP02"}}));
    const ActorId player = doom.put("player", 30);
    doom.fire(player);
    doom.step(70);
    EXPECT_EQ(doom.z(doom.only("ceiling")), 124);
    must(doom->interact(player, doom.only("switch")));
    EXPECT_EQ(doom.info(player).level, "MAP02");
    EXPECT_EQ(doom.at(player), (Point{70, 80}));
}

TEST(DoomMachines, TheLastBossLowersItsWallAndTheLastKeenOpensItsDoor) {
    const Hall hall{.rooms = {{.width = 1024, .ceiling = 256}, {.floor = 64, .tag = 666}},
                    .things = {{67, 400}, {67, 600}, {72, 800}},
                    .name = "MAP07"};
    Doom doom(game_of({hall}, sturdy_player));
    doom.put("player", 30);
    for (const ActorId boss : doom->actors("mancubus")) {
        EXPECT_EQ(doom.z(doom.only("floor")), 64);
        doom.kill(boss);
        doom.step(130);
    }
    EXPECT_EQ(doom.z(doom.only("floor")), 0);
    EXPECT_EQ(doom.z(doom.only("keen")), 256 - 72);
    doom.kill(doom.only("keen"));
    doom.step(140);
    EXPECT_EQ(doom.z(doom.only("ceiling")), 252);
}

TEST(DoomMachines, SlimeBurnsAndATimedDoorShuts) {
    Doom doom(game_of({{.rooms = {{.type = 5}, {.type = 10}}}}));
    const ActorId player = doom.put("player", 100);
    doom.step(100);
    EXPECT_EQ(doom.health(player), 70);
    must(doom->remove(player));
    doom.run(940);
    EXPECT_EQ(doom.z(doom.only("ceiling")), 128);
    doom.step(80);
    EXPECT_EQ(doom.z(doom.only("ceiling")), 0);
}

}  // namespace
}  // namespace mobwright::test
