// One village and its cave, drawn in each editor and played with the kinds that docs/maps.md gives.
#include <gmock/gmock.h>

#include <cmath>

#include "content/level_tally.hpp"
#include "load/map_files.hpp"
#include "load/scratch.hpp"
#include "mobwright/load.hpp"
#include "support/stage.hpp"

namespace mobwright::load {
namespace {

using test::must;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

// A wall with two doors runs down column 5, and the top right corner is water.
constexpr const char* walls = "0,0,0,0,0,1,0,0, 0,0,0,0,0,0,0,0, 0,0,0,0,0,1,0,0, 0,0,0,0,0,0,0,0, 0,0,0,0,0,1,0,0";
constexpr const char* grid = "0,0,0,0,0,1,0,3, 0,0,0,0,0,0,0,0, 0,0,0,0,0,2,0,0, 0,0,0,0,0,0,0,0, 0,0,0,0,0,1,0,0";

constexpr const char* basics = R"(
[game]
format = 1
player = "hero"
level  = "village"
vars   = { health = 10 }
[kind.hero]
tags  = ["player"]
vital = "health"
body  = { radius = 0.4, speed = 5 }
[kind.rat]
vital = "health"
[kind."giant rat"]
extends = "rat"
)";

/// The manual's blocks of TOML that define kinds.
std::string kinds_of_the_manual() {
    std::ifstream page(MOBWRIGHT_SOURCE_DIR "/docs/maps.md");
    std::string kinds;
    bool inside = false;
    for (std::string line; std::getline(page, line);) {
        inside = line.starts_with("[kind.") || (inside && line != "```");
        if (inside) kinds += line + "\n";
    }
    return kinds;
}

class MapGame : public testing::Test {
protected:
    MapGame() { folder.write("game.toml", basics + kinds_of_the_manual()); }

    void draw_in_xml(const std::string& route = "polygon") const {
        draw_tiled("maps/village.tmx", fmt::format(R"xml(<map width="8" height="5" tilewidth="16" tileheight="16">
        <layer name="walls"><data encoding="csv">{}</data></layer><objectgroup name="things">
        <object id="1" type="hero" x="72" y="24"/>
        <object id="2" type="guard" x="8" y="8"><properties><property name="post" type="object" value="3"/></properties></object>
        <object id="3" type="waypoint" x="8" y="8"><{} points="0,0 48,0 48,64"/></object>
        <object id="4" type="spawner" x="8" y="72"><properties><property name="what" value="giant rat"/>
        <property name="delay" value="2s"/></properties></object>
        <object id="5" type="lever" x="72" y="8"><properties><property name="opens" type="list">
        <item type="object" value="6"/><item type="object" value="7"/></property></properties></object>
        <object id="6" type="door" x="80" y="16" width="16" height="16"/>
        <object id="7" type="door" x="80" y="48" width="16" height="16"/>
        <object id="8" type="portal" x="120" y="24"><properties><property name="to" value="spot('cave', 'entrance')"/>
        </properties></object></objectgroup></map>)xml",
                                                   walls, route));
    }

    void draw_in_json(const std::string& route = "polygon") const {
        draw_tiled("maps/village.tmj", fmt::format(R"json({{"width": 8, "height": 5, "tilewidth": 16, "tileheight": 16,
        "layers": [{{"type": "tilelayer", "name": "walls", "data": [{}]}}, {{"type": "objectgroup", "objects": [
        {{"id": 1, "type": "hero", "x": 72, "y": 24}},
        {{"id": 2, "type": "guard", "x": 8, "y": 8, "properties": [{{"name": "post", "value": "round"}}]}},
        {{"id": 3, "type": "waypoint", "name": "round", "x": 8, "y": 8, "rotation": 90,
          "{}": [{{"x": 0, "y": 0}}, {{"x": 0, "y": -48}}, {{"x": 64, "y": -48}}]}},
        {{"id": 4, "type": "spawner", "x": 8, "y": 72, "properties": [{{"name": "delay", "value": "2s"}}]}},
        {{"id": 5, "type": "lever", "x": 72, "y": 8, "properties": [{{"name": "opens", "type": "object", "value": 6}},
          {{"name": "opens_2", "type": "object", "value": 7}}]}},
        {{"id": 6, "type": "door", "x": 88, "y": 24}}, {{"id": 7, "type": "door", "x": 88, "y": 56}},
        {{"id": 8, "type": "portal", "x": 120, "y": 24, "properties": [{{"name": "to", "value": "spot('cave', 'entrance')"}}]}}
        ]}}]}})json",
                                                   walls, route));
        folder.write("game.tiled-project", R"({"propertyTypes": [{"type": "class", "name": "spawner", "members": [
            {"name": "what", "type": "string", "value": "giant rat"}, {"name": "delay", "value": "9s"}]}]})");
    }

    void draw_tiled(const std::string& name, const std::string& village) const {
        folder.write(name, village);
        folder.write("maps/cave.tmx", R"(<map width="3" height="2" tilewidth="16" tileheight="16">
            <objectgroup><object id="1" name="entrance" x="40" y="24"/></objectgroup></map>)");
        folder.write("levels.toml",
                     "level.cave.map = 'maps/cave.tmx'\n[level.village]\nblocks = 'walls'\nmap = '" + name + "'");
    }

    void draw_in_ldtk(const std::string& route = "polygon") const {
        using namespace ldtk;
        const std::string points = R"([{"cx": 3, "cy": 0}, {"cx": 3, "cy": 4}])";
        const std::string entities = things(
            {entity("Hero", 4, 1),
             entity("Guard", 0, 0, {field("post", "Array<Point>", points, route == "polygon" ? 7 : 8)}),
             entity("Spawner", 0, 4,
                    {field("what", "LocalEnum.Foe", R"("Giant_rat")"), field("delay", "String", R"("2s")")}),
             entity("Lever", 4, 0, {field("opens", "Array<EntityRef>", "[" + ref("d1") + "," + ref("d2") + "]")}),
             entity("Door", 5, 1, {}, "d1"), entity("Door", 5, 3, {}, "d2"),
             entity("Portal", 7, 1, {field("to", "EntityRef", ref("entrance"))})});
        folder.write("maps/world/Deep.ldtkl", level("Deep", {things({entity("Portal", 2, 1, {}, "entrance")})}));
        folder.write(
            "maps/world.ldtk",
            project(
                {level("Top", {entities, layer("Grid", "IntGrid", fmt::format(R"("intGridCsv": [{}])", grid), 8, 5)}, 8,
                       5),
                 R"({"identifier": "Deep", "externalRelPath": "world/Deep.ldtkl"})"}));
        folder.write("levels.toml", "level.cave.map = 'maps/world.ldtk#Deep'\n" + std::string{ldtk_village});
    }

    void replace(const std::string& file, const std::string& old, const std::string& with) const {
        std::string text = folder.read(file);
        folder.write(file, text.replace(text.find(old), old.size(), with));
    }

    [[nodiscard]] std::vector<std::string> mistakes() const { return told(load_game(folder.path())); }

    /// Through a pack, so that nothing depends on the files.
    [[nodiscard]] World world() const {
        return must(World::create(must(read_pack(must(load_game(folder.path())).pack()))));
    }

    /// The corners of the route in the order that the guard comes to them: A (0, 0), B (3, 0) and C (3, 4).
    [[nodiscard]] std::string round(Tick ticks = 150) const {
        test::Stage stage(world());
        const ActorId guard = stage.only("guard");
        std::string corners = "A";
        for (Tick tick = 0; tick < ticks; ++tick) {
            stage.step();
            const Point at = stage.at(guard);
            for (const auto& [name, x, y] : {std::tuple{'A', 0.5, 0.5}, {'B', 3.5, 0.5}, {'C', 3.5, 4.5}}) {
                const bool is_there = std::hypot(at.x.to_double() - x, at.y.to_double() - y) < 0.2;
                if (is_there && corners.back() != name) corners += name;
            }
        }
        return corners.substr(0, 7);
    }

    static constexpr const char* ldtk_village =
        "[level.village]\nmap = 'maps/world.ldtk#Top'\nblocks = 'Grid#walls'\nstops = 'Grid#water'";
    Scratch folder;
};

class EachEditor : public MapGame, public testing::WithParamInterface<std::string> {
protected:
    void draw(const std::string& route = "polygon") const {
        if (GetParam() == "tmx") draw_in_xml(route);
        if (GetParam() == "tmj") draw_in_json(route);
        if (GetParam() == "ldtk") draw_in_ldtk(route);
    }
};

INSTANTIATE_TEST_SUITE_P(Maps, EachEditor, testing::Values("tmx", "tmj", "ldtk"),
                         [](const auto& each) { return each.param; });

TEST_P(EachEditor, AGuardWalksRoundALoop) {
    draw();
    EXPECT_EQ(round(), "ABCABCA");
}

TEST_P(EachEditor, AGuardWalksALineThereAndBack) {
    draw("polyline");
    EXPECT_EQ(round(), "ABCBABC");
}

TEST_P(EachEditor, ASpawnerRefillsAfterItsDelay) {
    draw();
    test::Stage stage(world());
    const ActorId first = stage.only("giant rat");
    EXPECT_EQ(stage.at(first), (Point{0.5, 4.5}));
    stage.kill(first);
    stage.step(19);
    EXPECT_EQ(stage.population("giant rat"), 0U);
    stage.step(2);
    EXPECT_EQ(stage.population("giant rat"), 1U);
}

TEST_P(EachEditor, ALeverOpensTheDoorsToAPortal) {
    draw();
    test::Stage stage(world());
    const ActorId hero = must(stage->spawn("hero"));
    ASSERT_EQ(stage.at(hero), (Point{4.5, 1.5}));
    stage->walk(hero, {7.5, 1.5});
    stage.step(40);
    EXPECT_LT(stage.at(hero).x, 5);
    EXPECT_EQ(stage.info(hero).level, "village");

    must(stage->interact(hero, stage.only("lever")));
    ASSERT_EQ(stage.population("door"), 2U);
    for (const ActorId door : stage->actors("door")) EXPECT_EQ(stage.value(door, "shut"), Value{false});
    must(stage->walk(hero, {7.5, 1.5}));
    stage.step(40);
    EXPECT_EQ(stage.info(hero).level, "cave");
    EXPECT_EQ(stage.at(hero), (Point{2.5, 1.5}));
}

TEST_F(MapGame, ALineWithItsOwnNextIsWalkedOneWay) {
    draw_in_xml("polyline");
    replace("maps/village.tmx", "<polyline", "<properties><property name='next' value='none'/></properties><polyline");
    EXPECT_EQ(round(), "ABC");
}

TEST_F(MapGame, AnIntGridBlocksByItsValues) {
    draw_in_ldtk();
    const auto blocked = [&] {
        const Content game = must(load_game(folder.path()));
        return content::tally_of(game, game.info().levels.at(1)).blocked;
    };
    EXPECT_EQ(blocked(), 4U);
    replace("levels.toml", "#walls", "#2");
    EXPECT_EQ(blocked(), 2U);
    replace("levels.toml", "#2", "#brik");
    EXPECT_THAT(mistakes(), ElementsAre(HasSubstr("did you mean 'Grid#brick'")));
}

TEST_F(MapGame, AMistakeOfTheGameNamesTheLayerAndTheObject) {
    draw_in_xml();
    replace("maps/village.tmx", R"("lever")", R"("levr" name="pull")");
    replace("maps/village.tmx", R"("delay")", R"("dely")");
    EXPECT_THAT(mistakes(),
                UnorderedElementsAre(
                    AllOf(HasSubstr("village.tmx:8:"), HasSubstr("layer 'things', object 5 'pull': ")),
                    AllOf(HasSubstr("village.tmx:7:"), HasSubstr("layer 'things', object 4: 'spawner' has no"))));
    draw_in_ldtk();
    replace("maps/world/Deep.ldtkl", "Portal", "Portl");
    EXPECT_THAT(mistakes(), ElementsAre(AllOf(HasSubstr("maps/world/Deep.ldtkl:3:"),
                                              HasSubstr("level 'Deep', layer 'Things', entity 'Portl' at '2,1': "))));
}

TEST_F(MapGame, ALevelNamesOneLevelOfAProject) {
    draw_in_ldtk();
    folder.write("more.toml", "level.a.map = 'maps/world.ldtk'\nlevel.b.map = 'maps/world.ldtk#Deeb'");
    EXPECT_THAT(mistakes(), ElementsAre(AllOf(HasSubstr("more.toml:1:"), HasSubstr("as in '#Top'")),
                                        AllOf(HasSubstr("more.toml:2:"), HasSubstr("did you mean 'Deep'"))));

    const auto world = [](const char* name, int width) {
        return fmt::format(R"({{"identifier": "{}", "levels": [{}]}})", name, ldtk::level("A", {}, width));
    };
    folder.write("no#1.ldtk", ldtk::project({}, world("Up", 6) + "," + world("Down", 7)));
    folder.write("more.toml", "level.a.map = 'no#1.ldtk#A'");
    EXPECT_THAT(mistakes(), ElementsAre(HasSubstr("as in '#Up/A'")));
    folder.write("more.toml", "level.a.map = 'no#1.ldtk#Down/A'");
    EXPECT_EQ(must(load_game(folder.path())).info().levels.at(0).width, 7);
}

TEST_F(MapGame, AReferenceIntoAnotherLevelNeedsOneLevelOfTheGame) {
    draw_in_ldtk();
    folder.write("more.toml", "level.again.map = 'maps/world.ldtk#Deep'");
    EXPECT_THAT(mistakes(), ElementsAre(HasSubstr("which several levels of the game use")));
    folder.write("more.toml", "");
    folder.write("levels.toml", ldtk_village);
    EXPECT_THAT(mistakes(), ElementsAre(AllOf(HasSubstr("entity 'Portal' at '7,1': 'to' refers to an entity in 'Deep'"),
                                              HasSubstr("ends in '#Deep'"))));
}

TEST_F(MapGame, ALayoutThatCannotBePlayedIsAnErrorInALevel) {
    draw_in_xml();
    replace("maps/village.tmx", "<map", "<map orientation='hexagonal'");
    EXPECT_THAT(mistakes(), ElementsAre(HasSubstr("village.tmx:1:2 map_orientation: this map is 'hexagonal'")));
}

TEST_F(MapGame, WhatIsMeantForTheHostIsPassedOver) {
    draw_in_xml();
    replace("maps/cave.tmx", "<objectgroup>", R"(<objectgroup name="Lights"><object id="2" type="rat"/></objectgroup>
        <objectgroup><object id="3" type="Sound"/>
        <object id="4" type="rat"><properties><property name="colour" value="red"/></properties></object>)");
    ASSERT_EQ(mistakes().size(), 2U);
    replace("game.toml", "format", "map_ignores = ['Lights', 'Sound', 'colour']\nformat");
    ASSERT_THAT(mistakes(), IsEmpty());
    EXPECT_EQ(world().actors("rat").size(), 2U);
}

}  // namespace
}  // namespace mobwright::load
