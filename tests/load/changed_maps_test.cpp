// Saves under maps that have been edited, or swapped by a mod.
#include <gmock/gmock.h>

#include "load/map_files.hpp"
#include "load/scratch.hpp"
#include "mobwright/load.hpp"
#include "support/stage.hpp"

namespace mobwright::load {
namespace {

using test::must;
using test::Stage;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kinds = R"toml(
[game]
format = 1
vars = { health = 10, gold = 0, post = "none", den = "nowhere" }
[kind.rat]
vital = "health"
body = { radius = 0.4, speed = 3 }
on.told.go = "walk(den)"
on.told.back = "place(self, home)"
[kind.bat]
extends = "rat"
[kind.chest]
[kind.waypoint]
vars.next = "none"
)toml";

std::string object(int id, const std::string& kind, double x, double y, const std::string& inside = {}) {
    return fmt::format(R"(<object id="{}" type="{}" x="{}" y="{}">{}</object>)", id, kind, x * 16, y * 16, inside);
}

/// An infinite map of 8 by 8 tiles, with a wall in its far corner and one more on its top row.
std::string tiled_map(const std::string& objects, int wall = 0) {
    const auto chunk = [](int x, int y) {
        return fmt::format(R"(<chunk x="{}" y="{}" width="1" height="1">1</chunk>)", x, y);
    };
    return R"(<map infinite="1" width="8" height="8" tilewidth="16" tileheight="16">)"
           R"(<layer name="walls"><data encoding="csv">)" +
           chunk(7, 7) + chunk(wall, 0) + R"(</data></layer><objectgroup name="things">)" + objects +
           "</objectgroup></map>";
}

class ChangedMap : public testing::Test {
protected:
    ChangedMap() { levels("[level.a]\nmap = 'a.tmx'\nblocks = 'walls'"); }

    void levels(const std::string& toml) const { folder.write("game/game.toml", kinds + toml); }
    void draw(const std::string& objects, int wall = 0) const { folder.write("game/a.tmx", tiled_map(objects, wall)); }

    [[nodiscard]] Result<Content> game(const std::vector<std::string>& mods = {}) const {
        GameOptions options;
        for (const std::string& mod : mods) options.mods.push_back(folder.path() / mod);
        return load_game(folder.path() / "game", options);
    }

    [[nodiscard]] World fresh() const { return must(World::create(must(game()))); }

    [[nodiscard]] World after(Stage& old, const std::vector<std::string>& mods = {}) const {
        World world = must(World::load(must(game(mods)), old->save(), {.invariants = true}));
        for (const Finding& violation : world.violations()) ADD_FAILURE() << violation.message;
        EXPECT_EQ(must(World::load(world.content(), world.save())).hash(), world.hash());
        return world;
    }

    /// Without the line that every such load has.
    static std::vector<std::string> report(Stage& stage) {
        std::vector<std::string> lines;
        for (const Finding& each : stage->changes()) {
            if (each.code != "changed_content") lines.push_back(each.code + ": " + each.message);
        }
        return lines;
    }

    Scratch folder;
};

TEST_F(ChangedMap, AnLdtkEntityKeepsItsIdentityWhateverComesBeforeIt) {
    using namespace ldtk;
    levels("[level.a]\nmap = 'w.ldtk#A'\n[level.b]\nmap = 'w.ldtk#B'");
    const auto save_project = [&](const std::vector<std::string>& first, int chest_x) {
        const std::string route = field("post", "Array<Point>", R"([{"cx": 0, "cy": 1}, {"cx": 2, "cy": 1}])");
        const std::string second = things({entity("Chest", chest_x, 0, {}, "c1"), entity("Chest", 2, 0, {}, "c2"),
                                           entity("Rat", 1, 1, {route}, "r"), entity("Bat", 0, 1)});
        folder.write("game/w.ldtk", project({level("A", {things(first)}), level("B", {second})}));
    };
    save_project({entity("Bat", 0, 0, {}, "old")}, 0);
    Stage old(fresh());
    const ActorId chest = old->actors("chest").at(0);
    ASSERT_EQ(old.population("waypoint"), 4U);

    save_project({entity("Bat", 1, 0, {}, "new"), entity("Bat", 0, 0, {}, "old")}, 1);
    Stage more(after(old));
    EXPECT_EQ(more.at(chest), (Point{1.5, 0.5}));
    EXPECT_THAT(report(more), ElementsAre("added: 'bat' was added to the map of 'a'",
                                          "altered: 'chest' was moved or edited on the map of 'b'"));
    save_project({}, 1);
    Stage fewer(after(old));
    EXPECT_EQ(fewer->actors(), old->actors());
    EXPECT_EQ(fewer.at(chest), (Point{1.5, 0.5}));
}

TEST_F(ChangedMap, ANewVertexLeavesEveryOtherWaypointWhereItWas) {
    const auto routes = [](const std::string& more) {
        return object(1, "waypoint", 1, 1, R"(<polyline points="0,0 16,0 32,0)" + more + R"("/>)") +
               object(2, "waypoint", 1, 5, R"(<polygon points="0,0 16,0 16,16"/>)");
    };
    draw(routes(""));
    Stage old(fresh());
    ASSERT_EQ(old.population("waypoint"), 7U);
    draw(routes(" 48,0"));
    Stage now(after(old));
    EXPECT_EQ(now.population("waypoint"), 9U);
    for (const ActorId each : old->actors("waypoint")) EXPECT_EQ(now.at(each), old.at(each));
}

TEST_F(ChangedMap, EverythingInALevelMovesWithItsOrigin) {
    levels("[level.a]\nmap = 'a.tmx'\nblocks = 'walls'\nactors = [{ kind = 'waypoint', at = [2, 2] }]\n[level.A]");
    const std::string objects = object(1, "rat", 1.5, 3.5) + object(2, "chest", 5.5, 5.5);
    draw(objects);
    Stage old(fresh());
    const ActorId rat = old.only("rat");
    const ActorId abroad = must(old->spawn("bat", {.level = "A"}));
    for (const ActorId each : {rat, abroad}) must(old->set(each, "den", Place{"a", {6.5, 3.5}}));
    must(old->set(old.only("chest"), "den", Place{"A", {1, 1}}));
    old.tell(rat, "go");
    old.step(3);
    ASSERT_GT(old.at(rat).x, 1.5);
    ASSERT_LT(old.at(rat).x, 6);

    draw(objects + object(3, "", 1, -2), -16);
    Stage now(after(old));
    EXPECT_THAT(report(now), ElementsAre(HasSubstr("altered: 'waypoint'"),
                                         "shifted: the map of 'a' has moved by 16, 2, and all in it moved too"));
    EXPECT_EQ(now.at(rat).x.millionths(), old.at(rat).x.millionths() + 16 * Number::scale);
    EXPECT_EQ(now.at(now.only("chest")), (Point{21.5, 7.5}));
    EXPECT_EQ(now.at(now.only("waypoint")), (Point{2, 2})) << "TOML counts from the new corner";
    EXPECT_EQ(now.at(abroad), old.at(abroad));
    EXPECT_EQ(now.value(abroad, "den"), Value(Place{"a", {22.5, 5.5}}));
    EXPECT_EQ(now.value(now.only("chest"), "den"), Value(Place{"A", {1, 1}}));
    now.step(60);
    EXPECT_EQ(now.at(rat), (Point{22.5, 5.5}));
    now.tell(rat, "back");
    EXPECT_EQ(now.at(rat), (Point{17.5, 5.5}));
}

TEST_F(ChangedMap, OneObjectShowsAShiftOnlyIfTheWallsAgree) {
    draw(object(1, "chest", 2.5, 2.5));
    Stage old(fresh());
    const ActorId rat = old.spawn("rat", 4.5, 4.5);
    draw(object(1, "chest", 3.5, 2.5), 3);
    EXPECT_EQ(Stage(after(old)).at(rat), (Point{4.5, 4.5}));
    std::string wider = tiled_map(object(1, "chest", 2.5, 2.5));
    wider.insert(wider.find("<chunk"), R"(<chunk x="-3" y="0" width="1" height="1">1</chunk>)");
    folder.write("game/a.tmx", wider);
    EXPECT_EQ(Stage(after(old)).at(rat), (Point{7.5, 4.5}));
}

TEST_F(ChangedMap, ARouteThatIsDraggedDoesNotTakeTheLevelWithIt) {
    const auto objects = [](int x) {
        return object(1, "rat", 4.5, 4.5) + object(2, "waypoint", x, 1, R"(<polygon points="0,0 16,0 16,16 0,16"/>)");
    };
    draw(objects(1));
    Stage old(fresh());
    draw(objects(3), 5);
    Stage now(after(old));
    EXPECT_THAT(report(now), ElementsAre("altered: 'waypoint' was moved or edited on the map of 'a' (4 times)"));
    EXPECT_EQ(now.at(now.only("rat")), (Point{4.5, 4.5}));
}

TEST_F(ChangedMap, AnObjectOfAnotherKindIsANewOne) {
    draw(object(1, "rat", 1.5, 1.5) + object(2, "rat", 3.5, 1.5) + object(3, "chest", 5.5, 1.5));
    Stage old(fresh());
    old.kill(old->actors("rat").at(0));
    const ActorId survivor = old.only("rat");
    draw(object(1, "bat", 1.5, 1.5) + object(2, "bat", 3.5, 3.5) + object(3, "waypoint", 5.5, 1.5));
    Stage now(after(old));
    EXPECT_TRUE(now.exists(survivor));
    EXPECT_THAT(report(now), ElementsAre("added: 'bat' was added to the map of 'a' (2 times)",
                                         "added: 'waypoint' was added to the map of 'a'",
                                         "removed: 'chest' was removed from the map of 'a'"));
}

TEST_F(ChangedMap, AnotherMapFromAModSharesNoIdsWithTheGames) {
    draw(object(1, "chest", 1.5, 1.5) + object(2, "rat", 3.5, 1.5));
    Stage old(fresh());
    must(old->set(old.only("chest"), "gold", Number(7)));
    old.kill(old.only("rat"));
    const std::string moved = tiled_map(object(1, "chest", 5.5, 5.5) + object(2, "rat", 3.5, 4.5));
    folder.write("other/a.toml", "level.a.map = 'b.tmx'");
    folder.write("other/b.tmx", moved);
    Stage other(after(old, {"other"}));
    EXPECT_EQ(other.number(other.only("chest"), "gold"), 0);
    EXPECT_EQ(other.population("rat"), 1U);

    folder.write("same/a.toml", "level.a.map = './a.tmx'");
    folder.write("same/a.tmx", moved);
    folder.write("copy/a.toml", "level.a.map = 'b.tmx'");
    folder.write("copy/b.tmx", folder.read("game/a.tmx"));
    for (const std::vector<std::string>& mods : {std::vector<std::string>{"same"}, {"other", "same"}, {"copy"}}) {
        Stage same(after(old, mods));
        EXPECT_EQ(same.number(same.only("chest"), "gold"), 7) << mods.front();
        EXPECT_EQ(same.population("rat"), 0U) << mods.front();
    }
}

TEST_F(ChangedMap, AValueThatIsCutShortIsOneMistake) {
    draw(object(1, "chest", 1, 1, R"(<properties><property name="gold" value="1,5"/></properties>)"));
    EXPECT_THAT(told(game()), ElementsAre(HasSubstr("decimal comma")));
    levels("[kind.chest.on]\nspawn = 'gold 5'");
    EXPECT_THAT(told(game()), ElementsAre(HasSubstr("expected the end of the line")));
}

TEST_F(ChangedMap, ALayerOfObjectsIsNotTakenForAMissingOne) {
    draw("");
    levels("[level.a]\nmap = 'a.tmx'\nblocks = ['walls', 'things']\n[level.b]\nmap = 'a.tmx'\nareas.safe = 'things'");
    const auto mistake = AllOf(HasSubstr("game.toml:"), HasSubstr("'things' holds objects"), Not(HasSubstr("add it")));
    EXPECT_THAT(told(game()), ElementsAre(mistake, mistake));
}

}  // namespace
}  // namespace mobwright::load
