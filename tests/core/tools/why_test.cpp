// Explanations, and the warnings that need formulas to be run.
#include <gtest/gtest.h>

#include "support/stage.hpp"

namespace mobwright::test {
namespace {

constexpr std::string_view game = R"toml([game]
sleep = { radius = 10 }
[difficulty.hard]
modify.hero = "power *= 2"
[item.sword]
slot   = "hand"
modify = "power += 4"
[effect.rage]
lasts  = 30
modify = "power *= 150%"
[effect.hush]
before.use  = "cancel"
before.move = "cancel"
[effect.venom]
every   = 2
on.tick = "damage(self, 500, 'poison')"
[ability.bolt]
range    = "3 + random(0, 0)"
cost     = { n = 5 }
cooldown = 20
needs    = "health > 10"
do       = "damage(other, 1)"
[kind.hero]
abilities = ["bolt"]
on.told.call = "spawn('snake', { target = other })"
[kind.snake]
extends  = "being"
on.spawn = "apply(target, 'venom')"
[kind.guard]
extends      = "being"
on.told.ring = "n += 1"
states.idle  = """
wait 4
n += 1; wait 6
"""
)toml";

std::string why(Stage& stage, ActorId actor, Question question, NameRef name = {}, ActorId other = {}) {
    const std::uint64_t before = stage->hash();
    const Explanation explanation = must(stage->why(actor, question, name, other));
    EXPECT_EQ(stage->hash(), before) << "asking changes nothing";
    std::string text = explanation.answer;
    for (const std::string& reason : explanation.reasons) text += "; " + reason;
    return text;
}

TEST(Why, AStatIsItsBaseAndEachModifierWithItsSource) {
    Stage stage(game, {.difficulty = "hard"});
    const ActorId hero = stage.spawn("hero");
    const ActorId ally = stage.spawn("being", 2);
    must(stage->give(hero, "sword"));
    must(stage->wear(hero, "sword"));
    stage.apply(hero, "rage", ally);
    EXPECT_EQ(why(stage, hero, Question::stat, "power"),
              "power is 15; 1 is the base of 'hero'; += 4 from the worn item 'sword'; *= 2 from the difficulty 'hard'; "
              "*= 1.5 from the effect 'rage', applied by being " +
                  to_string(ally));
    EXPECT_EQ(outcome(stage->why(hero, Question::stat, "health")), "wrong_type");
    EXPECT_EQ(outcome(stage->why(hero, Question::stat, "powr")), "unknown_name");
}

TEST(Why, ARefusalGivesItsFigures) {
    Stage stage(game);
    const ActorId hero = stage.spawn("hero");
    const ActorId near = stage.spawn("being", 2);
    const ActorId far = stage.spawn("being", 8);
    const auto bolt = [&](ActorId at) { return why(stage, hero, Question::use, "bolt", at); };
    EXPECT_EQ(bolt(near), "refused: it cannot pay the cost (cost); it costs 5 n, and it has 0");
    must(stage->set(hero, "n", 20));
    EXPECT_EQ(bolt(far), "refused: the other is out of range (range); the gap is 7.2, and the range is 3");
    EXPECT_EQ(bolt(near), "it could");
    must(stage->use(hero, "bolt", near));
    stage.step(5);
    EXPECT_EQ(bolt(near), "refused: that is cooling down (cooldown); it is ready in 15 ticks");
    stage.step(15);
    EXPECT_EQ(why(stage, hero, Question::move), "it could");
    stage.apply(hero, "hush");
    EXPECT_TRUE(contains(bolt(near), "game.toml:12: effect.hush.before.use cancelled it")) << bolt(near);
    EXPECT_TRUE(contains(why(stage, hero, Question::move), "game.toml:13: effect.hush.before.move cancelled it"));
    stage.hit(hero, 95);
    EXPECT_TRUE(contains(bolt(near), "game.toml:21: ability.bolt.needs is false")) << bolt(near);
}

TEST(Why, OneWithNoSpeedIsToldWhereToGetIt) {
    Stage stage(game);
    EXPECT_EQ(why(stage, stage.spawn("thing"), Question::move),
              "its speed is 0; a kind moves at its body.speed, which is 0 unless it is given");
}

TEST(Why, ADeathNamesTheEffectTheSummonAndItsMasterAfterALoad) {
    Stage stage(game);
    const ActorId hero = stage.spawn("hero");
    const ActorId victim = stage.spawn("being", 4);
    stage.tell(hero, "call", victim);
    const ActorId snake = stage.only("snake");
    EXPECT_EQ(why(stage, victim, Question::death), "it has not died in this life");
    stage.step(9);
    must(stage->remove(snake));
    stage.reload();
    const std::string expected =
        "it died at tick 2; the last blow came from the effect 'venom'; its cause was 'poison'; snake " +
        to_string(snake) + " is blamed; hero " + to_string(hero) + " is credited";
    EXPECT_EQ(why(stage, victim, Question::death), expected);
    EXPECT_EQ(why(stage, stage.only("corpse"), Question::death), expected);
    must(stage->remove(stage.only("corpse")));
    EXPECT_EQ(outcome(stage->why(victim, Question::death)), "gone");
}

TEST(Why, SleepNamesTheNearestKeeperOrTheHost) {
    Stage stage(game);
    const ActorId guard = stage.spawn("guard", 30);
    stage.step(5);
    EXPECT_EQ(why(stage, guard, Question::sleep), "it hibernates; nobody tagged 'player' or 'pet' is in its level");
    const ActorId hero = stage.spawn("hero");
    EXPECT_EQ(why(stage, guard, Question::sleep), "it hibernates; the nearest tagged 'player' or 'pet' is hero " +
                                                      to_string(hero) + ", at 30; the radius is 10");
    must(stage->set_sleep(guard, Sleep::awake));
    EXPECT_EQ(why(stage, guard, Question::sleep), "it is awake; the host holds it so");
}

TEST(Why, WaitingListsWhatIsPendingInOrder) {
    Stage stage(game);
    const ActorId guard = stage.spawn("guard");
    stage.apply(guard, "rage");
    must(stage->tell(guard, "ring", {.after = 2}));
    stage.step();
    EXPECT_EQ(
        why(stage, guard, Question::waiting),
        "it is in the state 'idle'; the timer 'ring' rings in 1 tick; its state goes on, at game.toml:34, in 3 ticks; "
        "the effect 'rage' ends in 29 ticks");
    EXPECT_TRUE(contains(why(stage, stage.spawn("thing"), Question::waiting), "nothing is pending"));
}

TEST(Warnings, AWaitThatADifficultyShrinksBelowATickIsNamed) {
    const std::vector<Finding> warnings = must(compile(R"toml([game]
format = 1
stats = { tempo = 1 }
vars = { pause = 0 }
[kind.demon]
states.idle = "wait 2 / tempo; wait 8 / tempo; wait pause; wait random(0, 3)"
[kind.slug]
states.idle = "wait 2 / tempo"
[difficulty.normal]
[difficulty.fast]
modify.demon = "tempo *= 2"
[difficulty.wild]
modify.demon = "tempo *= 4"
)toml"))
                                              .warnings();
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_EQ(warnings[0].code, "short_wait");
    EXPECT_EQ(warnings[0].difficulties, std::vector<std::string>{"wild"});
    EXPECT_EQ(std::pair(warnings[0].line, warnings[0].column), std::pair(6U, 21U));
    EXPECT_TRUE(contains(to_string(warnings[0]), "for 'demon' this wait is as little as 0.5 ticks, on 'wild'"));
}

}  // namespace
}  // namespace mobwright::test
