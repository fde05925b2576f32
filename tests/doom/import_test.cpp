// What an import makes of patches, of bad WADs, and of Freedoom.
#include "doom/maps.hpp"
#include "import/doom/map.hpp"
#include "import/doom/sources.hpp"

namespace mobwright::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Hall room() { return {.rooms = {{.width = 2048}}, .things = {{1, 100}, {3001, 1000, 0, 180}}}; }

std::string refusal_of(const Lumps& lumps, const std::string& patch = {}) {
    const load::Scratch scratch;
    const Result<import::Report> report = import_into(scratch, {lumps}, patch);
    EXPECT_FALSE(std::filesystem::exists(scratch.path() / "game"));
    return report ? "imported" : to_string(report.error());
}

Lumps with_bytes(std::size_t lump, std::size_t at, const std::string& bytes) {
    Lumps lumps = room().lumps();
    lumps[lump].second.replace(at, bytes.size(), bytes);
    return lumps;
}

TEST(DoomImport, ABadMapIsRefusedByItsLumpAndCause) {
    EXPECT_THAT(refusal_of(with_bytes(2, 16, shorts({99}))),
                HasSubstr("map MAP01: lump 2 (LINEDEFS) has an index out of range: entry 1 names vertex 99"));
    EXPECT_THAT(refusal_of(with_bytes(2, 12, shorts({7}))), HasSubstr("entry 0 names sidedef 7"));
    EXPECT_THAT(refusal_of(with_bytes(3, 28, shorts({1}))),
                HasSubstr("lump 3 (SIDEDEFS) has an index out of range: entry 0 names sector 1"));
    Lumps lumps = room().lumps();
    lumps[1].second.pop_back();
    EXPECT_THAT(refusal_of(lumps), HasSubstr("lump 1 (THINGS) is cut short"));
    lumps.emplace_back("BEHAVIOR", "ACS");
    EXPECT_THAT(refusal_of(lumps), HasSubstr("lump 6 (BEHAVIOR) shows that it is in the Hexen format"));
    lumps = room().lumps();
    lumps.pop_back();
    EXPECT_THAT(refusal_of(lumps), HasSubstr("lump 0 (MAP01) is not followed by a SECTORS lump"));
    EXPECT_THAT(refusal_of({{"MAP01", ""}, {"TEXTMAP", "namespace"}, {"ENDMAP", ""}}),
                HasSubstr("lump 1 (TEXTMAP) shows that it is in the UDMF format"));
    EXPECT_THAT(refusal_of({{"DEHACKED", ""}}), HasSubstr("there is no map"));
    EXPECT_THAT(refusal_of(room().lumps(), "Frame 5\nNext frame = -3\n"),
                HasSubstr("mod.deh:2: error: frame -3 is out of range"));
}

TEST(DoomImport, LaterWadsAndPatchesWin) {
    Lumps first{{"MAP01", ""},
                {"TEXTMAP", ""},
                {"ENDMAP", ""},
                {"DEHACKED", "Thing 12\nHit points = 1\nMass = 1\nPain chance = 1"}};
    Lumps second = room().lumps();
    second.emplace_back("DEHACKED", "Thing 12\nHit points = 2\nMass = 2");
    const load::Scratch scratch;
    scratch.write("More.BEX", "Thing 12\nHit points = 9\nMissile damage = 4");
    must(import_into(scratch, {first, second}, "include notext more.bex\nThing 12\nHit points = 3"));
    const Doom doom(must(load_game(scratch.path() / "game")));
    const ActorId imp = doom.only("imp");
    EXPECT_EQ(doom.number(imp, "pain_chance"), 1);
    EXPECT_EQ(doom.number(imp, "mass"), 2);
    EXPECT_EQ(doom.health(imp), 3);
    EXPECT_EQ(doom.number(imp, "power"), 4);
}

TEST(DoomImport, ListsWhatItDoesNotRun) {
    const Hall hall{
        .rooms = {{.type = 9}, {.type = 1024, .line_type = 260}, {.line_type = 48}, {.line_type = 62, .line_tag = 5}},
        .things = {{4444, 100}}};
    const load::Scratch scratch;
    must(import_into(scratch, {hall.lumps()},
                     "Thing 12\nBits = SOLID+SHOOTABLE+FRIEND\nColour = 1\nFrame 14\nDuration = 1\n[CODEPTR]\nFrame "
                     "444 = LineEffect\n[STRINGS]\nA = b"));
    EXPECT_THAT(scratch.read("game/LEFT-OUT.md"),
                AllOf(HasSubstr("MAP01: type 9"), HasSubstr("MAP01: type 1024"), HasSubstr("MAP01: type 260"),
                      HasSubstr("MAP01: type 48"), HasSubstr("MAP01: type 62"), HasSubstr("MAP01: type 4444"),
                      HasSubstr("imp: FRIEND"), HasSubstr("Colour"), HasSubstr("Frame 14"), HasSubstr("LineEffect"),
                      HasSubstr("[STRINGS]")));
}

TEST(DoomImport, ListsTheFiguresThatItDoesNotUse) {
    const load::Scratch scratch;
    must(import_into(scratch, {room().lumps()},
                     "Thing 38\nMass = 1\nFrame 454\nArgs2 = 9\n[CODEPTR]\nFrame 454 = MonsterBulletAttack"));
    EXPECT_THAT(scratch.read("game/LEFT-OUT.md"),
                AllOf(HasSubstr("`puff`"), HasSubstr("MonsterBulletAttack: vertical spread")));
}

TEST(DoomImport, ARingOfZeroTicFramesTakesATicATurn) {
    std::string patch = sturdy_player;
    for (int frame = 444; frame <= 451; ++frame) patch += "Frame " + std::to_string(frame) + "\nDuration = 0\n";
    Doom doom(game_of({room()}, patch));
    const ActorId imp = doom.only("imp");
    must(doom->set(imp, "reaction", Number(1000)));
    doom.put("player", 100);
    doom.until([&] { return doom.state(imp) == "run"; });
    const double from = doom.x(imp);
    doom.step(5);
    EXPECT_EQ(std::abs(doom.x(imp) - from), 5 * 8 * 8);
}

TEST(DoomImport, ALoopThroughActionsIsAFaultAndTheGameGoesOn) {
    Doom doom(game_of({room()}, "Thing 12\nClose attack frame = 444\n"));
    doom.put("player", 960);
    doom.step(100);
    EXPECT_THAT(doom.faults(), HasSubstr("'imp' changed state 100 times without waiting"));
}

TEST(DoomImport, RunsANewMonsterOfMbf21) {
    Hall hall = room();
    hall.things = {{9000, 1000, 0, 180}};
    Doom doom(game_of({hall}, std::string{sturdy_player} + R"(Doom version = 2021
Thing 200 (Gun Turret!)
ID # = 9000
Hit points = 50
Width = 1048576
Height = 3670016
Bits = SOLID+SHOOTABLE+COUNTKILL
Initial frame = 2000
First moving frame = 2001
Dropped item = 55
Frame 2000
Duration = 5
Frame 2001
Duration = 0
Next frame = 2002
Args1 = 2003
Args2 = 25
Frame 2002
Duration = 10
Next frame = 2001
Args3 = 2
Args4 = 7
Args5 = 1
Frame 2003
Duration = 1
Next frame = 2004
Args1 = 34
Frame 2004
Duration = 1
Next frame = 2005
Args1 = 31
Args4 = 6553600
Frame 2005
Args1 = 4
[CODEPTR]
Frame 2000 = Look
Frame 2001 = JumpIfHealthBelow
Frame 2002 = MonsterBulletAttack
Frame 2003 = MonsterProjectile
Frame 2004 = SpawnObject
Frame 2005 = RemoveFlags
)"));
    const ActorId turret = doom.only("gun turret 200");
    const ActorId player = doom.put("player", 500);
    doom.until([&] { return doom.target(turret) == player; });
    doom.step(15);
    EXPECT_EQ(doom.health(player), 1000000 - 4 * 7);
    doom.hit(turret, 26);
    doom.step(10);
    EXPECT_EQ(doom.link(doom.only("rocket"), "owner"), turret);
    EXPECT_EQ(doom.at(doom.only("barrel")), (Point{1000, -100}));
    EXPECT_EQ(outcome(doom->damage(turret, 100)), "cancelled");
    must(doom->set(turret, "shootable", true));
    doom.kill(turret);
    EXPECT_EQ(doom.population("medikit"), 1U);
}

/// A few maps of an IWAD, with its patch.
Lumps part_of(const std::filesystem::path& iwad, const std::vector<std::string>& maps) {
    import::doom::Sources sources;
    const std::vector<import::doom::Lump> all = must(import::doom::read_wad(must(sources.read(iwad)), "iwad"));
    Lumps lumps;
    for (const import::doom::MapLumps map : import::doom::find_maps(all)) {
        if (std::ranges::count(maps, map.front().name) == 0) continue;
        for (const import::doom::Lump& lump : map) lumps.emplace_back(lump.name, lump.bytes);
    }
    for (const import::doom::Lump& lump : all) {
        if (lump.name == "DEHACKED") lumps.emplace_back(lump.name, lump.bytes);
    }
    return lumps;
}

TEST(DoomImport, ABotFightsThroughFreedoomWithTheSameFutureAfterALoad) {
    const std::filesystem::path iwad = "/usr/share/games/doom/freedoom2.wad";
    if (!std::filesystem::exists(iwad)) GTEST_SKIP() << "Freedoom is not installed";
    const load::Scratch scratch;
    EXPECT_THAT(load::told(must(import_into(scratch, {part_of(iwad, {"MAP01", "MAP02"})})).warnings),
                testing::IsEmpty());
    const Content content = must(load_game(scratch.path() / "game"));
    for (const char* level : {"MAP01", "MAP02"}) {
        const WorldOptions options{.seed = 1, .difficulty = "nightmare", .level = level, .events = {}};
        World whole = must(World::create(content, options));
        must(whole.spawn("bot", {.level = level}));
        World cut = must(World::load(content, whole.save()));
        whole.step(1500);
        for (int piece = 0; piece < 15; ++piece) {
            cut.step(100);
            cut = must(World::load(content, cut.save()));
        }
        EXPECT_EQ(cut.hash(), whole.hash());
        EXPECT_GT(whole.census().deaths, 2U);
        EXPECT_EQ(whole.census().faults, 0U);
    }
}

}  // namespace
}  // namespace mobwright::test
