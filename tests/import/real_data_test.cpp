// Stendhal 1.36 itself, where its data lies beside the project.
#include <gmock/gmock.h>

#include <algorithm>

#include "content/level_tally.hpp"
#include "mobwright/mobwright.hpp"
#include "sample.hpp"

namespace mobwright::test {
namespace {

using testing::Pair;

double number(const World& world, ActorId actor, std::string_view stat) {
    return std::get<Number>(*world.get(actor, stat)).to_double();
}

void expect_spawns(const World& world) {
    const std::vector<ActorId> monsters = world.actors("monster");
    EXPECT_EQ(monsters.size(), 9276U);
    EXPECT_EQ(std::ranges::count_if(monsters, [&](ActorId one) { return number(world, one, "venom") > 0; }), 674);
    EXPECT_EQ(world.actors("madaram queen ").size(), 1U);
}

void expect_summons(World& world) {
    std::vector<std::string> poisonous;
    for (const std::string& kind : world.content().info().kinds) {
        if (!kind.starts_with("summoned ")) continue;
        const auto summon = world.spawn(kind, {.level = "0_semos_city"});
        ASSERT_TRUE(summon) << kind;
        if (number(world, *summon, "venom") == 0.05) poisonous.push_back(kind);
        world.remove(*summon);
    }
    EXPECT_THAT(poisonous, testing::ElementsAre("summoned grass snake", "summoned snake"));
}

void expect_doses(World& world) {
    struct Dose {
        const char* item;
        int total;
        int each;
        int turns;
    };
    for (const Dose& dose : {Dose{"poison", -40, -2, 30},
                             {"greater poison", -60, -3, 15},
                             {"deadly poison", -100, -5, 15},
                             {"disease poison", -2000, -3, 20},
                             {"mega poison", -500, -30, 10},
                             {"toadstool", -60, -5, 20},
                             {"meat", 60, 5, 20},
                             {"ham", 80, 6, 20},
                             {"cheese", 20, 1, 15},
                             {"apple", 20, 3, 12}}) {
        const ActorId hero = *world.spawn("player", {.level = "int_afterlife", .vars = {{"rank", Number{300}}}});
        world.set(hero, "hp", Number{2500});
        world.give(hero, dose.item);
        ASSERT_TRUE(world.use(hero, dose.item));
        world.step(dose.turns - 1);
        EXPECT_EQ(number(world, hero, "hp"), 2500) << dose.item;
        world.step();
        EXPECT_EQ(number(world, hero, "hp"), 2500 + dose.each) << dose.item;
        world.step((dose.total / dose.each * dose.turns) + 100);
        EXPECT_EQ(number(world, hero, "hp"), 2500 + dose.total) << dose.item;
        world.remove(hero);
    }
}

void expect_afterlife(World& world) {
    const auto hero = world.spawn("player");
    ASSERT_TRUE(hero);
    EXPECT_EQ(world.describe(*hero)->level, "int_semos_guard_house");
    world.damage(*hero, 100);
    world.step();
    ASSERT_EQ(world.describe(*hero)->level, "int_afterlife");
    EXPECT_TRUE(world.walk(*hero, {31.5, 6.5}));
    world.step(30);
    EXPECT_EQ(world.describe(*hero)->level, "int_semos_temple");
    world.remove(*hero);
}

// One test, because the import is the slow part.
TEST(RealData, AllOfItArrivesSleepsAndPlays) {
    const auto data = std::filesystem::path(MOBWRIGHT_SOURCE_DIR).parent_path() / "shared" / "data" / "stendhal";
    if (!std::filesystem::exists(data)) GTEST_SKIP() << "Stendhal's data is not at " << data;
    const Sample folder;
    const auto report = import::stendhal(data, folder.game(), {});
    ASSERT_TRUE(report) << to_string(report.error());
    EXPECT_THAT(report->counts, testing::IsSupersetOf({Pair("creatures", 399U), Pair("items", 502U),
                                                       Pair("zones", 732U), Pair("spawn points", 9276U),
                                                       Pair("portals", 1146U), Pair("scroll creatures", 33U)}));
    EXPECT_THAT(report->left_out, testing::Not(testing::Contains(testing::HasSubstr("does not know"))));

    const auto content = load_game(folder.game());
    ASSERT_TRUE(content);
    auto world = World::create(*content, {.seed = 1, .events = {}});
    ASSERT_TRUE(world);
    world->step(10);
    EXPECT_EQ(world->census().awake, 0U);
    EXPECT_EQ(world->next_deadline(), std::nullopt);
    expect_spawns(*world);
    expect_summons(*world);
    expect_afterlife(*world);

    auto afterlife = World::create(*content, {.level = "int_afterlife", .events = {}});
    ASSERT_TRUE(afterlife);
    expect_doses(*afterlife);

    int populated = 0;
    for (const LevelInfo& level : content->info().levels) {
        if (content::tally_of(*content, level).spawns == 0 || populated++ % 10 != 0) continue;
        EXPECT_TRUE(world->spawn("bot", {.level = level.name}));
    }
    EXPECT_EQ(populated, 410);
    world->step(300);
    EXPECT_GT(world->census().deaths, 41U);
    EXPECT_EQ(world->census().faults, 0U);
}

}  // namespace
}  // namespace mobwright::test
