// Hits, threat and abilities.
#include <gtest/gtest.h>

#include "support/stage.hpp"

namespace mobwright::test {
namespace {

using enum EventType;

TEST(Abilities, CanBeUsedAtAPlace) {
    Stage stage(R"toml(
        [kind.hero]
        abilities     = ["meteor"]
        before.use    = "emit('before', aim().x)"
        on.told.place = "use('meteor', offset(at, 2, 0))"
        [ability.meteor]
        range   = 5
        needs   = "aim().y >= 0"
        cast    = 2
        channel = { lasts = 1, every = 1 }
        do      = "emit('burst' if not other else 'hit', aim().x)")toml");
    const ActorId hero = stage.spawn("hero");
    EXPECT_EQ(outcome(stage->use_at(hero, "meteor", {6, 0})), "range");
    EXPECT_EQ(outcome(stage->use_at(hero, "meteor", {1, -1})), "needs");
    must(stage->use_at(hero, "meteor", {4.5, 0}));
    stage.step();
    must(stage->reload(stage->content()));
    stage.step(2);
    stage.tell(hero, "place");
    stage.step(3);
    must(stage->use(hero, "meteor", stage.spawn("being", 3)));
    stage.step(2);
    EXPECT_EQ(stage.marks(), "0:before=4.5 2:burst=4.5 3:burst=4.5 3:before=2 5:burst=2 6:burst=2 6:before=3 8:hit=3");
}

TEST(Hits, RunTheirHooksInOrderWithWhatWasLost) {
    Stage stage(R"toml(
        [kind.being]
        before.hurt = "if cause is 'fire': amount *= 2\nemit('before', amount)"
        on.hurt     = "emit('hurt', amount)"
        on.die      = "emit('die', other.power)"
        on.dealt    = "if cause is 'melee': emit('dealt', amount)"
        on.kill     = "if other is 'dead': emit('kill')"
        on.told.cut = "damage(other, 30, ['fire', 'melee'])")toml");
    const ActorId hero = stage.spawn("hero");
    const ActorId victim = stage.spawn("being", 2);
    stage.tell(hero, "cut", victim);
    EXPECT_EQ(stage.marks(), "0:before=60 0:hurt=60 0:dealt=60");
    stage.forget();
    stage.tell(hero, "cut", victim);
    EXPECT_EQ(stage.marks(victim), "0:before=60 0:hurt=40 0:die=1");
    EXPECT_EQ(stage.marks(hero), "0:kill 0:dealt=40");
}

TEST(Hits, OfZeroCountAndCancelledOnesDoNot) {
    Stage stage(R"toml(
        [kind.being]
        before.hurt = "if cause is 'frost': cancel"
        on.hurt     = "emit('hurt')"
        on.dealt    = "emit('dealt')")toml");
    const ActorId hero = stage.spawn("hero");
    const ActorId victim = stage.spawn("being", 2, 0, {{"health", Number(50)}});
    EXPECT_EQ(outcome(stage->damage(victim, 5, {.cause = "frost", .by = hero})), "cancelled");
    EXPECT_EQ(stage.marks(), "");
    stage.hit(victim, 0, hero);
    stage.hit(victim, -20, hero);
    EXPECT_EQ(stage.marks(), "0:hurt 0:dealt 0:hurt 0:dealt");
    EXPECT_EQ(stage.health(victim), 50);
}

TEST(Hits, CanBeSurvivedThroughOnHurt) {
    Stage stage("kind.hero.on.hurt = 'if health == 0 and n == 0: n = 1; health = 10'");
    const ActorId hero = stage.spawn("hero");
    stage.kill(hero);
    EXPECT_EQ(stage.health(hero), 10);
    stage.kill(hero);
    EXPECT_EQ(stage.count(died), 1U);
}

TEST(Hits, BlameAndCreditTheRightActors) {
    struct Row {
        const char* attack;
        const char* blamed;
        const char* credited;
    };
    for (const Row& row : {
             Row{"damage(target, 999)", "hero", "hero"},
             Row{"damage(target, 999, by: none)", "", ""},
             Row{"damage(target, 999, by: near(99, it is 'thing').first)", "thing", "thing"},
             Row{"apply(target, 'doom')", "hero", "hero"},
             Row{"spawn('bolt', { target = target })", "hero", "hero"},
             Row{"spawn('bolt', { target = target, n = 1 })", "hero", "hero"},
             Row{"spawn('bolt', { target = target, n = 2 })", "hero", "hero"},
             Row{"spawn('imp', { target = target })", "imp", "hero"},
             Row{"spawn('imp', { target = target, n = 1 })", "imp", "hero"},
             Row{"spawn('imp', { target = target, n = 2 })", "imp", "hero"},
             Row{"spawn('witch', { target = target })", "imp", "hero"},
         }) {
        Stage stage(std::string("kind.hero.on.told.go = \"target = other; ") + row.attack + R"toml("
            effect.doom = { lasts = 2, on.end = "damage(self, 999)" }
            kind.bolt   = { on.spawn = "attack()" }
            kind.imp    = { extends = "being", on.spawn = "attack()" }
            kind.witch  = { extends = "being", on.spawn = "spawn('imp', { target = target, n = 2 })" }
            rule.attack = """
            if n == 0: damage(target, 999)
            else if n == 1: apply(target, 'doom')
            else: spawn('bolt', { target = target, n = 1 })
            """)toml");
        const ActorId victim = stage.spawn("being", 5);
        stage.spawn("thing");
        stage.tell(stage.spawn("hero"), "go", victim);
        stage.step(3);
        const auto kind = [&](ActorId actor) { return actor ? stage.info(actor).kind : ""; };
        EXPECT_EQ(kind(stage.last(damaged, victim).other), row.blamed) << row.attack;
        EXPECT_EQ(kind(stage.last(died, victim).other), row.credited) << row.attack;
    }
}

TEST(Hits, CarryTheAttackersValuesFromWhenTheyWereMade) {
    Stage stage(R"toml(
        kind.being.on.hurt = "emit('felt', attacker.n)"
        kind.hero.on.told.go = """
        n = 1; damage(other, 1)
        n = 2; apply(other, 'burn')
        n = 3; spawn('mine', { target = other })
        n = 4
        """
        kind.mine.states.idle = "wait 2; damage(target, 1)"
        effect.burn = { lasts = 1, on.end = "damage(self, 1)" })toml");
    stage.tell(stage.spawn("hero"), "go", stage.spawn("being", 2));
    stage.step(3);
    EXPECT_EQ(stage.marks(), "0:felt=1 1:felt=2 2:felt=3");
}

TEST(Hits, SetOffThornsEvenWhenLethalAndReactionsSetOffNoDamage) {
    Stage stage(R"toml(
        kind.bush = { extends = "being", on.hurt = "damage(other, 7, 'thorns')" }
        kind.hero = { on.hurt = "emit('hurt'); damage(other, 1)", on.dealt = "heal(self, amount / 10); damage(other, 1)" })toml");
    const ActorId hero = stage.spawn("hero");
    const ActorId bush = stage.spawn("bush", 2);
    stage.hit(bush, 20, hero);
    EXPECT_EQ(stage.trace(damaged, bush), "0=20 0=1");
    EXPECT_EQ(stage.trace(damaged, hero), "0=7");
    EXPECT_EQ(stage.trace(healed, hero), "0=2 0=0.1");
    stage.kill(bush, hero);
    EXPECT_EQ(stage.trace(damaged, hero), "0=7 0=7");
    EXPECT_EQ(stage.marks(), "0:hurt 0:hurt");
}

TEST(Healing, StopsAtTheMaximumAndNamesItsHealer) {
    Stage stage("effect.mend = { every = 1, on.tick = 'heal(self, 4)' }");
    const ActorId healer = stage.spawn("being");
    const ActorId hero = stage.spawn("hero", 2);
    stage.hit(hero, 10);
    must(stage->heal(hero, -5));
    stage.apply(hero, "mend", healer);
    stage.step(5);
    EXPECT_EQ(stage.trace(healed), "1:mend=4 2:mend=4 3:mend=2");
    EXPECT_EQ(stage.last(healed).other, healer);
}

constexpr const char* grudges = R"toml(
[kind.boss]
extends        = "being"
on.hurt        = "provoke(other, amount); target = rivals().first; emit('threat', threat(other))"
on.told.pardon = "provoke(other, -999); target = rivals().first; emit('rivals', rivals().count)"
)toml";

TEST(Threat, RanksRivalsUntilTheyAreForgotten) {
    Stage stage(grudges);
    const ActorId boss = stage.spawn("boss");
    const ActorId tank = stage.spawn("hero", 2);
    const ActorId mage = stage.spawn("hero", 4);
    stage.hit(boss, 5, tank);
    stage.hit(boss, 3, mage);
    EXPECT_EQ(stage.info(boss).target, tank);
    stage.reload();
    stage.hit(boss, 3, mage);
    EXPECT_EQ(stage.info(boss).target, mage);
    stage.tell(boss, "pardon", mage);
    EXPECT_EQ(stage.info(boss).target, tank);
    EXPECT_EQ(stage.marks(), "0:threat=5 0:threat=3 0:threat=6 0:rivals=1");
}

TEST(Threat, PassesToTheLivingWhenTheGreatestRivalDies) {
    Stage stage(grudges);
    const ActorId boss = stage.spawn("boss");
    const ActorId tank = stage.spawn("hero", 2);
    const ActorId mage = stage.spawn("hero", 4);
    stage.hit(boss, 50, tank);
    ASSERT_EQ(stage.info(boss).target, tank);
    stage.kill(tank);
    stage.hit(boss, 1, mage);
    EXPECT_EQ(stage.info(boss).target, mage);
}

constexpr const char* spells = R"toml(
[kind.hero]
vars          = { mana = 50 }
abilities     = ["zap", "bolt", "drain", "dash", "fire", "frost"]
before.use    = "if n == 1 and cause is 'magic': cancel"
on.told.flinch = "interrupt(self)"
on.told.flee  = "goto idle"
on.told.trip  = "knock_down(self, 1)"
on.told.shove = "launch(self, 90, speed: 1, range: 0.1)"
on.told.hop   = "step(90, 0.1)"
on.told.try   = "emit('could', (1 if walk(other) else 0) + (2 if casting else 0) + (4 if ready('dash') else 0))"
[ability]
zap     = { tags = ["magic"], range = 2, cost = { mana = 20 }, needs = "other.n == 0", cooldown = 5, do = "damage(other, 5)" }
bolt    = { extends = "zap", cast = 4 }
drain   = { range = 2, cost = { mana = 10 }, cast = 1, channel = { lasts = 6, every = 2 }, do = "damage(other, 1)" }
dash    = { cooldown = 10, charges = 2, do = "emit('dash')" }
fire    = { cooldown = 10, shares = "elements", do = "emit('fire')" }
frost   = { cooldown = 3, shares = "elements", do = "emit('frost')" }
unknown = { do = "emit('unknown')" }
)toml";

TEST(Abilities, AreRefusedForEachReasonAtNoCost) {
    Stage stage(spells);
    const ActorId hero = stage.spawn("hero");
    const ActorId foe = stage.spawn("being", 2.8);
    EXPECT_EQ(outcome(stage->use(hero, "unknown")), "lacks");
    EXPECT_EQ(outcome(stage->use(hero, "zap")), "no_target");
    EXPECT_EQ(outcome(stage->use(hero, "zap", stage.spawn("being", -2.81))), "range");
    EXPECT_EQ(outcome(stage->use(hero, "zap", stage.spawn("being", 0, 1, {{"n", Number(1)}}))), "needs");
    must(stage->set(hero, "n", Number(1)));
    EXPECT_EQ(outcome(stage->use(hero, "zap", foe)), "cancelled");
    must(stage->set(hero, "n", Number(0)));
    EXPECT_EQ(stage.number(hero, "mana"), 50);
    for (const char* expected : {"ok", "cooldown", "ok", "cooldown", "cost"}) {
        EXPECT_EQ(outcome(stage->use(hero, "zap", foe)), expected);
        stage.step(4);
    }
    EXPECT_EQ(stage.number(hero, "mana"), 10);
    EXPECT_EQ(stage.trace(used), "0:zap 8:zap");
    EXPECT_EQ(stage.count(refused), 8U);
}

TEST(Abilities, ArePaidForWhenTheCastEnds) {
    Stage stage(spells);
    const ActorId hero = stage.spawn("hero");
    const ActorId foe = stage.spawn("being", 2);
    must(stage->use(hero, "bolt", foe));
    stage.step(3);
    EXPECT_EQ(stage.number(hero, "mana"), 50);
    EXPECT_EQ(outcome(stage->use(hero, "dash")), "casting");
    stage.tell(hero, "try", foe);
    stage.step(5);
    EXPECT_EQ(stage.marks(), "3:could=6");
    EXPECT_EQ(stage.trace(cast_started) + " " + stage.trace(damaged), "0:bolt=4 4=5");
    EXPECT_EQ(stage.number(hero, "mana"), 30);
    EXPECT_EQ(outcome(stage->use(hero, "bolt", foe)), "cooldown");
    EXPECT_EQ(outcome(stage->use(hero, "zap", foe)), "ok");
}

TEST(Abilities, AreCheckedAgainWhenTheCastEnds) {
    for (const std::string reason : {"range", "needs", "cost", "gone"}) {
        Stage stage(spells);
        const ActorId hero = stage.spawn("hero");
        const ActorId foe = stage.spawn("being", 2);
        must(stage->use(hero, "bolt", foe));
        must(reason == "range"   ? stage->place(foe, {"field", {9, 9}})
             : reason == "needs" ? stage->set(foe, "n", Number(1))
             : reason == "cost"  ? stage->set(hero, "mana", Number(19))
                                 : stage->remove(foe));
        stage.step(9);
        EXPECT_EQ(stage.trace(refused) + " " + stage.trace(cast_stopped), "4:" + reason + " 4:bolt");
        EXPECT_EQ(stage.count(used), 0U);
    }
}

TEST(Abilities, AreInterruptedWithoutCostOrCooldown) {
    for (const std::string how : {"flinch", "flee", "trip", "shove", "hop", "walk", "move"}) {
        Stage stage(spells);
        const ActorId hero = stage.spawn("hero");
        const ActorId foe = stage.spawn("being", 2);
        must(stage->use(hero, "bolt", foe));
        stage.step(2);
        must(how == "walk"   ? stage->walk(hero, {0, 1})
             : how == "move" ? stage->move(hero, 90)
                             : stage->tell(hero, how));
        stage.step(3);
        EXPECT_EQ(stage.trace(cast_stopped), "2:bolt") << how;
        EXPECT_EQ(stage.number(hero, "mana"), 50) << how;
        EXPECT_EQ(outcome(stage->use(hero, "bolt", foe)), "ok") << how;
    }
}

TEST(Abilities, ChannelForOneCostUntilTheTimeIsUpOrTheyAreStopped) {
    Stage stage(spells);
    const ActorId hero = stage.spawn("hero");
    const ActorId foe = stage.spawn("being", 2);
    must(stage->use(hero, "drain", foe));
    stage.step(10);
    EXPECT_EQ(stage.trace(damaged), "1=1 3=1 5=1 7=1");
    EXPECT_EQ(stage.number(hero, "mana"), 40);
    stage.forget();
    must(stage->use(hero, "drain", foe));
    stage.step(4);
    stage.tell(hero, "flinch");
    stage.step(10);
    EXPECT_EQ(stage.trace(damaged) + " " + stage.trace(cast_stopped), "11=1 13=1 14:drain");
}

TEST(Abilities, StoreUpChargesOneForEachCooldown) {
    Stage stage(spells);
    const ActorId hero = stage.spawn("hero");
    for (const Tick pause : {1, 1, 7, 1, 5, 5, 100, 1, 1, 1}) {
        (void)stage->use(hero, "dash");
        stage.step(pause);
    }
    EXPECT_EQ(stage.marks(), "0:dash 1:dash 10:dash 20:dash 120:dash 121:dash");
}

TEST(Abilities, ShareACooldownOfTheLengthOfTheOneUsed) {
    Stage stage(spells);
    const ActorId hero = stage.spawn("hero");
    must(stage->use(hero, "frost"));
    for (int tick = 0; tick < 14; ++tick) {
        (void)stage->use(hero, tick < 5 ? "fire" : "frost");
        stage.step();
    }
    EXPECT_EQ(stage.marks(), "0:frost 3:fire 13:frost");
}

}  // namespace
}  // namespace mobwright::test
