// Plays examples/arena without its window, with Box2D moving the bodies.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <random>

#include "fight.hpp"

namespace mobwright {
namespace {

std::vector<Intent> intents_of(Fight& fight) {
    const auto open = fight.world.intents();
    return {open.begin(), open.end()};
}

const ActorView& view_of(const Fight& fight, ActorId actor) {
    const auto found = std::ranges::find(fight.view.actors, actor, &ActorView::id);
    return fight.view.actors.at(static_cast<std::size_t>(found - fight.view.actors.begin()));
}

double distance(const Vector& a, const Vector& b) { return std::hypot(a.x - b.x, a.y - b.y); }

void play(Fight& fight, int ticks, const Controls& controls = {}) {
    for (int tick = 0; tick < ticks; ++tick) fight.tick(controls);
}

class Arena : public testing::Test {
protected:
    static Fight start() {
        auto started = Fight::start(GAME);
        if (!started) throw std::runtime_error(to_string(started.error()));
        return *std::move(started);
    }

    void TearDown() override {
        EXPECT_EQ(fight.world.census().faults, 0U);
        std::filesystem::remove(file);
    }

    void clear(std::initializer_list<const char*> tags) {
        for (const char* tag : tags) {
            for (const ActorId actor : fight.world.actors(tag)) ASSERT_TRUE(fight.world.remove(actor));
        }
    }

    ActorId spawn(const char* kind, Point at) {
        const auto actor = fight.world.spawn(kind, {.at = at});
        if (!actor) throw std::runtime_error(to_string(actor.error()));
        return *actor;
    }

    Fight fight = start();
    std::filesystem::path file = testing::TempDir() + "arena-" + std::to_string(std::random_device{}()) + ".save";
};

TEST_F(Arena, ASavedFightGoesOnAfterALoad) {
    clear({"hole", "monster", "barrel"});
    const ActorId rat = spawn("rat", {17, 6});
    const ActorId ogre = spawn("ogre", {10, 10});
    ASSERT_TRUE(fight.world.apply(fight.hero, "poison"));
    play(fight, 20);
    play(fight, 2, {.shoot = true});

    // Two are on their way to the hero, and a bolt is on its way to one of them.
    const std::vector<Intent> open = intents_of(fight);
    const auto is_open = [&](IntentType type, ActorId actor) {
        return std::ranges::any_of(open, [&](const Intent& it) { return it.type == type && it.id.actor == actor; });
    };
    ASSERT_TRUE(is_open(IntentType::walk, rat));
    ASSERT_TRUE(is_open(IntentType::walk, ogre));
    ASSERT_TRUE(is_open(IntentType::launch, fight.world.actors("bolt").at(0)));
    ASSERT_EQ(view_of(fight, ogre).vital, 40);
    ASSERT_TRUE(fight.save(file));

    Fight loaded = start();
    ASSERT_TRUE(loaded.load(file));
    EXPECT_EQ(intents_of(loaded), open);

    // The very first tick takes the intents up, with no script having asked again.
    const Vector rat_was = view_of(loaded, rat).at;
    loaded.tick({});
    fight.tick({});
    EXPECT_LT(view_of(loaded, rat).at.x, rat_was.x - 0.1);
    for (const ActorView& actor : fight.view.actors) EXPECT_LT(distance(view_of(loaded, actor.id).at, actor.at), 0.001);

    play(loaded, 15);
    EXPECT_EQ(view_of(loaded, ogre).vital, 35);

    bool bitten = false, smashed = false, poisoned = false;
    for (int tick = 0; tick < 120; ++tick) {
        loaded.tick({});
        for (const Flash& flash : loaded.flashes) {
            if (flash.event.type != EventType::damaged || flash.event.actor != loaded.hero) continue;
            bitten = bitten || flash.event.other == rat;
            smashed = smashed || flash.event.other == ogre;
            poisoned = poisoned || flash.event.name == loaded.world.content().name("poison");
        }
    }
    EXPECT_TRUE(bitten);
    EXPECT_TRUE(smashed);
    EXPECT_TRUE(poisoned);
}

TEST_F(Arena, ABadSaveLeavesTheFightAsItWas) {
    play(fight, 10);
    const std::uint64_t hash = fight.world.hash();
    EXPECT_FALSE(fight.load(file));
    std::ofstream(file) << "no save";
    EXPECT_FALSE(fight.load(file));
    EXPECT_EQ(fight.world.hash(), hash);
}

// The content does not make a barrel opaque, so only a ray cast can tell.
TEST_F(Arena, Box2DSaysWhatIsSeen) {
    clear({"hole", "monster", "barrel"});
    const ActorId barrel = spawn("barrel", {11, 6});
    const ActorId rat = spawn("rat", {17, 6});
    const auto target_after_a_second = [&] {
        for (int tick = 0; tick < 30; ++tick) {
            fight.world.stop(rat);
            fight.tick({});
        }
        return std::get<ActorId>(*fight.world.get(rat, "target"));
    };
    EXPECT_EQ(target_after_a_second(), ActorId{});
    ASSERT_TRUE(fight.world.remove(barrel));
    EXPECT_EQ(target_after_a_second(), fight.hero);
}

TEST_F(Arena, TheHeroPushesABarrel) {
    clear({"hole", "monster", "barrel"});
    const ActorId barrel = spawn("barrel", {11, 6});
    play(fight, 30, {.x = 1});
    EXPECT_GT(view_of(fight, barrel).at.x, 12);
    EXPECT_GT(view_of(fight, fight.hero).at.x, view_of(fight, fight.hero).previous.x);
}

TEST_F(Arena, TheHeroSlidesAlongAWall) {
    clear({"hole", "monster", "barrel"});
    ASSERT_TRUE(fight.world.place(fight.hero, {"arena", {5, 1.5}}));
    play(fight, 30, {.x = 1, .y = -1});
    EXPECT_NEAR(view_of(fight, fight.hero).at.y, 1.4, 0.05);
    EXPECT_GT(view_of(fight, fight.hero).at.x, 8);
}

TEST_F(Arena, AFightReplaysWithoutBox2D) {
    fight.world.record();
    play(fight, 450, {.swing = true, .shoot = true});
    ASSERT_GT(fight.world.census().deaths, 1U);
    const auto replayed = replay(fight.world.recording());
    ASSERT_TRUE(replayed) << to_string(replayed.error());
    EXPECT_FALSE(replayed->divergence);
    EXPECT_EQ(replayed->world.hash(), fight.world.hash());
}

TEST_F(Arena, AHeroWhoDiesComesBackWithABody) {
    clear({"hole", "monster", "barrel"});
    play(fight, 10, {.x = 1});
    ASSERT_TRUE(fight.world.damage(fight.hero, 1000));
    play(fight, 10);
    ASSERT_TRUE(fight.save(file));
    ASSERT_TRUE(fight.load(file));
    play(fight, 100);
    EXPECT_EQ(view_of(fight, fight.hero).life, 2U);
    EXPECT_NEAR(view_of(fight, fight.hero).at.x, 10, 0.01);
    play(fight, 6, {.x = -1});
    EXPECT_NEAR(view_of(fight, fight.hero).at.x, 9, 0.01);
}

TEST_F(Arena, TheSameContentPlaysOnTheGrid) {
    auto world = World::create(fight.world.content(), {.invariants = true});
    ASSERT_TRUE(world);
    ASSERT_TRUE(world->spawn("bot"));
    world->step(900);
    EXPECT_GT(world->census().deaths, 2U);
    EXPECT_EQ(world->census().faults, 0U);
    EXPECT_TRUE(world->violations().empty());
}

}  // namespace
}  // namespace mobwright
