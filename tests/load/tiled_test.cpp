#include "load/tiled.hpp"

#include <gmock/gmock.h>

#include "load/map_files.hpp"
#include "load/maps/binding.hpp"
#include "load/scratch.hpp"

namespace mobwright::load::tiled {
namespace {

using content::NodeType;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

constexpr std::uint32_t flipped_two = 0x8000'0002;

// The gids 1, 0, 0, flipped_two, 0 and 7.
constexpr const char* plain = "AQAAAAAAAAAAAAAAAgAAgAAAAAAHAAAA";
constexpr const char* zlib = "eJxjZEAAJgaGBhDNDsQABOQAiw==";
constexpr const char* gzip = "H4sIAAAAAAACA2NkQAAmBoYGEM0OxABuCV01GAAAAA==";
constexpr const char* zstd = "KLUv/SAYpQAAcAEAAgAAgAAAAAAHAAAAAQAbwAI=";

std::string tmx(const std::string& body, const std::string& shape = R"(width="3" height="2")") {
    return "<map " + shape + R"( tilewidth="16" tileheight="32">)" + "\n" + body + "\n</map>";
}

std::string tmj(const std::string& layers, const std::string& shape = R"("width": 3, "height": 2)") {
    return R"({"type": "map", "tilewidth": 16, "tileheight": 32, )" + shape + R"(, "layers": [)" + "\n" + layers + "]}";
}

std::string packed_layer(const std::string& compression, const std::string& data) {
    return R"(<layer name="walls"><data encoding="base64" compression=")" + compression + "\">\n " + data +
           "\n</data></layer>";
}

std::string picture(const content::Map& map, std::size_t layer) { return load::picture(map.layers.at(layer).filled); }

std::vector<std::string> places(const content::Map& map) {
    std::vector<std::string> all;
    all.reserve(map.objects.size());
    for (const auto& object : map.objects) all.push_back(to_string(object.at.x) + "," + to_string(object.at.y));
    return all;
}

class Tiled : public testing::Test {
protected:
    Result<Map> attempt(const std::string& text) { return read_map(folder.write("m", text), "m"); }

    Map read(const std::string& text) {
        auto map = attempt(text);
        EXPECT_THAT(told(map), IsEmpty()) << text;
        return map ? *map : Map{};
    }

    content::Map level(const std::string& text) {
        const maps::Atlas atlas{.levels = {to_level(read(text))}};
        std::vector<Finding> findings;
        return maps::Binding(atlas, {}, {}).map_of(0, 5, findings);
    }

    Scratch folder;
};

TEST_F(Tiled, EveryEncodingGivesTheSameCells) {
    std::vector<std::string> maps{
        tmx("<layer><data encoding='csv'>\r\n1,0,0,\r\n2147483650, 0,7\r\n</data></layer>"),
        tmx("<layer><data><tile gid='1'/><tile/><tile/><tile gid='2147483650'/><tile/><tile gid='7'/></data></layer>"),
        "\xEF\xBB\xBF" + tmj(R"({"type": "tilelayer", "data": [1, 0, 0, 2147483650, 0.0, 7.0]})")};
    for (const auto& [compression, data] : {std::pair{"", plain}, {"zlib", zlib}, {"gzip", gzip}, {"zstd", zstd}}) {
        maps.push_back(tmx(packed_layer(compression, data)));
        maps.push_back(tmj(std::string{R"({"type": "tilelayer", "encoding": "base64", "compression": ")"} +
                           compression + R"(", "data": ")" + data + "\"}"));
    }
    for (const std::string& text : maps) {
        EXPECT_THAT(read(text).layers.at(0).gids, ElementsAre(1, 0, 0, flipped_two, 0, 7)) << text;
    }
}

TEST_F(Tiled, FlipBitsAloneFillNoCell) {
    EXPECT_EQ(picture(level(tmj(R"({"type": "tilelayer", "data": [268435456, 2147483648, 2147483650, 0, 0, 1]})")), 0),
              "..#..#");
}

TEST_F(Tiled, ALayerWithASizeOfItsOwnIsCutOrPadded) {
    const Map map = read(tmx(R"(<layer width="2" height="3"><data encoding="csv">1,2,3,4,5,6</data></layer>
        <layer width="4" height="1"><data encoding="csv">1,2,3,4</data></layer>)"));
    EXPECT_THAT(map.layers.at(0).gids, ElementsAre(1, 2, 0, 3, 4, 0));
    EXPECT_THAT(map.layers.at(1).gids, ElementsAre(1, 2, 3, 0, 0, 0));
}

TEST_F(Tiled, DataOfTheWrongLengthIsRefused) {
    for (const auto& [compression, data] : {std::pair{"", plain}, {"zlib", zlib}, {"gzip", gzip}, {"zstd", zstd}}) {
        const std::string layer = packed_layer(compression, data);
        EXPECT_THAT(told(attempt(tmx(layer, R"(width="1" height="2")"))),
                    ElementsAre(HasSubstr("layer 'walls': its size calls for 2 cells, but its data has more")));
        EXPECT_THAT(told(attempt(tmx(layer, R"(width="4" height="2")"))), ElementsAre(HasSubstr("its data has 6")));
        EXPECT_THAT(told(attempt(tmx(packed_layer(compression, std::string{data}.substr(0, 20))))),
                    ElementsAre(HasSubstr("is damaged")));
    }
}

TEST_F(Tiled, GroupsAreFlattenedAndTheirOffsetsAddUp) {
    const std::string xml = tmx(R"(<group offsetx="8" offsety="32"><imagelayer/><group offsetx="8">
        <layer name="a"><data encoding="csv">1,0,1,1,1,1</data></layer>
        <objectgroup offsety="-16"><object x="16" y="32"/></objectgroup></group></group>)");
    const std::string json = tmj(R"({"type": "group", "offsetx": 8, "offsety": 32, "layers": [{"type": "imagelayer"},
        {"type": "group", "offsetx": 8, "layers": [{"type": "tilelayer", "name": "a", "data": [1, 0, 1, 1, 1, 1]},
        {"type": "objectgroup", "offsety": -16, "objects": [{"x": 16, "y": 32}]}]}]})");
    for (const std::string& text : {xml, json}) {
        const content::Map map = level(text);
        ASSERT_EQ(map.layers.size(), 1U);
        EXPECT_EQ(picture(map, 0), "....#.");
        EXPECT_THAT(places(map), ElementsAre("2,1.5"));
    }
}

TEST_F(Tiled, AnObjectStandsAtItsMiddle) {
    const std::string xml = tmx(R"(<tileset firstgid="1" tilewidth="32" tileheight="32"/>
        <tileset firstgid="9" objectalignment="top"/><objectgroup>
        <object x="24" y="48" width="9" height="9"><point/></object>
        <object x="16" y="32" width="32" height="32"/>
        <object x="16" y="32" width="32" height="32" rotation="90"/>
        <object x="16" y="32" width="16" height="32" gid="2147483650"/>
        <object x="16" y="32" gid="1"/>
        <object x="16" y="32" width="16" height="32" gid="9"/>
        <object x="16" y="32"><polygon points="0,0 -16,32 48,8"/></object></objectgroup>)");
    const std::string json = tmj(R"({"type": "objectgroup", "objects": [
        {"x": 24, "y": 48, "width": 9, "height": 9, "point": true},
        {"x": 16, "y": 32, "width": 32, "height": 32},
        {"x": 16, "y": 32, "width": 32, "height": 32, "rotation": 90},
        {"x": 16, "y": 32, "width": 16, "height": 32, "gid": 2147483650},
        {"x": 16, "y": 32, "gid": 1},
        {"x": 1.6e1, "y": 32, "width": 16, "height": 32, "gid": 9},
        {"x": 16, "y": 32, "polygon": [{"x": 0, "y": 0}, {"x": -16, "y": 32}, {"x": 48, "y": 8}]}]})",
                                 R"("width": 3, "height": 2, "tilesets": [{"firstgid": 9, "objectalignment": "top"},
                                    {"firstgid": 1, "tilewidth": 32, "tileheight": 32}])");
    for (const std::string& text : {xml, json}) {
        EXPECT_THAT(places(level(text)),
                    ElementsAre("1.5,1.5", "2,1.5", "0,1.5", "1.5,0.5", "2,0.5", "1,1.5", "2,1.5"));
    }
}

TEST_F(Tiled, PropertiesKeepTheirTypes) {
    const std::string xml = tmx(R"(<objectgroup>
        <object id="4" name="gate" class="door"><properties>
        <property name="e">two&#13;&#10;lines</property><property name="d" type="object" value="7"/>
        <property name="c" type="bool" value="true"/><property name="b" type="float" value="0.1"/>
        <property name="a" type="int" value="-3"/><property name="unset" type="object" value="0"/>
        <property name="f" type="class"><properties><property name="g" type="int" value="2"/></properties></property>
        <property name="h" type="list"><item type="object" value="4"/></property>
        </properties></object></objectgroup>)");
    const std::string json = tmj(R"({"type": "objectgroup", "objects": [
        {"id": 4, "name": "gate", "type": "door", "properties": [
        {"name": "e", "value": "two\nlines"}, {"name": "d", "type": "object", "value": 7},
        {"name": "c", "type": "bool", "value": true}, {"name": "b", "type": "float", "value": 0.10000000000000001},
        {"name": "a", "type": "int", "value": -3}, {"name": "unset", "type": "object", "value": 0},
        {"name": "f", "type": "class", "value": {"g": 2}},
        {"name": "h", "type": "list", "value": [{"type": "object", "value": 4}]}]}]})");
    for (const std::string& text : {xml, json}) {
        const content::MapObject object = level(text).objects.at(0);
        EXPECT_EQ(std::tuple(object.id, object.name, object.kind), std::tuple(4U, "gate", "door"));
        EXPECT_EQ(std::pair(object.span.file, object.span.line), std::pair(5U, 3U));
        const auto& all = object.properties.children;
        ASSERT_EQ(all.size(), 7U);
        EXPECT_EQ(all[0].number, -3);
        EXPECT_EQ(std::pair(all[0].span.file, all[0].span.line), std::pair(5U, 6U));
        EXPECT_EQ(all[1].number.millionths(), 100'000);
        EXPECT_TRUE(all[2].type == NodeType::flag && all[2].flag);
        EXPECT_TRUE(all[3].type == NodeType::object && all[3].number == 7);
        EXPECT_EQ(all[4].text, "two\nlines");
        EXPECT_TRUE(all[5].key == "f_g" && all[5].number == 2);
        EXPECT_TRUE(all[6].key == "h" && all[6].type == NodeType::object);
    }
}

TEST_F(Tiled, ExternalTilesetsAreReadWhereTheyArePresent) {
    folder.write("sets/a.tsx", R"(<tileset name="xml"><image source="a.png"/><tile id="1" type="rat"/></tileset>)");
    folder.write("b.tsj", R"({"type": "tileset", "name": "json", "image": "b.png"})");
    const Map map = read(tmx(R"(<tileset firstgid="1" source="sets/a.tsx"/><tileset firstgid="5" source="b.tsj"/>
        <tileset firstgid="9" source="gone.tsx"/><objectgroup><object gid="2"/><object gid="9"/></objectgroup>)"));
    ASSERT_EQ(map.tilesets.size(), 3U);
    EXPECT_EQ(map.tilesets[0].name + map.tilesets[0].image, "xmla.png");
    EXPECT_EQ(map.tilesets[1].name + map.tilesets[1].image, "jsonb.png");
    EXPECT_TRUE(map.tilesets[2].missing);
    EXPECT_EQ(tileset_of(map, 0), nullptr);
    EXPECT_EQ(tileset_of(map, 0x8000'0008), &map.tilesets[1]);
    EXPECT_EQ(map.layers.at(0).objects.at(0).kind, "rat");
    EXPECT_THAT(told(map.warnings), ElementsAre(HasSubstr("'gone.tsx' is missing")));
}

TEST_F(Tiled, AnObjectTakesWhatItLacksFromItsTemplate) {
    folder.write("nest.tx", R"(<template><object name="nest" type="spawner" width="32" height="32"><properties>
        <property name="delay" value="60s"/><property name="what" value="rat"/></properties></object></template>)");
    const content::Map map = level(tmj(R"({"type": "objectgroup", "objects": [
        {"template": "nest.tx", "x": 16, "height": 64, "properties": [{"name": "what", "value": "bat"}]}]})"));
    EXPECT_THAT(places(map), ElementsAre("2,1"));
    const content::MapObject& object = map.objects.at(0);
    EXPECT_EQ(object.name + " " + object.kind, "nest spawner");
    EXPECT_EQ(object.properties.children.at(0).text + " " + object.properties.children.at(1).text, "60s bat");
    EXPECT_EQ(object.properties.children.at(0).span.line, 3U);
}

TEST_F(Tiled, AClassOfTheProjectGivesDefaultsAndTypes) {
    folder.write("p.tiled-project", R"({"propertyTypes": [{"type": "enum", "name": "chest", "values": ["a"]},
        {"type": "class", "name": "lock", "members": [{"name": "key", "type": "object", "value": 0},
            {"name": "tries", "type": "int", "value": 3}]},
        {"type": "class", "name": "chest", "members": [{"name": "gold", "type": "int", "value": 5},
            {"name": "note", "type": "string", "value": ""},
            {"name": "lock", "type": "class", "propertyType": "lock", "value": {"tries": 2}}]}]})");
    const content::Map map = level(tmj(R"({"type": "objectgroup", "objects": [{"id": 1, "type": "chest"},
        {"id": 2, "type": "box", "properties": [{"name": "lock", "type": "class", "propertytype": "lock", "value": {"key": 1}}]}]})"));
    const auto& chest = map.objects.at(0).properties.children;
    ASSERT_EQ(chest.size(), 2U);
    EXPECT_TRUE(chest[0].key == "gold" && chest[0].number == 5 && chest[0].span.line == 2);
    EXPECT_TRUE(chest[1].key == "lock_tries" && chest[1].number == 2);
    const auto& box = map.objects.at(1).properties.children;
    ASSERT_EQ(box.size(), 2U);
    EXPECT_TRUE(box[0].key == "lock_key" && box[0].type == NodeType::object && box[0].number == 1);
    EXPECT_TRUE(box[1].key == "lock_tries" && box[1].number == 3);
}

TEST_F(Tiled, AJsonTemplateReachesTheTilesOfAnOldTileset) {
    folder.write("parts/old.json", R"({"tiles": {"1": {"type": "rat"}}, "tileproperties": {"1": {"size": 2}}})");
    folder.write("parts/rat.tj", R"({"type": "template", "tileset": {"firstgid": 1, "source": "old.json"},
        "object": {"gid": 2, "width": 16, "height": 32}})");
    const content::MapObject object =
        level(tmx("<objectgroup><object template='parts/rat.tj' y='32'/></objectgroup>")).objects.at(0);
    EXPECT_EQ(object.kind, "rat");
    EXPECT_EQ(object.properties.children.at(0).number, 2);
}

TEST_F(Tiled, WhatALaterTiledMayAddIsPassedOver) {
    const Map map = read(tmx(R"(<novelty/><objectgroup><object><capsule/><properties><novelty/>
        <property name="a" type="sound" value="bell"/></properties></object></objectgroup>)"));
    EXPECT_EQ(map.layers.at(0).objects.at(0).properties.children.at(0).text, "bell");
    EXPECT_THAT(told(map.warnings), ElementsAre(HasSubstr("'sound' is unknown")));
}

TEST_F(Tiled, ARouteMovesWithAnInfiniteMap) {
    const content::Map map = level(tmx(
        "<objectgroup><object type='waypoint'><polygon points='0,0 -32,64'/></object></objectgroup>", "infinite='1'"));
    EXPECT_THAT(places(map), ElementsAre("2,0", "0,2"));
    EXPECT_EQ(std::pair(map.width, map.height), std::pair(3U, 3U));
}

TEST_F(Tiled, AnInfiniteMapMovesOnlyIfItReachesBeforeTheOrigin) {
    const auto with_chunk_at = [&](const std::string& x) {
        return level(tmx("<layer><data encoding='csv'><chunk x='" + x +
                             "' y='0' width='2' height='2'>0,1,0,1</chunk></data></layer>"
                             "<objectgroup><object x='8' y='16'/></objectgroup>",
                         "infinite='1'"));
    };
    EXPECT_EQ(picture(with_chunk_at("2"), 0), "...#...#");
    EXPECT_THAT(places(with_chunk_at("2")), ElementsAre("0.5,0.5"));
    EXPECT_EQ(picture(with_chunk_at("-3"), 0), "#..#..");
    EXPECT_THAT(places(with_chunk_at("-3")), ElementsAre("2.5,0.5"));

    const std::string layer =
        R"({"type": "tilelayer", "chunks": [{"x": 0, "y": -2, "width": 2, "height": 1, "data": [0, 1]}]})";
    EXPECT_EQ(picture(level(tmj(layer, R"("infinite": true)")), 0), ".#....");
}

TEST_F(Tiled, AnotherOrientationIsReadButCannotBeALevel) {
    const Map map = read(tmx("", R"(orientation="hexagonal" width="1" height="1")"));
    EXPECT_THAT(told({to_level(map).unplayable.value()}),
                ElementsAre(StartsWith("m:1:2 map_orientation: this map is 'hexagonal'")));
}

TEST_F(Tiled, EveryMistakeNamesItsLineLayerAndObject) {
    EXPECT_THAT(told(attempt(tmx(R"(<layer name="a"><data encoding="csv">1,x</data></layer>
        <layer name="b"><data encoding="base64" compression="lzma"/></layer>
        <layer name="c"><data encoding="base64">*</data></layer>
        <objectgroup name="d"><object id="3" name="gate" x="1,5">
        <properties><property name="n" type="int" value="abc"/></properties></object>
        <object id="4" template="gone.tx"/></objectgroup>)"))),
                ElementsAre(AllOf(StartsWith("m:2:"), HasSubstr("layer 'a': cell 2 holds 'x'")),
                            AllOf(StartsWith("m:3:"), HasSubstr("'lzma' is unknown")),
                            AllOf(StartsWith("m:4:"), HasSubstr("not base64")),
                            AllOf(StartsWith("m:6:"), HasSubstr("layer 'd', object 3 'gate', property 'n': 'abc'")),
                            AllOf(StartsWith("m:5:"), HasSubstr("'x' must be a number")),
                            AllOf(StartsWith("m:7:"), HasSubstr("'gone.tx' is missing"))));
}

TEST_F(Tiled, WhatIsNoMapIsRefused) {
    const std::string far_apart =
        R"(<layer><data encoding="csv"><chunk x="900000" y="900000" width="1" height="1">1</chunk>
        </data></layer>)";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "the file is empty"},
        {"GIF89a", "neither XML nor JSON"},
        {"<tileset/>", "not a Tiled map but a 'tileset'"},
        {"{}", "not a Tiled map"},
        {"<map>\n<layer>\n</map>", "m:3:3 syntax"},
        {"{\"a\": 1,\n}", "m:2:1 syntax"},
        {tmj("", R"("width": 1, "width": 2)"), "'width' is given twice"},
        {tmj("", R"("width": [1], "height": 1)"), "'width' must be a whole number"},
        {tmj("7"), "'layers' must be an array of objects"},
        {tmj(R"({"type": "tilelayer", "data": [1, "x"]})"), "nothing but numbers"},
        {tmj(R"({"type": "tilelayer", "data": [-1]})"), "holds '-1'"},
        {tmx("<objectgroup name='&#xD800;'/>"), "names no character"},
        {tmx("<layer width='9999' height='9999'><data/></layer>"), "4,096 by 4,096 in all"},
        {tmx("", "height='1'"), "'width' is missing"},
        {tmx("", "width='1000000' height='1000000'"), "4,096 by 4,096 in all"},
        {tmx(far_apart, "infinite='1'"), "4,096 by 4,096 in all"},
        {tmx("<layer><data encoding='csv'><chunk x='4000' y='4000' width='1' height='1'>1</chunk></data></layer>" +
                 repeated("<layer><data/></layer>", 20),
             "infinite='1'"),
         "134,217,728 cells"},
        {tmx(repeated("<group>", 100'000) + repeated("</group>", 100'000)), "too_deep"},
        {tmj(repeated("[", 100'000)), "too_deep"},
    };
    for (const auto& [text, words] : cases) EXPECT_THAT(told(attempt(text)), ElementsAre(HasSubstr(words)));
}

}  // namespace
}  // namespace mobwright::load::tiled
