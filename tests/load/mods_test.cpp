#include <gmock/gmock.h>

#include "load/map_files.hpp"
#include "load/scratch.hpp"
#include "mobwright/mobwright.hpp"
#include "mobwright/testing.hpp"
#include "testkit/scenario/runner.hpp"

namespace mobwright::load {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

std::string map_with(const std::string& kind) {
    return R"(<map width="3" height="1" tilewidth="8" tileheight="8">
        <layer name="walls"><data encoding="csv">1,0,1</data></layer>
        <objectgroup><object id="1" x="12" y="4" type=")" +
           kind + R"("/></objectgroup></map>)";
}

class Mod : public testing::Test {
protected:
    Mod() {
        folder.write("game/game.toml", R"([game]
format = 1
stats = { venom = 0, size = 0 }
[kind.snake]
stats = { venom = 1, size = 2 }
[kind.rat]
[level.pit]
map = 'maps/pit.tmx'
blocks = 'walls'
)");
        folder.write("game/maps/pit.tmx", map_with("snake"));
    }

    [[nodiscard]] std::string at(const std::string& name) const { return (folder.path() / name).string(); }

    [[nodiscard]] Result<Content> with(const std::vector<std::string>& mods, const std::string& game = "game") const {
        GameOptions options;
        for (const std::string& mod : mods) options.mods.emplace_back(at(mod));
        return load_game(at(game), options);
    }

    static Content must(const Result<Content>& content) {
        if (!content) throw std::runtime_error(to_string(content.error()));
        return *content;
    }

    static Number snakes(const Result<Content>& content, const char* stat) {
        World world = *World::create(must(content));
        return std::get<Number>(*world.get(world.actors("snake").at(0), stat));
    }

    static std::vector<std::string> kinds_placed(const Result<Content>& content) {
        const World world = *World::create(must(content));
        std::vector<std::string> kinds;
        for (const ActorId actor : world.actors()) kinds.push_back(world.describe(actor)->kind);
        return kinds;
    }

    Scratch folder;
};

TEST_F(Mod, ReplacesOnlyTheKeysThatItSets) {
    folder.write("hard/a.toml", "kind.snake.stats.venom = 5");
    folder.write("hard/more/b.toml", "[kind.cobra]\nextends = 'snake'");
    const Result<Content> content = with({"hard"});
    EXPECT_EQ(snakes(content, "venom"), 5);
    EXPECT_EQ(snakes(content, "size"), 2);
    EXPECT_THAT(content->info().kinds, testing::Contains("cobra"));
    EXPECT_THAT(told(content->warnings()), IsEmpty());
    EXPECT_NE(content->fingerprint(), must(with({})).fingerprint());
}

TEST_F(Mod, TheLaterOfTwoWinsAndBothPlacesAreNamed) {
    folder.write("hard/a.toml", "[kind.snake.stats]\nsize = 3\nvenom = 5");
    folder.write("easy/b.toml", "kind.snake.stats = { venom = 0.5, size = 3.0 }");
    const Result<Content> content = with({"hard", "easy"});
    EXPECT_EQ(snakes(content, "venom").to_double(), 0.5);
    EXPECT_THAT(told(content->warnings()), ElementsAre(AllOf(StartsWith(at("easy/b.toml:1:22 mod_conflict")),
                                                             HasSubstr("'kind.snake.stats.venom'"),
                                                             HasSubstr("this one wins over " + at("hard/a.toml:3")))));
    EXPECT_EQ(snakes(with({"easy", "hard"}), "venom"), 5);
}

TEST_F(Mod, AMistakeNamesTheModsOwnFileAndLine) {
    folder.write("game/same.toml", "# The game has a file of this name too.");
    folder.write("one/mod/same.toml", "kind.rat.stats.size = 1\nkind.rat.extends = 'snak'");
    folder.write("two/mod/same.toml", "kind.snake.stats.size = 1");
    folder.write("two/mod/twice.toml", "kind.snake.stats.size = 1");
    const Result<Content> content = with({"one/mod", "two/mod"});
    ASSERT_THAT(told(content), ElementsAre(StartsWith(at("two/mod/twice.toml:1:18 duplicate_key")),
                                           StartsWith(at("one/mod/same.toml:2:20 unknown_name"))));
    EXPECT_EQ(content.error().findings[1].excerpt, "kind.rat.extends = 'snak'");
}

TEST_F(Mod, BringsAndReplacesMaps) {
    folder.write("rats/maps/pit.tmx", map_with("rat"));
    EXPECT_THAT(kinds_placed(with({"rats"})), ElementsAre("rat"));
    folder.write("more/den.tmx", map_with("snake"));
    folder.write("more/levels.toml", "level.den.map = 'den.tmx'\nlevel.sewer.map = 'maps/pit.tmx'");
    EXPECT_THAT(kinds_placed(with({"rats", "more"})), ElementsAre("snake", "rat", "rat"));
}

TEST_F(Mod, AMistakeInItsMapNamesItsMap) {
    folder.write("rats/maps/pit.tmx", map_with("ratt"));
    EXPECT_THAT(told(with({"rats"})), ElementsAre(StartsWith(at("rats/maps/pit.tmx:3:"))));
    folder.write("rats/maps/pit.tmx", "<map");
    EXPECT_THAT(told(with({"rats"})), ElementsAre(StartsWith(at("rats/maps/pit.tmx:1:"))));
}

TEST_F(Mod, MapsThatClashOrReplaceNothingAreTold) {
    folder.write("a/maps/pit.tmx", map_with("rat"));
    folder.write("b/maps/pit.tmx", map_with("rat"));
    folder.write("c/maps/pit.tmx", map_with("snake"));
    folder.write("c/pit.tmx", map_with("snake"));
    EXPECT_THAT(told(must(with({"a", "b", "c"})).warnings()),
                ElementsAre(AllOf(StartsWith(at("c/maps/pit.tmx:0:0 mod_conflict")), HasSubstr(at("b/maps/pit.tmx"))),
                            StartsWith(at("c/pit.tmx:0:0 unused"))));
}

TEST_F(Mod, MayGiveALevelAnotherSortOfGround) {
    folder.write("flat/a.toml", "level.pit.rows = '.....'");
    EXPECT_EQ(must(with({"flat"})).info().levels.at(0).width, 5U);
    folder.write("back/a.toml", "level.pit.map = 'maps/pit.tmx'");
    const Content content = must(with({"flat", "back"}));
    EXPECT_EQ(content.info().levels.at(0).width, 3U);
    EXPECT_THAT(told(content.warnings()), ElementsAre(HasSubstr("disagree on 'level.pit'")));
}

TEST_F(Mod, TheFilesThatAMapNamesComeFromTheLastThatHasThem) {
    const auto model = [](const std::string& kind) { return "<template><object type='" + kind + "'/></template>"; };
    const auto tiles = [](const std::string& kind) { return "<tileset><tile id='0' type='" + kind + "'/></tileset>"; };
    const std::string map = R"(<map width="3" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="../art/t.tsx"/><layer name="walls"><data encoding="csv">0,0,0</data></layer>
        <objectgroup><object id="1" x="4" y="4" template="m.tx"/><object id="2" x="8" y="8" gid="1"/></objectgroup></map>)";
    folder.write("game/maps/pit.tmx", map);
    folder.write("game/maps/m.tx", model("snake"));
    folder.write("game/art/t.tsx", tiles("snake"));
    folder.write("copy/maps/pit.tmx", map);
    folder.write("model/maps/m.tx", model("rat"));
    folder.write("tiles/art/t.tsx", tiles("rat"));
    EXPECT_THAT(kinds_placed(with({"copy"})), ElementsAre("snake", "snake"));
    EXPECT_THAT(kinds_placed(with({"model"})), ElementsAre("rat", "snake"));
    EXPECT_THAT(kinds_placed(with({"tiles", "copy"})), ElementsAre("snake", "rat"));
    EXPECT_THAT(told(must(with({"tiles", "copy", "model"})).warnings()), IsEmpty());
    folder.write("model/maps/m.tx", "<template");
    EXPECT_THAT(told(with({"model"})), ElementsAre(StartsWith(at("model/maps/m.tx:1:"))));
}

TEST_F(Mod, ACopiedMapKeepsTheClassesOfTheGamesProject) {
    folder.write("game/vars.toml", "kind.snake.vars.age = 0");
    folder.write("game/game.tiled-project", R"({"propertyTypes": [{"type": "class", "name": "snake", "members": [
        {"name": "age", "type": "int", "value": 4}]}]})");
    folder.write("copy/maps/pit.tmx", map_with("snake"));
    EXPECT_EQ(snakes(with({"copy"}), "age"), 4);
}

TEST_F(Mod, ReplacesOneLevelOfAnLdtkProjectAndIsToldOfWhatNothingReads) {
    const auto level = [](const char* kind) { return ldtk::level("A", {ldtk::things({ldtk::entity(kind, 0, 0)})}); };
    folder.write("game/more.toml", "level.den.map = 'w.ldtk'");
    folder.write("game/w.ldtk", ldtk::project({R"({"identifier": "A", "externalRelPath": "w/A.ldtkl"})"}));
    folder.write("game/w/A.ldtkl", level("Snake"));
    for (const char* file : {"w/A.ldtkl", "a.ldtkl", "b.tj", "c.tsj", "d.tsx", "e.tx"})
        folder.write(std::string("rats/") + file, level("Rat"));
    EXPECT_THAT(kinds_placed(with({"rats"})), ElementsAre("rat", "snake"));
    const auto unused = [&](const std::string& file) { return StartsWith(at("rats/" + file + ":0:0 unused")); };
    EXPECT_THAT(told(must(with({"rats"})).warnings()),
                ElementsAre(unused("a.ldtkl"), unused("b.tj"), unused("c.tsj"), unused("d.tsx"), unused("e.tx")));
}

TEST_F(Mod, ANewNameThatNothingUsesAndIsNearlyAnOldOneIsTold) {
    folder.write("game/more.toml",
                 "effect.poison.lasts = 5\nkind.rat.on.told.squeak = 'remove(self)'\nitem.cheese = {}");
    const auto warnings = [&](const std::string& toml) {
        folder.write("mod/a.toml", toml);
        return told(must(with({"mod"})).warnings());
    };
    for (const auto& [toml, meant] : {std::pair{"[kind.snak.stats]\nvenom = 3", "snake"},
                                      {"[kind.Snake.stats]\nvenom = 3", "snake"},
                                      {"kind.snake.stats.venm = 3", "venom"},
                                      {"kind.snake.vars.venm = 3", "venom"},
                                      {"effect.posion.lasts = 9", "poison"},
                                      {"kind.rat.on.told.squeek = 'remove(self)'", "squeak"},
                                      {"level.pitt.rows = '..'", "pit"}}) {
        EXPECT_THAT(warnings(toml), ElementsAre(AllOf(StartsWith(at("mod/a.toml:1:")), HasSubstr(" unused: "),
                                                      HasSubstr(fmt::format("did you mean '{}'?", meant)))));
    }
    for (const char* toml :
         {"[kind.'king snake']\nextends = 'snake'", "[kind.'king snake']", "kind.bat.extends = 'rat'",
          "[kind.bat]\n[kind.rat]\non.spawn = \"spawn('bat')\"", "kind.rat.stats = { sizes = 2, venom = 'sizes * 2' }",
          "item.cheeses = {}\nkind.rat.items.cheeses = 1"})
        EXPECT_THAT(warnings(toml), IsEmpty()) << toml;
    folder.write("mod/maps/pit.tmx", map_with("bat"));
    EXPECT_THAT(warnings("[kind.bat]"), IsEmpty());
}

TEST_F(Mod, AKeyTakesThePlaceOfThoseThatItExcludes) {
    const auto expect_as = [&](const std::string& game, const std::string& mod, const std::string& whole) {
        folder.write("game/more.toml", whole);
        const std::uint64_t wanted = must(with({})).fingerprint();
        folder.write("game/more.toml", game);
        folder.write("mod/a.toml", mod);
        const Result<Content> content = with({"mod"});
        ASSERT_THAT(told(content), IsEmpty()) << mod;
        EXPECT_EQ(content->fingerprint(), wanted) << mod;
    };
    const std::string stack = "[effect.e]\nvars.n = 1\nstack = ";
    const std::string queue = stack + "{ mode = 'queue', limit = 3, best = 'n' }";
    expect_as(queue, "effect.e.stack.mode = 'refresh'", stack + "{ mode = 'refresh' }");
    expect_as(queue, "effect.e.stack.mode = 'ignore'", stack + "{ mode = 'ignore' }");
    expect_as(queue, "effect.e.stack.mode = 'parallel'", stack + "{ mode = 'parallel', limit = 3 }");
    expect_as(queue, "effect.e.stack.mode = 'queue'", queue);
    for (const auto& [one, other] : {std::pair{"kind.rat.body.radius = 1", "kind.rat.body.size = [1, 1]"},
                                     {"game.sleep.radius = 9", "game.sleep.level = true"}}) {
        expect_as(one, other, other);
        expect_as(other, one, one);
    }
    folder.write("round/a.toml", "kind.snake.body.radius = 1");
    folder.write("square/a.toml", "kind.snake.body.size = [1, 1]");
    EXPECT_THAT(told(must(with({"round", "square"})).warnings()),
                ElementsAre(HasSubstr("disagree on 'kind.snake.body'")));
}

TEST_F(Mod, OverAPackItGivesTheSameGameAsOverTheFolder) {
    ASSERT_TRUE(write_file(at("game.pack"), must(with({})).pack()));
    folder.write("stats/a.toml", "kind.snake.stats.venom = 5\nlevel.copy.map = 'maps/pit.tmx'");
    folder.write("map/maps/pit.tmx", map_with("rat"));
    folder.write("flat/a.toml", "level.pit.rows = '...'");
    for (const char* mod : {"stats", "map", "flat"}) {
        const Content content = must(with({mod}, "game.pack"));
        EXPECT_EQ(content.fingerprint(), must(with({mod})).fingerprint()) << mod;
        EXPECT_NE(content.fingerprint(), must(with({})).fingerprint()) << mod;
    }
}

TEST_F(Mod, APackOfItHoldsItButNotWhereItWas) {
    folder.write("hard/a.toml", "kind.snake.stats.venom = 5");
    folder.write("hard/maps/pit.tmx", map_with("snake"));
    ASSERT_TRUE(write_file(at("hard.pack"), must(with({"hard"})).pack()));
    EXPECT_EQ(snakes(with({}, "hard.pack"), "venom"), 5);
    EXPECT_THAT(folder.read("hard.pack"), Not(HasSubstr(folder.path().filename().string())));
}

TEST_F(Mod, WhatIsDroppedFromSavesAddsUp) {
    folder.write("old/a.toml", "[kind.bat]\n[kind.cat]\n[kind.dog]");
    World world = *World::create(must(with({"old"})));
    for (const char* kind : {"bat", "cat", "dog"}) ASSERT_TRUE(world.spawn(kind));
    folder.write("game/saves.toml", "saves.drop.kind = ['bat']");
    folder.write("a/a.toml", "saves.drop.kind = 'cat'");
    folder.write("b/b.toml", "saves.drop.kind = ['dog']");
    EXPECT_FALSE(World::load(must(with({"a"})), world.save()));
    const Content content = must(with({"a", "b"}));
    EXPECT_THAT(told(content.warnings()), IsEmpty());
    const Result<World> loaded = World::load(content, world.save());
    ASSERT_THAT(told(loaded), IsEmpty());
    EXPECT_EQ(loaded->census().actors, 1U);
}

TEST_F(Mod, WithinTheGamesFolderItIsNoPartOfTheGame) {
    folder.write("game/mods/hard/a.toml", "kind.snake.stats.venom = 5");
    EXPECT_EQ(snakes(with({}), "venom"), 1);
    EXPECT_EQ(snakes(with({"game/mods/hard"}), "venom"), 5);
    folder.write("game/harder/a.toml", "kind.snake.stats.venom = 9");
    EXPECT_EQ(snakes(with({"game/harder/"}), "venom"), 9);
}

TEST_F(Mod, WhatIsNoModSaysSo) {
    folder.write("empty/README", "");
    EXPECT_THAT(told(with({"gone"})), ElementsAre(AllOf(StartsWith(at("gone")), HasSubstr("no such mod"))));
    EXPECT_THAT(told(with({"empty"})), ElementsAre(HasSubstr("no .toml file and no map")));
    EXPECT_THAT(told(with({"empty/README"})), ElementsAre(HasSubstr("this is a file")));
    EXPECT_THAT(told(with({"game"})), ElementsAre(HasSubstr("this is the game")));
}

TEST_F(Mod, ItsScenariosArePlayedWithIt) {
    folder.write("hard/a.toml", "kind.cobra.extends = 'snake'");
    folder.write("hard/scenarios/bite.toml", "title = 'Bites'\ncast = ['cobra', 'x = ratt']\nstory = 'then true'");
    const auto results = testkit::check_scenarios(at("game"), {at("hard")});
    ASSERT_THAT(told(results), IsEmpty());
    EXPECT_EQ(results->at(0).name, "hard/bite");
    EXPECT_THAT(told(results->at(0).failures),
                ElementsAre(AllOf(StartsWith(at("hard/scenarios/bite.toml:2:")), HasSubstr("'ratt'"))));
}

}  // namespace
}  // namespace mobwright::load
