#include <gmock/gmock.h>
#include <sys/stat.h>

#include "load/draft.hpp"
#include "load/scratch.hpp"

namespace mobwright::load {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

constexpr const char* one_tile = R"(<map width="1" height="1" tilewidth="8" tileheight="8">
<objectgroup><object type="rat"/></objectgroup></map>)";

TEST(Folder, FilesAreReadInOrderExceptScenariosAndHiddenOnes) {
    const Scratch folder;
    for (const char* name : {"z.toml", "é b/scenarios/c.toml", "B.TOML", "a.toml"}) folder.write(name, "");
    for (const char* name : {"scenarios/s.toml", ".git/x.toml", "._a.toml", "a.toml.bak"}) folder.write(name, "?");
    std::filesystem::create_directory_symlink("..", folder.path() / "é b/circle");
    Draft draft = read_source(folder.path());
    EXPECT_THAT(told(draft.findings()), IsEmpty());
    EXPECT_THAT(draft.source().files, ElementsAre("B.TOML", "a.toml", "z.toml", "é b/scenarios/c.toml"));
}

TEST(Folder, EveryFileAndMapWithAMistakeIsReported) {
    const Scratch folder;
    folder.write("a.toml", "a = ");
    folder.write("b.toml", "\nb = 1,5");
    folder.write("c.toml", "level.x.map = 'gone.tmx'\nlevel.y.map = 'bad.tmx'");
    folder.write("bad.tmx", "<map");
    ASSERT_EQ(mkfifo((folder.path() / "d.toml").c_str(), 0600), 0);
    Draft draft = read_source(folder.path());
    EXPECT_FALSE(draft.whole());
    EXPECT_THAT(told(draft.findings()),
                ElementsAre(HasSubstr("a pipe or a device"), StartsWith("a.toml:1:"), StartsWith("b.toml:2:5"),
                            StartsWith("c.toml:1:15 no_file: there is no map 'gone.tmx'"), StartsWith("bad.tmx:1:")));
}

TEST(Folder, AMapIsReadOnceAndKeepsThePathThatItsLevelGave) {
    const Scratch folder;
    folder.write("game.toml", R"(level = { a.map = 'maps\m.tmx', b.map = 'maps\m.tmx' })");
    folder.write("maps/m.tmx", one_tile);
    Draft draft = read_source(folder.path());
    draft.read_maps();
    ASSERT_EQ(draft.source().maps.size(), 1U);
    EXPECT_EQ(draft.source().maps[0].path, R"(maps\m.tmx)");
    EXPECT_THAT(draft.source().files, ElementsAre("game.toml", "maps/m.tmx"));
}

TEST(Folder, AFindingGetsTheFolderAndItsLine) {
    const Scratch folder;
    folder.write("game.toml", "# places\r\nlevel.a.map = 'm.tmx'\r\n");
    folder.write("m.tmx", one_tile);
    Draft draft = read_source(folder.path());
    const content::Source& source = draft.source();
    Finding in_toml = content::finding_at(source, source.root.children.at(0).key_span, "code", "message");
    Finding in_map = content::finding_at(source, source.maps.at(0).objects.at(0).span, "code", "message");
    draft.annotate(in_toml);
    draft.annotate(in_map);
    EXPECT_EQ(in_toml.file, (folder.path() / "game.toml").string());
    EXPECT_EQ(in_toml.excerpt, "level.a.map = 'm.tmx'");
    EXPECT_EQ(in_map.file, (folder.path() / "m.tmx").string());
    EXPECT_THAT(in_map.excerpt, StartsWith("<objectgroup><object type=\"rat\"/>"));
}

}  // namespace
}  // namespace mobwright::load
