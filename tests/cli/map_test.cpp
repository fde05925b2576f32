// `check` on a map by itself.
#include "cli/command.hpp"

namespace mobwright::test {
namespace {

using CheckMap = Command;

TEST_F(CheckMap, ListsTheLayersOfAMapThatNoLevelCouldUse) {
    write("Bay.TMX", R"(<map orientation="hexagonal" width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1"><image source="gone.png"/></tileset>
        <group><layer name="sea"><data encoding="csv">0,1</data></layer><imagelayer name="sky"/></group>
        <objectgroup name="boats"><object id="1"><properties><property name="tows" type="object" value="9"/>
        </properties></object></objectgroup></map>)");
    const Json answer = ask({"check", "Bay.TMX"});
    EXPECT_EQ(answer["levels"], Json::parse(R"([{"name": "Bay", "width": 2, "height": 1,
        "layers": [{"name": "sea", "cells": 1}, {"name": "boats", "objects": 1}]}])"));
    EXPECT_EQ(answer["kinds"], Json::array());
    EXPECT_EQ(matching(answer["findings"], {{"severity", "warning"}, {"code", "map_orientation"}}).size(), 1U);
    EXPECT_EQ(matching(answer["findings"], {{"severity", "warning"}, {"code", "unknown_name"}, {"line", 4}}).size(),
              1U);
    EXPECT_EQ(call({"check", "Bay.TMX"}).out,
              "Bay: 2 by 1 tiles\n  sea: 1 cell\n  boats: 1 object\nBay.TMX: 0 errors, 2 warnings.\n");
}

TEST_F(CheckMap, ListsTheLevelsOfAProjectOrItsMistakes) {
    const std::string project = R"({"worlds": [{"identifier": "Up", "levels": [{"identifier": "A", "pxWid": 32,
        "pxHei": 16, "layerInstances": [{"__identifier": "G", "__type": "IntGrid", "__gridSize": 16, "__cWid": 2,
        "__cHei": 1, "intGridCsv": )";
    write("w.ldtk", project + "[0, 1]}]}]}]}");
    EXPECT_EQ(ask({"check", "w.ldtk"})["levels"], Json::parse(R"([{"name": "A", "world": "Up", "width": 2, "height": 1,
        "layers": [{"name": "G", "cells": 1}]}])"));
    write("w.ldtk", project + "[0]}]}]}]}");
    const Json answer = ask({"check", "w.ldtk"}, 1);
    EXPECT_EQ(matching(answer["findings"], {{"code", "bad_map"}, {"file", "w.ldtk"}, {"line", 3}}).size(), 1U);
    EXPECT_EQ(answer["levels"], Json::array());
    EXPECT_EQ(ask({"check", "gone.tmj"}, 1)["findings"][0]["code"], "no_file");
    expect_refusal({"run", "w.ldtk"}, 1, "this is a map");
}

}  // namespace
}  // namespace mobwright::test
