// Seeing, hearing, chatting and hibernating.
#include <gtest/gtest.h>

#include "support/stage.hpp"

namespace mobwright::test {
namespace {

using enum EventType;

constexpr const char* watch = R"toml(
[kind.guard]
extends = "being"
senses  = { range = 5, arc = 90, every = 1, notice = "it is 'player'" }
on.see  = "emit('see', other.n)"
on.hear = "if heard == other: emit('hear', other.n)"
[kind.hero]
on.told.shout = "noise(4)"
[level.field]
rows = """
............
............
......#.....
............
"""
)toml";

TEST(Sight, NoticesOnlyWhatMattersInRangeInTheArcAndInView) {
    Stage stage(watch);
    stage.spawn("guard", 4.5, 2.5);
    stage.spawn("being", 5.5, 1.5);
    const ActorId hero = stage.spawn("hero", 3.5, 2.5);
    for (const Point unseen : {Point{3.5, 2.5}, Point{5, 0.5}, Point{7.5, 2.5}, Point{9.5, 0.5}, Point{7.5, 0.5}}) {
        EXPECT_EQ(stage.marks(), "");
        must(stage->place(hero, {"field", unseen}));
        stage.step(2);
    }
    EXPECT_EQ(stage.marks(), "9:see");
}

TEST(Sight, ReportsEachNewNearestWhileItHasNoTarget) {
    Stage stage(watch);
    const ActorId guard = stage.spawn("guard", 0.5, 0.5);
    const ActorId far = stage.spawn("hero", 4.5, 0.5, {{"n", Number(1)}});
    stage.step(5);
    const ActorId close = stage.spawn("hero", 2.5, 0.5, {{"n", Number(2)}});
    stage.step(5);
    must(stage->set(guard, "target", far));
    stage.kill(close);
    stage.spawn("hero", 1.5, 0.5, {{"n", Number(3)}});
    stage.step(5);
    stage.kill(far);
    stage.step(5);
    EXPECT_EQ(stage.marks(), "1:see=1 6:see=2 16:see=3");
}

TEST(Sight, ByDefaultNoticesTheLivingEveryThirdOfASecond) {
    Stage stage("kind.eye = { senses.range = 5, on.see = 'emit(other.kind)' }");
    stage.spawn("eye");
    stage.spawn("thing", 1);
    stage.step(2);
    stage.spawn("being", -3);
    stage.step(10);
    EXPECT_EQ(stage.marks(), "5:being");
}

TEST(Noise, ReachesThoseWithinItsRadiusThroughWalls) {
    Stage stage(watch);
    const ActorId within = stage.spawn("guard", 8.5, 2.5);
    stage.spawn("guard", 9.5, 2.5);
    stage.tell(stage.spawn("hero", 4.5, 2.5, {{"n", Number(7)}}), "shout");
    EXPECT_EQ(stage.marks(), "0:hear=7");
    EXPECT_EQ(stage.last(emitted).actor, within);
}

constexpr const char* ferry = R"toml(
[kind.ferryman]
senses                 = { range = 3 }
on.chat."hi, good day" = "say('It''s a fine day')"
on.chat.cure           = "emit('cure', other.power)"
)toml";

TEST(Chat, MatchesWholeWordsAndPhrasesInAnyCase) {
    struct Row {
        const char* words;
        std::size_t answers;
    };
    for (const Row& row : {Row{"hi", 1}, Row{"Oh, HI!", 1}, Row{"this ship", 0}, Row{"Good   day.", 1},
                           Row{"good old day", 0}, Row{"hi hi, good day", 1}, Row{"", 0}, Row{"hié", 0}}) {
        Stage stage(ferry);
        const ActorId ferryman = stage.spawn("ferryman");
        must(stage->say(stage.spawn("hero", 3), row.words));
        EXPECT_EQ(stage.count(said, ferryman), row.answers) << row.words;
    }
}

TEST(Chat, ReachesOnlyThoseInRangeAndRunsEachHookThatMatches) {
    Stage stage(ferry);
    stage.spawn("ferryman");
    stage.spawn("ferryman", 6.1);
    must(stage->say(stage.spawn("hero", 3), "hi, a cure?"));
    EXPECT_EQ(stage.trace(said), "0:hi, a cure? 0:It's a fine day");
    EXPECT_EQ(stage.marks(), "0:cure=1");
}

TEST(Chat, BetweenTwoWhoAlwaysAnswerMeetsABudget) {
    Stage stage("kind.parrot = { senses.range = 3, on.chat.hi = \"say('hi')\" }");
    stage.spawn("parrot");
    must(stage->say(stage.spawn("parrot", 1), "hi"));
    EXPECT_EQ(stage.count(fault), 1U) << stage.faults();
    EXPECT_NE(stage.faults(), "");
    EXPECT_NEAR(static_cast<double>(stage.count(said)), 100, 2);
}

/// A game whose wolves count the ticks that they are awake.
std::string den(std::string_view sleep) {
    return "game.sleep = " + std::string(sleep) + R"toml(
        [kind]
        wolf     = { extends = "being", states.idle = "wait 1; n += 1; wait 1; n += 1; goto idle", on.told.ring = "emit('ring')" }
        sentry   = { extends = "wolf", sleeps = false }
        sluggard = { extends = "wolf", sleeps = "always" }
        cat      = { extends = "being", tags = ["pet"] }
        camera   = { tags = ["eye"] }
        [effect]
        burn = { every = 10, on.tick = "damage(self, 1)" }
        rage = { lasts = 20, sleeps = true }
        [level.cave])toml";
}

TEST(Sleep, ByRadiusFollowsTheKeepers) {
    Stage stage(den("{ radius = 5 }"));
    const ActorId wolf = stage.spawn("wolf");
    const ActorId hero = stage.spawn("hero", 5);
    stage.step(10);
    must(stage->move(hero, 0));
    stage.step(10);
    EXPECT_EQ(stage->census().awake, 1U);
    must(stage->move(hero, 180));
    stage.step(10);
    must(stage->remove(hero));
    stage.step(10);
    stage.spawn("cat", 0, 4);
    EXPECT_EQ(stage.trace(slept, wolf), "15 35");
    EXPECT_EQ(stage.trace(woke, wolf), "25 40");
    EXPECT_EQ(stage.number(wolf, "n"), 25);
}

TEST(Sleep, ByLevelFollowsWhoIsInIt) {
    Stage stage(den("{ level = true, by = ['eye'] }"));
    const ActorId wolf = stage.spawn("wolf");
    stage.spawn("hero", 2);
    stage.step(10);
    ASSERT_FALSE(stage.info(wolf).awake);
    EXPECT_FALSE(stage->next_deadline());
    const ActorId camera = stage.spawn("camera", 9999);
    EXPECT_TRUE(stage.info(wolf).awake);
    stage.step(10);
    must(stage->place(camera, {"cave", {}}));
    stage.step(10);
    EXPECT_EQ(stage.last(slept, wolf).tick, 21);
}

TEST(Sleep, SparesThoseWithATargetUnlessTheirKindSaysOtherwise) {
    Stage stage(den("{ radius = 5, every = 2 }"));
    const ActorId prey = stage.spawn("being", 50);
    const ActorId wolf = stage.spawn("wolf", 0, 0, {{"target", prey}});
    const ActorId sluggard = stage.spawn("sluggard", 2, 0, {{"target", prey}});
    const ActorId sentry = stage.spawn("sentry", 4);
    stage.step(10);
    stage.kill(prey);
    stage.step(10);
    EXPECT_EQ(stage.trace(slept, sluggard), "2");
    EXPECT_EQ(stage.trace(slept, wolf), "12");
    EXPECT_EQ(stage.trace(slept, sentry), "");
}

TEST(Sleep, LetsEffectsAndTimersRunAndEndsOnlyAtADirectHit) {
    Stage stage(den("{ radius = 5 }"));
    const ActorId wolf = stage.spawn("wolf");
    stage.apply(wolf, "burn");
    stage.apply(wolf, "rage");
    must(stage->tell(wolf, "ring", {.after = 22}));
    stage.step(31);
    EXPECT_EQ(stage.marks(), "22:ring");
    EXPECT_EQ(stage.health(wolf), 97);
    EXPECT_EQ(stage.info(wolf).effects.at(1).ticks_left, 15);
    EXPECT_TRUE(stage.info(wolf).effects.at(1).paused);
    stage.hit(wolf, 1);
    EXPECT_EQ(stage.trace(woke), "31");
    must(stage->set_sleep(wolf, Sleep::awake));
    stage.step(30);
    EXPECT_EQ(stage.trace(effect_ended), "46:rage");
    EXPECT_EQ(stage.trace(slept), "5");
}

TEST(Sleep, ByTheHostPausesStatesCastsAndMotionWhereTheyAre) {
    Stage stage(R"toml(
        ability.spell = { cast = 6, do = "emit('spell')" }
        [kind.being]
        abilities   = ["spell"]
        on.sleep    = "if asleep: emit('sleep')"
        on.wake     = "if not asleep: emit('wake')"
        [kind.hero]
        states.idle = "wait 5; emit('step')")toml");
    const std::vector<ActorId> all{stage.spawn("hero"), stage.spawn("being", 0, 2), stage.spawn("being", 0, 4)};
    must(stage->use(all[0], "spell"));
    must(stage->walk(all[1], {9, 2}));
    must(stage->launch(all[2], {1, 0}, 5));
    stage.step(2);
    for (const ActorId each : all) must(stage->set_sleep(each, Sleep::asleep));
    EXPECT_FALSE(stage->next_deadline());
    stage.step(100);
    EXPECT_EQ(stage.at(all[1]), (Point{2, 2}));
    EXPECT_EQ(stage.at(all[2]), (Point{2, 4}));
    for (const ActorId each : all) must(stage->set_sleep(each, Sleep::automatic));
    stage.step(10);
    EXPECT_EQ(stage.marks(all[0]), "2:sleep 102:wake 105:step 106:spell");
    EXPECT_EQ(stage.at(all[1]), (Point{9, 2}));
    EXPECT_EQ(stage.at(all[2]), (Point{5, 4}));
}

TEST(Sleep, ThatTheHostHoldsOutlastsAKeeperButNotAHit) {
    Stage stage(den("{ radius = 5 }"));
    const ActorId wolf = stage.spawn("wolf");
    must(stage->set_sleep(wolf, Sleep::asleep));
    stage.spawn("hero", 2);
    stage.step(20);
    stage.hit(wolf, 1);
    stage.step(20);
    EXPECT_EQ(stage.trace(slept) + " " + stage.trace(woke), "0 20");
    EXPECT_EQ(stage.number(wolf, "n"), 20);
}

TEST(Sleep, DoesNotKeepTheSleeperFromDying) {
    Stage stage(den("{ radius = 5 }"));
    const ActorId wolf = stage.spawn("wolf", 0, 0, {{"health", Number(3)}});
    stage.apply(wolf, "burn");
    stage.step(100);
    EXPECT_EQ(stage.trace(slept, wolf) + " " + stage.trace(died), "5 30");
    EXPECT_EQ(stage.count(woke), 0U);
    EXPECT_EQ(stage.population("corpse"), 1U);
}

}  // namespace
}  // namespace mobwright::test
