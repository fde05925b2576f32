#include <gmock/gmock.h>

#include "content/level_tally.hpp"
#include "load/scratch.hpp"
#include "mobwright/load.hpp"

namespace mobwright::load {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

class Game : public testing::Test {
protected:
    Game() {
        folder.write("game.toml", "[game]\nformat = 1\n[level.pit]\nmap = 'pit.tmx'\nblocks = 'walls'\n");
        folder.write("effects.toml", "[effect.poison]\nlasts = '3s'\n");
        folder.write("kinds.toml", "[kind.snake]\non.spawn = \"apply(self, 'poison')\"\n");
        place("snake");
    }

    void place(const std::string& kind) const {
        folder.write("pit.tmx", R"(<map width="3" height="1" tilewidth="8" tileheight="8">
            <layer name="walls"><data encoding="csv">1,0,1</data></layer>
            <objectgroup><object id="1" x="12" y="4" type=")" +
                                    kind + R"("/></objectgroup></map>)");
    }

    Scratch folder;
};

TEST_F(Game, AFolderAndItsPackGiveTheSameGame) {
    const auto content = load_game(folder.path());
    ASSERT_THAT(told(content), IsEmpty());
    EXPECT_EQ(content::tally_of(*content, content->info().levels.at(0)).blocked, 2U);
    ASSERT_TRUE(write_file(folder.path() / "game.pack", content->pack()));
    const auto packed = load_game(folder.path() / "game.pack");
    ASSERT_THAT(told(packed), IsEmpty());
    EXPECT_EQ(packed->pack(), content->pack());
}

TEST_F(Game, AMistakeInAScriptIsUnderlinedInItsFile) {
    folder.write("kinds.toml", "[kind.snake]\r\non.spawn = \"\"\"\r\nsay('é'); \\\r\n\tapply(self, 'posion')\"\"\"");
    const auto content = load_game(folder.path());
    ASSERT_THAT(told(content), ElementsAre(HasSubstr((folder.path() / "kinds.toml:4:14 ").string())));
    EXPECT_THAT(to_string(content.error()), AllOf(HasSubstr("\tapply(self, 'posion')"), HasSubstr(" ^~~~~~~~ ")));
}

TEST_F(Game, MistakesInMapsValuesAndNamesComeAtOnce) {
    place("snak");
    folder.write("more.toml", "effect.poison.lasts = 2\neffect.slow.lasts = inf");
    EXPECT_THAT(told(load_game(folder.path())),
                UnorderedElementsAre(HasSubstr("pit.tmx:3:"), HasSubstr("duplicate_key"), HasSubstr("out_of_range")));
}

TEST_F(Game, WhatABrokenFileDefinesIsNotReportedAsUnknown) {
    folder.write("effects.toml", "[effect.poison]\nlasts = 3s\n");
    EXPECT_THAT(told(load_game(folder.path())), ElementsAre(HasSubstr("effects.toml:2:9 syntax")));
}

TEST_F(Game, ABrokenFileDoesNotHideTheSlipsInOthers) {
    folder.write("broken.toml", "[effect.poisons]\nlasts = 3s\n");
    folder.write("more.toml", R"toml([kind.rat]
        on.spawn = "apply(self, 'poisons'); bite('poisons'); apply(self, 'posion')"
        tagz = []
        [rule]
        "bite(venom)" = "apply(self, venom)")toml");
    EXPECT_THAT(told(load_game(folder.path())),
                ElementsAre(HasSubstr("broken.toml:2:9 syntax"), HasSubstr("'posion'"), HasSubstr("'tagz'")));
}

TEST_F(Game, AMissingMapIsReportedOnce) {
    std::filesystem::remove(folder.path() / "pit.tmx");
    EXPECT_THAT(told(load_game(folder.path())), ElementsAre(HasSubstr("game.toml:4:7 no_file")));
}

TEST_F(Game, WhatIsNoGameSaysWhatToDo) {
    const Scratch empty;
    EXPECT_THAT(told(load_game(empty.path())), ElementsAre(HasSubstr(empty.path().string() + ":0:0 no_game")));
    EXPECT_THAT(told(load_game(empty.path() / "none")), ElementsAre(HasSubstr("no such folder or pack")));
    EXPECT_THAT(told(load_game(folder.path() / "game.toml")),
                ElementsAre(HasSubstr("name the folder instead: " + folder.path().string())));
    EXPECT_THAT(told(load_game(folder.path() / "pit.tmx")), ElementsAre(HasSubstr("this is a map")));
    EXPECT_THAT(told(load_game(folder.write("notes", "hello"))), ElementsAre(HasSubstr("notes:0:0")));
}

}  // namespace
}  // namespace mobwright::load
