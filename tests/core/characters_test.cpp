// Characters that leave a world and return.
#include <gtest/gtest.h>

#include "support/stage.hpp"

namespace mobwright::test {
namespace {

using enum EventType;

const std::string party = R"toml(
    [kind.hero]
    abilities = ["dash"]
    vars      = { since = "now", buddy = "none" }
    respawn   = 40
    on.spawn  = "if life == 1: buddy = spawn('wolf'); spawn('wisp', bound: true); spawn('thing')"
    on.arrive = "emit('back', now - since)"
    on.told.ring = "emit('rang', 1 if buddy is 'wolf' and buddy.master == self else 0)"
    [kind.wolf]
    extends = "being"
    [kind.wisp]
    [ability.dash]
    cooldown = 30
    do       = "n += 1"
    [item.mail]
    slot   = "body"
    modify = "power += 4"
    [level.cave]
)toml";

const std::string poison = R"toml(
    [effect.poison]
    lasts   = 35
    every   = 10
    on.tick = "damage(self, 2 * source.power)"
)toml";

/// At tick 14, a hero who has had one tick of a snake's poison.
ActorId poisoned_hero(Stage& stage) {
    const ActorId hero = stage.spawn("hero", 3, 4);
    const ActorId snake = stage.spawn("being", 9, 9);
    stage.apply(hero, "poison", snake);
    must(stage->set(hero, "target", snake));
    must(stage->give(hero, "mail"));
    must(stage->wear(hero, "mail"));
    must(stage->use(hero, "dash"));
    must(stage->tell(hero, "ring", {.after = 19}));
    stage.step(14);
    EXPECT_EQ(stage.health(hero), 98);
    return hero;
}

TEST(Characters, PoisonGoesOnWhereItStoppedAfterALogout) {
    Stage stage(party + poison, {.invariants = true});
    const ActorId hero = poisoned_hero(stage);
    const auto file = must(stage->export_character(hero, {.leave = true}));
    EXPECT_EQ(stage->census().actors, 2U) << "the snake and the lifeless thing stay";
    EXPECT_EQ(stage->census().deaths, 0U);
    stage.step(986);
    stage.forget();

    const ActorId back = must(stage->import_character(file));
    EXPECT_NE(back, hero);
    EXPECT_EQ(stage.at(back), (Point{3, 4}));
    EXPECT_EQ(stage.count(spawned), 3U);
    EXPECT_EQ(stage.items(back), "mail=1(worn)");
    EXPECT_EQ(stage.number(back, "power"), 5);
    stage.step(15);
    EXPECT_EQ(outcome(stage->use(back, "dash")), "cooldown");
    stage.step(1);
    EXPECT_EQ(outcome(stage->use(back, "dash")), "ok");
    stage.step(20);
    EXPECT_EQ(stage.trace(damaged), "1006:poison=2 1016:poison=2");
    EXPECT_EQ(stage.trace(effect_ended), "1021:poison");
    EXPECT_EQ(stage.marks(), "1000:back=14 1005:rang=1");
    stage.kill(back);
    EXPECT_EQ(stage.population("wisp"), 0U) << "it is still bound";
    EXPECT_TRUE(stage->violations().empty());
}

TEST(Characters, InAnotherWorldTheyKnowNoStrangerByAnOldId) {
    Stage first(party + poison);
    const ActorId hero = poisoned_hero(first);
    const ActorId snake = first.info(hero).target;
    const auto file = must(first->export_character(hero));
    EXPECT_TRUE(first.exists(hero));
    EXPECT_EQ(must(inspect(file)).character, hero);

    Stage second(party + poison, {.invariants = true});
    for (int count = 0; count < 8; ++count) second.spawn("being", 20 + count);
    ASSERT_TRUE(second.exists(snake));
    const ActorId guest = must(second->import_character(file, {.level = "cave", .at = Point{7, 7}}));
    EXPECT_EQ(second.info(guest).level, "cave");
    EXPECT_EQ(second.info(second.only("wolf")).level, "cave");
    EXPECT_NE(second.at(second.only("wolf")), second.at(guest));
    EXPECT_FALSE(second.info(guest).target);
    second.step(6);
    EXPECT_EQ(second.trace(damaged), "6:poison=2");
    EXPECT_FALSE(second.last(damaged).other);
    EXPECT_TRUE(second->violations().empty());
}

TEST(Characters, OneWhoLeavesDeadRespawnsOnTime) {
    Stage stage(party);
    const ActorId hero = stage.spawn("hero");
    stage.kill(hero);
    stage.step(10);
    const auto file = must(stage->export_character(hero, {.leave = true}));
    stage.step(100);
    const ActorId back = must(stage->import_character(file));
    EXPECT_EQ(stage.info(back).status, Status::dead);
    stage.step(30);
    EXPECT_EQ(stage.trace(spawned, back), "140:field");
}

TEST(Characters, OneThatLeftInFlightLands) {
    Stage stage("[kind.hero]\non.land = \"emit('landed')\"");
    const ActorId hero = stage.spawn("hero");
    must(stage->launch(hero, {1, 0}, 50));
    must(stage->import_character(must(stage->export_character(hero, {.leave = true}))));
    EXPECT_EQ(stage.marks(), "0:landed");
}

TEST(Characters, ARefusedImportChangesNothing) {
    Stage first(party + poison);
    const auto file = must(first->export_character(poisoned_hero(first)));
    Stage second(party);
    const auto before = second->save();
    EXPECT_EQ(outcome(second->import_character(file)), "unknown_name");
    EXPECT_EQ(outcome(second->import_character(std::span(file).first(file.size() - 1))), "damaged");
    EXPECT_EQ(outcome(second->import_character(first->save())), "wrong_format");
    EXPECT_EQ(second->save(), before);
    const ActorId guest = must(second->import_character(file, {.drop_unknown = true}));
    EXPECT_TRUE(second.info(guest).effects.empty());
    EXPECT_EQ(second->changes()[0].message, "the effect 'poison' was dropped");

    Stage full(party + poison + "[game]\nlimits.actors = 2");
    for (int count = 0; count < 2; ++count) full.spawn("thing");
    EXPECT_EQ(outcome(full->spawn("thing")), "limit");
    EXPECT_EQ(outcome(full->import_character(file)), "ok");
}

TEST(Characters, LeavingAndReturningAreRecorded) {
    Stage stage(party + poison);
    stage->record({.hash_every = 1});
    const auto file = must(stage->export_character(poisoned_hero(stage), {.leave = true}));
    stage.step(5);
    must(stage->import_character(file, {.level = "cave"}));
    stage.step(10);
    const Replay again = must(replay(stage->recording()));
    EXPECT_FALSE(again.divergence);
    EXPECT_EQ(again.world.actors("hero").size(), 1U);
    EXPECT_EQ(again.world.hash(), stage->hash());
}

}  // namespace
}  // namespace mobwright::test
