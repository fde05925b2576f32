// Worlds whose host moves the bodies and judges sight.
#include <gtest/gtest.h>

#include <filesystem>

#include "base/number.hpp"
#include "mobwright/load.hpp"
#include "support/stage.hpp"

namespace mobwright::test {
namespace {

using enum EventType;

constexpr WorldOptions hosted{.invariants = true, .host_space = true};

constexpr const char* cast = R"toml(
    [kind.guard]
    extends     = "being"
    states.idle = "if target: emit('sees', 1 if sees(target) else 0)\nwait 1"
    [kind.bomb]
    on.spawn = "for v in near(5, it is 'being' and sees(it)): damage(v, 10)"
    [kind.dart]
    on.spawn = "launch(self, 0, speed: 10, range: 5)"
    on.land  = "emit('landed', 1 if other else 0)"
    [kind.trap]
    body     = { radius = 0.5 }
    on.touch = "emit('sprung')"
    [effect.confusion]
    before.move = "facing += 180"
    [effect.roots]
    before.move = "cancel"
)toml";

Intent only_intent(Stage& stage) {
    const auto all = stage->intents();
    if (all.size() != 1) throw std::runtime_error(std::to_string(all.size()) + " intents are open");
    return all[0];
}

/// A host with no walls, who does all that it is asked. It gives how many intents it served.
std::size_t serve(World& world) {
    const auto intents = world.intents();
    for (const Intent& intent : intents) {
        const auto at = world.position(intent.id.actor);
        if (intent.type == IntentType::sight || intent.type == IntentType::place) {
            world.answer(intent.id, true);
        } else if (at) {
            world.moved(intent.id.actor, *at + intent.velocity);
        }
    }
    return intents.size();
}

TEST(HostSpace, AWalkIsAnIntentUntilTheBodyIsReportedThere) {
    Stage stage(cast, hosted);
    const ActorId walker = must(stage->spawn("being", {.at = Point{}, .key = 77}));
    must(stage->walk(walker, {3, 0}));
    stage.step(5);
    EXPECT_EQ(stage.at(walker), Point{}) << "nothing was reported";
    const Intent intent = only_intent(stage);
    EXPECT_EQ(intent, (Intent{.id = {walker, 1, 1}, .key = 77, .goal = {3, 0}, .velocity = {1, 0}}));
    EXPECT_EQ(stage.trace(asked), "1:walk=1");
    stage.reload();
    EXPECT_EQ(only_intent(stage), intent);
    must(stage->moved(walker, {2.9, 0.05}));
    stage.step();
    EXPECT_TRUE(stage->intents().empty());
    EXPECT_EQ(outcome(stage->answer(intent.id, true)), "stale");
}

TEST(HostSpace, AWalkFollowsTheMapAndTheHooks) {
    Stage stage(std::string(cast) + "[level.field]\nrows = \".#.\\n...\"", hosted);
    const ActorId walker = stage.spawn("being", 0.5, 0.5);
    must(stage->walk(walker, {2.5, 0.5}));
    stage.step();
    EXPECT_EQ(only_intent(stage).velocity, (Point{0, 1}));
    for (int tick = 0; tick < 4; ++tick, stage.step()) EXPECT_EQ(serve(*stage.operator->()), 1U);
    EXPECT_EQ(stage.at(walker), (Point{2.5, 0.5}));

    stage.apply(walker, "confusion");
    must(stage->walk(walker, {2.5, 1.5}));
    stage.step();
    EXPECT_TRUE(only_intent(stage).diverted);
    EXPECT_EQ(only_intent(stage).velocity, (Point{0, -1}));
    stage.apply(walker, "roots");
    stage.step();
    EXPECT_TRUE(stage->intents().empty());
    EXPECT_TRUE(stage->violations().empty());
}

TEST(HostSpace, ALaunchLandsOnTheAnswerOrWhenItsTimeIsUp) {
    Stage stage(cast, hosted);
    const ActorId victim = stage.spawn("being", 2);
    stage.spawn("dart");
    const Intent first = only_intent(stage);
    EXPECT_EQ(first.type, IntentType::launch);
    EXPECT_EQ(first.goal, (Point{5, 0}));
    stage.step(2);
    must(stage->answer(first.id, false, victim));
    stage.spawn("dart");
    const Intent second = only_intent(stage);
    stage.step(9);
    EXPECT_EQ(outcome(stage->answer(second.id, false, victim)), "stale");
    EXPECT_EQ(stage.marks(), "2:landed=1 7:landed");
}

TEST(HostSpace, SightWaitsForItsFirstAnswerAndKeepsItsLast) {
    Stage stage(cast, hosted);
    const ActorId guard = stage.spawn("guard");
    const ActorId hero = stage.spawn("hero", 3);
    must(stage->set(guard, "target", hero));
    stage.step(4);
    const Intent question = only_intent(stage);
    EXPECT_EQ(question, (Intent{.id = {guard, 1, 1}, .type = IntentType::sight, .other = hero, .goal = {3, 0}}));
    must(stage->answer(question.id, true));
    stage.step(2);
    EXPECT_EQ(outcome(stage->answer(question.id, false)), "stale");
    must(stage->answer(only_intent(stage).id, false));
    stage.step();
    EXPECT_EQ(stage.marks(), "1:sees 2:sees 3:sees 4:sees 5:sees=1 6:sees=1 7:sees");
    stage.step(3);
    EXPECT_EQ(stage->intents().size(), 1U);
    const IntentId last = only_intent(stage).id;
    stage.kill(hero);
    EXPECT_TRUE(stage->intents().empty());
    EXPECT_EQ(outcome(stage->answer(last, true)), "stale");
}

TEST(HostSpace, ACrowdDoesNotBlindAWatcher) {
    Stage stage("[kind.hero]\nstates.idle = \"n = near(999, it is 'thing' and sees(it)).count; wait 1\"", hosted);
    for (int count = 0; count < 80; ++count) stage.spawn("thing", count + 1);
    const ActorId watcher = stage.spawn("hero");
    EXPECT_EQ(serve(*stage.operator->()), 64U);
    stage.step();
    EXPECT_EQ(stage.number(watcher, "n"), 80);
}

TEST(HostSpace, AnExplosionCannotWaitAndGoesByTheMap) {
    Stage stage(std::string(cast) + "[level.field]\nrows = '...#.'", hosted);
    const ActorId exposed = stage.spawn("being", 0.5, 0.5);
    const ActorId sheltered = stage.spawn("being", 4.5, 0.5);
    stage.spawn("bomb", 2, 0.5);
    EXPECT_EQ(stage.health(exposed), 90);
    EXPECT_EQ(stage.health(sheltered), 100);
}

TEST(HostSpace, AScriptThatLooksOnceDoesNotGoByAnOldAnswer) {
    Stage stage(std::string(cast) + "[kind.being]\non.told.look = \"emit('sees', 1 if sees(other) else 0)\"", hosted);
    const ActorId one = stage.spawn("being");
    const ActorId other = stage.spawn("being", 3);
    stage.tell(one, "look", other);
    must(stage->answer(only_intent(stage).id, false));
    stage.tell(one, "look", other);
    stage.step(11);
    stage.tell(one, "look", other);
    EXPECT_EQ(stage.marks(), "0:sees=1 0:sees 11:sees=1");
}

TEST(HostSpace, AMoveFromBeforeATeleportIsStale) {
    Stage stage(cast, hosted);
    const ActorId one = stage.spawn("being");
    must(stage->place(one, {"field", {50, 50}}));
    EXPECT_EQ(outcome(stage->moved(one, {0.5, 0})), "stale");
    const Intent intent = only_intent(stage);
    EXPECT_EQ(intent.goal, (Point{50, 50}));
    must(stage->revive(one));
    EXPECT_EQ(outcome(stage->answer(intent.id, true)), "stale") << "that was another life";
    must(stage->answer(only_intent(stage).id, true));
    must(stage->moved(one, {51, 50}));
    EXPECT_EQ(stage.at(one), (Point{51, 50}));
}

TEST(HostSpace, AStepThatTheHostCouldNotMakeIsRefusedOnce) {
    Stage stage(std::string(cast) + "[kind.being]\non.told.go = \"emit('went', 1 if step(90, 1) else 0)\"", hosted);
    const ActorId one = stage.spawn("being");
    stage.tell(one, "go");
    EXPECT_EQ(only_intent(stage).goal, (Point{0, 1}));
    must(stage->answer(only_intent(stage).id, false));
    stage.tell(one, "go");
    stage.tell(one, "go");
    EXPECT_EQ(stage.marks(), "0:went=1 0:went 0:went=1");
    must(stage->moved(one, {0, 1}));
    EXPECT_TRUE(stage->intents().empty());
}

TEST(HostSpace, TheHostsOwnMoveIsNeverSecondGuessed) {
    Stage stage(std::string(cast) + "[level.field]\nrows = '.#~'", hosted);
    const ActorId one = stage.spawn("being", 0.5, 0.5);
    must(stage->move(one, 0));
    EXPECT_EQ(only_intent(stage).velocity, (Point{1, 0}));
    EXPECT_EQ(must(stage->tiles()), std::vector<std::string>{".#~"});
    EXPECT_EQ(must(stage->body(one)).size, (Point{0.8, 0.8}));
}

TEST(HostSpace, WhatABodyPassesOverOrBumpsIsTouched) {
    Stage stage(cast, hosted);
    const ActorId one = stage.spawn("being");
    const ActorId trap = stage.spawn("trap", 5);
    must(stage->moved(one, {10, 0}));
    must(stage->touched(one, trap));
    EXPECT_EQ(stage.marks(), "0:sprung 0:sprung");
    Stage own(cast);
    EXPECT_EQ(outcome(own->moved(own.spawn("being"), {1, 1})), "own_space");
}

TEST(HostSpace, TheMarshIsPlayedThroughAHostAndReplaysWithoutIt) {
    const Content marsh = must(load_game(std::filesystem::path(MOBWRIGHT_SOURCE_DIR) / "games/marsh"));
    World world = must(World::create(marsh, {.seed = 3, .invariants = true, .host_space = true}));
    world.record();
    for (int count = 0; count < 2; ++count) must(world.spawn(marsh.info().bot));
    std::size_t served = 0;
    for (int tick = 0; tick < 2000 && world.census().deaths < 3; ++tick) {
        world.step();
        served += serve(world);
    }
    EXPECT_GT(served, 100U);
    EXPECT_GE(world.census().deaths, 3U);
    EXPECT_EQ(world.census().faults, 0U);
    EXPECT_TRUE(world.violations().empty());
    const Replay again = must(replay(world.recording()));
    EXPECT_FALSE(again.divergence);
    EXPECT_EQ(again.world.hash(), world.hash());
}

}  // namespace
}  // namespace mobwright::test
