// Each limit of a map in docs/limits.md, passed by a file that is small, or that lies.
#include <gmock/gmock.h>
#include <zstd.h>

#include "load/map_files.hpp"
#include "load/maps/read_atlas.hpp"
#include "load/scratch.hpp"
#include "mobwright/load.hpp"

namespace mobwright::load {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::string tmx(const std::string& body, int side = 1) {
    return fmt::format(R"(<map width="{0}" height="{0}" tilewidth="1" tileheight="1">{1}</map>)", side, body);
}

std::string objects(const std::string& object, int count) {
    return tmx("<objectgroup>" + repeated(object, count) + "</objectgroup>");
}

/// The pattern once for each number from 0, which takes the place of its "{}".
std::string numbered(const std::string& pattern, int count) {
    std::string text;
    for (int number = 0; number < count; ++number) text += fmt::format(fmt::runtime(pattern), number);
    return text;
}

std::string properties(int count) {
    return "<properties>" + numbered("<property name='p{}'/>", count) + "</properties>";
}

/// A layer of that many empty cells, in a few bytes.
std::string squeezed(std::size_t cells) {
    const std::string zeros(cells * 4, '\0');
    std::string packed(ZSTD_compressBound(zeros.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), zeros.data(), zeros.size(), 1));
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t bit = 0; bit < packed.size() * 8; bit += 6) {
        const auto byte = [&](std::size_t at) { return unsigned{static_cast<unsigned char>(packed[at])}; };
        text += digits[(((byte(bit / 8) << 8U) | byte(bit / 8 + 1)) >> (10 - bit % 8)) & 63U];
    }
    return "<layer name='a'><data encoding='base64' compression='zstd'>" + text + "</data></layer>";
}

class MapLimits : public testing::Test {
protected:
    std::vector<std::string> findings(const std::string& text) {
        folder.write("m", text);
        return told(maps::read_atlas(folder.path(), "m"));
    }

    void expect_limit(const std::string& text, const std::string& limit, const std::string& file = "m") {
        EXPECT_THAT(findings(text), ElementsAre(AllOf(StartsWith(file + ":"), HasSubstr("limit of " + limit))));
    }

    Scratch folder;
};

TEST_F(MapLimits, Sizes) {
    expect_limit("<map width='8193' height='1' tilewidth='1' tileheight='1'/>", "8,192 on a side");
    expect_limit(ldtk::project({ldtk::level("A", {}, 5000, 5000)}), "8,192 on a side, or of 4,096 by 4,096");
    const std::string vast = ldtk::layer("G", "Tiles", R"("gridTiles": [])", 1'000'000, 1'000'000);
    expect_limit(ldtk::project({ldtk::level("A", {vast})}), "8,192");
    const std::string grid = ldtk::layer("G", "IntGrid", R"("intGridCsv": [0])", 1, 1);
    expect_limit(ldtk::project({ldtk::level("A", {grid, grid}, 4096, 4096)}), "134,217,728 cells");
}

TEST_F(MapLimits, CompressedDataIsUnpackedNoFurtherThanItsLayer) {
    const std::string layer = squeezed(std::size_t{1} << 24U);
    ASSERT_LT(layer.size(), 10'000U);
    EXPECT_THAT(findings(tmx(layer)), ElementsAre(HasSubstr("calls for 1 cells, but its data has more")));
}

TEST_F(MapLimits, Counts) {
    expect_limit(tmx(repeated("<group/>", 100'001)), "100,000 layers");
    expect_limit(objects("<object/>", 200'001), "200,000 objects");
    expect_limit(objects("<object type='waypoint'><polyline points='" + repeated("0,0 ", 100'001) + "'/></object>", 1),
                 "200,000 objects");
    expect_limit(objects("<object>" + properties(1001) + "</object>", 1), "1,000 properties");
    expect_limit(tmx("<group" + numbered(" a{}=''", 201) + "/>"), "200 attributes");
    expect_limit("{" + numbered(R"("{}": 0,)", 100'001), "100,000 members");
    expect_limit(tmx(repeated("<a/>", 5'000'000)), "5,000,000 values");
    const std::string list = ldtk::field("a", "Array<Int>", "[" + repeated("1,", 1000) + "1]");
    expect_limit(ldtk::project({ldtk::level("A", {ldtk::things({ldtk::entity("E", 0, 0, {list})})})}), "1,000");
    expect_limit(R"({"levels": [)" + repeated("1,", 5'000'000) + "[]]}", "5000000 values");
}

TEST_F(MapLimits, Nesting) {
    expect_limit(tmx(repeated("<group>", 49) + repeated("</group>", 49)), "48 levels");
    expect_limit(R"({"levels": )" + repeated("[", 48), "48 levels");
}

TEST_F(MapLimits, WhatIsInheritedCountsEachTime) {
    folder.write("t.tx", "<template><object name='" + std::string(1 << 20, 'x') + "'/></template>");
    expect_limit(objects("<object template='t.tx'/>", 100'000), "5,000,000 values");
}

TEST_F(MapLimits, ClassesThatHoldEachOtherEnd) {
    const auto project = [&](const std::string& members) {
        std::vector<std::string> classes;
        classes.reserve(100);
        for (int at = 0; at < 100; ++at) {
            classes.push_back(fmt::format(R"({{"type": "class", "name": "c{}", "members": [{}]}})", at,
                                          fmt::format(fmt::runtime(members), at + 1)));
        }
        folder.write("p.tiled-project", R"({"propertyTypes": [)" + listed(classes) + "]}");
    };
    project(R"({{"name": "a", "type": "class", "propertyType": "c0", "value": {{}}}})");
    EXPECT_THAT(findings(objects("<object type='c0'/>", 1)), testing::IsEmpty());
    project(R"({{"name": "a", "type": "class", "propertyType": "c{}", "value": {{}}}})");
    expect_limit(objects("<object type='c0'/>", 1), "48 levels", "p.tiled-project");
}

TEST_F(MapLimits, FilesCountEachTimeThatTheyAreNamed) {
    expect_limit(tmx(repeated("<tileset firstgid='1' source='gone.tsx'/>", 10'000)), "10,000 files");
    std::filesystem::resize_file(folder.write("big.tsx", ""), std::uintmax_t{64} << 20U);
    expect_limit(tmx("<tileset firstgid='1' source='big.tsx'/>"), "64 MiB", "big.tsx");
}

TEST_F(MapLimits, ReadingStopsAfterAHundredMistakes) {
    const std::vector<std::string> all = findings(objects("<object x='a'/>", 1000));
    ASSERT_EQ(all.size(), 101U);
    EXPECT_THAT(all.back(), HasSubstr("limit of 100 mistakes"));
}

TEST_F(MapLimits, AGameCannotMultiplyOneMapWithoutEnd) {
    folder.write("m.tmx", tmx(repeated(squeezed(std::size_t{1} << 20U), 8), 1024));
    folder.write("game.toml", "game.format = 1\n" + numbered("level.l{0}.map = 'd{0}/../m.tmx'\n", 60));
    EXPECT_THAT(told(load_game(folder.path())), ElementsAre(HasSubstr("limit of 500,000,000 cells")));
}

}  // namespace
}  // namespace mobwright::load
