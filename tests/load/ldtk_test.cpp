#include <gmock/gmock.h>

#include "load/map_files.hpp"
#include "load/maps/binding.hpp"
#include "load/maps/read_atlas.hpp"
#include "load/scratch.hpp"

namespace mobwright::load::ldtk {
namespace {

using content::NodeType;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

class Ldtk : public testing::Test {
protected:
    Result<maps::Atlas> attempt(const std::string& text) {
        folder.write("w.ldtk", text);
        return maps::read_atlas(folder.path(), "w.ldtk");
    }

    maps::Atlas read(const std::string& text) {
        auto atlas = attempt(text);
        EXPECT_THAT(told(atlas), IsEmpty()) << text;
        return atlas ? *atlas : maps::Atlas{};
    }

    maps::Layer only(const std::string& layer) {
        return read(project({level("A", {layer})})).levels.at(0).layers.at(0);
    }

    content::Map placed(const std::string& layer) {
        const maps::Atlas atlas{.levels = {read(project({level("A", {layer})})).levels.at(0)}};
        std::vector<Finding> findings;
        return maps::Binding(atlas, {}, {}).map_of(0, 0, findings);
    }

    Scratch folder;
};

TEST_F(Ldtk, AnIntGridHasAPartForEachValueAndGroup) {
    const maps::Layer grid = only(layer("Grid", "IntGrid", R"("intGridCsv": [1, 0, 2, 3, 3, 0])"));
    EXPECT_EQ(picture(grid.filled), "#.###.");
    EXPECT_EQ(grid.count, 4U);
    std::vector<std::string> parts;
    parts.reserve(grid.parts.size());
    for (const auto& part : grid.parts) parts.push_back(part.name + " " + picture(part.filled));
    EXPECT_THAT(parts, ElementsAre("Grid#1 #.....", "Grid#2 ..#...", "Grid#3 ...##.", "Grid#brick ..#...",
                                   "Grid#rock #.....", "Grid#walls #.#...", "Grid#water ...##."));
}

TEST_F(Ldtk, AnOldIntGridCountsItsValuesFromZero) {
    const maps::Layer grid = only(layer("Grid", "IntGrid", R"("intGrid": [{"coordId": 4, "v": 0}])"));
    EXPECT_EQ(grid.parts.at(0).name + " " + picture(grid.parts.at(0).filled), "Grid#1 ....#.");
}

TEST_F(Ldtk, TilesFillTheirCellsOnce) {
    const std::string tiles =
        R"([{"px": [0, 0]}, {"px": [0, 0]}, {"px": [30, 17]}, {"px": [-16, 0]}, {"px": [48, 0]}])";
    for (const auto& [type, key] : {std::pair{"Tiles", "gridTiles"}, {"AutoLayer", "autoLayerTiles"}}) {
        const maps::Layer made = only(layer("Floor", type, fmt::format(R"("{}": {})", key, tiles)));
        EXPECT_EQ(picture(made.filled), "#....#");
        EXPECT_EQ(made.count, 2U);
    }
}

TEST_F(Ldtk, AnotherGridOrAnOffsetFillsTheTilesThatItCovers) {
    const std::string fine = R"("intGridCsv": [0,0,0,1,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0, 1,0,0,0,0,0])";
    EXPECT_EQ(picture(only(layer("Fine", "IntGrid", fine, 6, 4, 8)).filled), ".#.#..");
    EXPECT_EQ(picture(only(layer("Coarse", "IntGrid", R"("intGridCsv": [1, 0])", 2, 1, 32)).filled), "##.##.");
    const std::string moved = R"("__pxTotalOffsetX": 15, "__pxTotalOffsetY": -16, "intGridCsv": [1, 1, 1, 1, 0, 1])";
    EXPECT_EQ(picture(only(layer("Moved", "IntGrid", moved)).filled), ".#....");
}

TEST_F(Ldtk, ATileIsTheSizeOfTheIntGridsIfTheyAvoidTheDefault) {
    std::string text = project({level("A", {})});
    text.replace(text.find(R"("gridSize": 16)"), 14, R"("gridSize": 10)");
    const maps::Level made = read(text).levels.at(0);
    EXPECT_EQ(std::pair(made.width, made.height), std::pair(5U, 4U));
}

TEST_F(Ldtk, AnEntityStandsAtItsMiddle) {
    const std::string entities = R"("__pxTotalOffsetX": 8, "entityInstances": [
        {"__identifier": "A", "px": [0, 0], "__pivot": [0, 0], "width": 32, "height": 16},
        {"__identifier": "B", "px": [16, 32], "__pivot": [0.5, 1], "width": 16, "height": 24}])";
    EXPECT_THAT(census(placed(layer("Things", "Entities", entities))), ElementsAre("A@1.5,0.5", "B@1.5,1.25"));
}

TEST_F(Ldtk, FieldsBecomeVars) {
    const content::Map map = placed(things(
        {entity("Chest", 0, 0,
                {field("a", "Int", "-3"), field("b", "Float", "0.1"), field("c", "Bool", "true"),
                 field("d", "Multilines", R"("x\r\ny")"), field("e", "LocalEnum.Item", R"("Sword")"),
                 field("f", "EntityRef", ref("key")), field("g", "Point", R"({"cx": 2, "cy": 1})"),
                 field("h", "Array<Int>", "[4, 5]"), field("i", "Array<ExternEnum.Item>", R"([null, "Bow"])"),
                 field("name", "String", R"("hoard")"), field("tags", "Array<String>", R"(["big", "old"])"),
                 field("x", "Int", "null"), field("y", "Tile", R"({"x": 0})"), field("z", "Array<Point>", "[]")}),
         entity("Key", 1, 0, {}, "key")}));
    ASSERT_THAT(census(map), ElementsAre("Chest@0.5,0.5", "Key@1.5,0.5", "@2.5,1.5"));
    EXPECT_EQ(map.objects[0].name, "hoard");
    std::vector<std::string> vars;
    for (const content::Node& var : map.objects[0].properties.children) {
        const std::string number = (var.type == NodeType::object ? "#" : "") + to_string(var.number);
        vars.push_back(var.key + "=" + (var.type == NodeType::text ? var.text : var.flag ? "true" : number));
    }
    EXPECT_THAT(vars,
                ElementsAre("a=-3", "b=0.1", "c=true", "d=x\ny", "e=Sword", fmt::format("f=#{}", map.objects[1].id),
                            fmt::format("g=#{}", map.objects[2].id), "h=4", "h_2=5", "i_2=Bow", "tags=big,old,"));
}

TEST_F(Ldtk, LevelsComeFromEveryWorldAndFromTheirOwnFiles) {
    folder.write("w/B.ldtkl", level("B", {things({entity("Rat", 0, 0)})}, 5, 4));
    const maps::Atlas atlas = read(project({}, R"({"identifier": "Up", "levels": [)" + level("A", {}) + R"(]},
        {"identifier": "Down", "levels": [{"identifier": "B", "layerInstances": null, "externalRelPath": "w\\B.ldtkl"}]})"));
    ASSERT_EQ(atlas.levels.size(), 2U);
    EXPECT_EQ(atlas.levels[0].full_name() + " " + atlas.levels[1].full_name(), "Up/A Down/B");
    EXPECT_EQ(atlas.levels[1].file, "w/B.ldtkl");
    EXPECT_EQ(std::pair(atlas.levels[1].width, atlas.levels[1].layers.at(0).count), std::pair(5U, std::size_t{1}));
}

TEST_F(Ldtk, EveryMistakeNamesItsLineLevelLayerAndEntity) {
    folder.write("B.ldtkl", level("B", {layer("Grid", "IntGrid", R"("intGridCsv": [1, -1, 0, 0, 0, 0])")}));
    const std::string text =
        project({level("A", {layer("Grid", "IntGrid", R"("intGridCsv": [1])"), layer("Sky", "Clouds", R"("a": 1)"),
                             things({entity("Door", 2, 1, {field("shut", "Bool", "7")})})}),
                 R"({"identifier": "B", "externalRelPath": "B.ldtkl"})",
                 R"({"identifier": "C", "externalRelPath": "C.ldtkl"})"});
    EXPECT_THAT(
        told(attempt(text)),
        ElementsAre(
            AllOf(StartsWith("w.ldtk:3:"), HasSubstr("level 'A', layer 'Grid': its size calls for 6 cells")),
            AllOf(StartsWith("w.ldtk:4:"), HasSubstr("layer 'Sky': the type 'Clouds' is unknown")),
            AllOf(StartsWith("w.ldtk:6:"), HasSubstr("layer 'Things', entity 'Door' at '2,1', field 'shut': its")),
            AllOf(StartsWith("B.ldtkl:2:"), HasSubstr("level 'B', layer 'Grid': cell 2 holds '-1'")),
            AllOf(StartsWith("w.ldtk:8:"), HasSubstr("level 'C': its file 'C.ldtkl' is missing"))));
}

TEST_F(Ldtk, WhatIsNoProjectIsRefused) {
    const auto with = [](const std::string& one) { return project({level("A", {one})}); };
    const auto with_field = [&](const std::string& one) { return with(things({entity("E", 0, 0, {one})})); };
    const std::vector<std::pair<std::string, std::string>> cases{
        {project({}), "has no levels"},
        {level("A", {}), "one level of an LDtk project"},
        {R"({"levels": 3})", "'levels' must be an array of objects"},
        {project({R"({"identifier": "A", "pxWid": 16, "pxHei": 16})"}), "'layerInstances' is missing"},
        {project({R"({"identifier": 1, "pxWid": 16, "pxHei": 16, "layerInstances": []})"}),
         "'identifier' must be text"},
        {project({level("A", {}, 0)}), "'pxWid' must be a whole number from 1"},
        {with(layer("G", "IntGrid", R"("intGridCsv": [1, "x"])")), "nothing but numbers"},
        {with(layer("G", "IntGrid", R"("a": 1)")), "'intGridCsv' is missing"},
        {with(layer("G", "IntGrid", R"("intGrid": [{"coordId": 6, "v": 0}])")), "from 0 to 5"},
        {with(layer("G", "Tiles", R"("a": 1)", 3, 2, 0)), "'__gridSize' must be"},
        {with(layer("G", "Tiles", R"("gridTiles": [{"px": [1]}])")), "'px' must be two numbers"},
        {with_field(field("a", "Int", R"("3")")), "must be a number"},
        {with_field(field("a", "Array<Int>", "3")), "must be an array"},
        {with_field(field("a", "Array<Point>", "[1, 2]")), "an array of points"},
        {with_field(field("a", "Point", R"({"cx": 1})")), "'cy' is missing"},
        {with_field(field("a", "EntityRef", "{}")), "'entityIid' is missing"},
        {with_field(field("a", "Int", "1") + "," + field("a", "Int", "2")), "two fields named 'a'"},
    };
    for (const auto& [text, words] : cases) EXPECT_THAT(told(attempt(text)), ElementsAre(HasSubstr(words)));
}

}  // namespace
}  // namespace mobwright::load::ldtk
