// Ways in which other games have lost track of their creatures.
#include <gtest/gtest.h>

#include <set>

#include "support/stage.hpp"

namespace mobwright::test {
namespace {

using enum EventType;

TEST(OutlivingItsOwner, ADelayedActionEndsWithItsOwnerOrFindsTheOtherGone) {
    for (const bool killed : {true, false}) {
        Stage stage(R"toml(
            [kind.being]
            on.told.plot = "tell(self, 'strike', { who = other }, after: 5)"
            on.told."strike(who = none)" = "emit('strike', 1 if who else 0); damage(who, 1 + who.power)")toml");
        const ActorId a = stage.spawn("being");
        const ActorId b = stage.spawn("being", 2);
        stage.tell(a, "plot", b);
        stage.tell(b, "plot", a);
        ASSERT_EQ(stage.info(a).timers.size(), 1U);
        killed ? stage.kill(a) : must(stage->remove(a));
        stage.forget();
        stage.step(50);
        EXPECT_EQ(stage.types(), "emitted");
        EXPECT_EQ(stage.marks(b), "5:strike");
    }
}

constexpr const char* auras = R"toml(
[effect.aura]
every   = 2
on.tick = "for friend in near(5, it is 'being'): apply(friend, 'brave')"
on.die  = "for friend in near(anywhere, it is 'brave'): cure(friend, 'brave')"
[effect.brave]
tags   = ["brave"]
lasts  = 3
modify = "power += 5"
)toml";

TEST(OutlivingItsOwner, AnAuraEndsInTheTickOfItsBearersDeath) {
    Stage stage(auras);
    const ActorId bearer = stage.spawn("being");
    const ActorId ally = stage.spawn("being", 2);
    stage.apply(bearer, "aura");
    stage.step(50);
    ASSERT_EQ(stage.number(ally, "power"), 6);
    ASSERT_EQ(stage.count(effect_ended), 0U);
    stage.kill(bearer);
    EXPECT_EQ(stage.number(ally, "power"), 1);
    EXPECT_EQ(stage.trace(effect_ended, bearer), "50:aura 50:brave");
}

TEST(OutlivingItsOwner, AnAuraLapsesHoweverElseItsBearerGoes) {
    Stage stage(auras);
    const ActorId bearer = stage.spawn("being");
    const ActorId ally = stage.spawn("being", 2);
    stage.apply(bearer, "aura");
    stage.step(10);
    must(stage->remove(bearer));
    stage.step(10);
    EXPECT_EQ(stage.trace(effect_ended, ally), "13:brave");
    EXPECT_EQ(stage.number(ally, "power"), 1);
}

TEST(OutlivingItsOwner, AWipeEndsABossFightAndTheNextStartsAfresh) {
    Stage stage(R"toml(
        game.sleep = { radius = 10 }
        [kind.boss]
        extends      = "being"
        on.hurt      = "if state == 'idle': goto fight"
        on.sleep     = "if state != 'idle': revive(self, at: home)"
        states.fight = "tell(self, 'call', after: 4)"
        on.told.call = "n += 1; emit('add', n); spawn('add', bound: true); tell(self, 'call', after: 4)"
        [kind.add]
        extends = "being")toml");
    const ActorId boss = stage.spawn("boss");
    for (const char* adds : {"4:add=1 8:add=2 12:add=3", "104:add=1 108:add=2 112:add=3"}) {
        stage.forget();
        const ActorId hero = stage.spawn("hero", 3);
        ASSERT_EQ(stage.health(boss), 100);
        stage.hit(boss, 40, hero);
        stage.step(12);
        ASSERT_EQ(stage.population("add"), 3U);
        stage.kill(hero);
        stage.step(88);
        EXPECT_EQ(stage.marks(), adds);
        EXPECT_EQ(stage.population("add"), 0U);
        EXPECT_TRUE(stage.info(boss).timers.empty());
    }
}

TEST(DoubleDeath, ASweepSkipsThoseThatExplosionsHaveKilled) {
    // The first sweep queues its hits before any explosion, and the second reaches each victim after one.
    for (const char* sweep : {"sweep", "slow_sweep"}) {
        Stage stage(R"toml(
            [kind.hero]
            on.told.sweep      = "for foe in near(9, it is 'spore'): damage(foe, 100)"
            on.told.slow_sweep = "for foe in near(9, it is 'spore'): tell(self, 'cut', { who = foe }, after: 1)"
            on.told."cut(who = none)" = "damage(who, 100)"
            [kind.spore]
            extends = "being"
            on.die  = "for each in near(1.5, it is 'spore' and it != self): damage(each, 100)")toml");
        const ActorId hero = stage.spawn("hero");
        for (int x = 3; x < 8; ++x) stage.spawn("spore", x);
        stage.tell(hero, sweep);
        stage.step(2);
        EXPECT_EQ(stage.count(damaged), 5U);
        EXPECT_EQ(stage.count(died), 5U);
        EXPECT_EQ(stage.population("corpse"), 5U);
        EXPECT_EQ(stage.last(died).other == hero, std::string(sweep) == "sweep");
    }
}

TEST(DoubleDeath, AHookThatEmptiesHealthItselfMakesNoSecondDeath) {
    for (const char* hook : {"on.hurt = 'health = 0'", "before.hurt = 'health = 0'", "on.hurt = 'damage(self, 999)'",
                             "before.hurt = 'health = 0; cancel'"}) {
        for (const int blow : {1, 500}) {
            Stage stage(std::string("[kind.being]\n") + hook);
            (void)stage->damage(stage.spawn("being"), blow);
            EXPECT_EQ(stage.count(died), 1U) << hook;
            EXPECT_EQ(stage.population("corpse"), 1U) << hook;
        }
    }
}

constexpr const char* hoarders = R"toml(
[kind.rat]
extends = "being"
loot    = "hoard"
[kind.hero]
on.told.plan = "tell(self, 'grab', { from = other }, after: 1)"
on.told."grab(from = none)" = "loot(from)"
[pool.hoard]
each_of = [{ item = "coin", count = 5 }]
[item.coin]
)toml";

TEST(DoubleDeath, DestroyingACorpseIsNoDeathAndRollsNoLoot) {
    Stage stage(hoarders);
    stage.kill(stage.spawn("rat"));
    ASSERT_EQ(stage.total("coin"), 5);
    EXPECT_EQ(outcome(stage->damage(stage.only("corpse"), 999)), "inert");
    must(stage->remove(stage.only("corpse")));
    EXPECT_EQ(stage.count(died), 1U);
    EXPECT_EQ(stage.count(removed), 1U);
    EXPECT_EQ(stage.count(item_gained), 1U);
}

TEST(Duplication, OfTwoWhoLootAtOnceTheLowerIdWins) {
    Stage stage(hoarders);
    const ActorId first = stage.spawn("hero", -1);
    const ActorId second = stage.spawn("hero", 1);
    stage.kill(stage.spawn("rat"));
    stage.tell(second, "plan", stage.only("corpse"));
    stage.tell(first, "plan", stage.only("corpse"));
    stage.step();
    EXPECT_EQ(stage.items(first), "coin=5");
    EXPECT_EQ(stage.trace(refused, second), "1:lacks");
    EXPECT_EQ(stage.total("coin"), 5);
}

TEST(DanglingReference, AShotOutlivesItsGunnerAndTheCarrier) {
    Stage stage(R"toml(
        [kind.carrier]
        extends  = "being"
        on.spawn = "spawn('gunner', { facing = 0 }, at: offset(at, 1, 0), bound: true)"
        [kind.gunner]
        extends      = "being"
        stats        = { power = 7 }
        on.told.fire = "spawn('shot')"
        [kind.shot]
        on.spawn = "launch(self, facing, speed: 10)"
        on.land  = "damage(other, 1); remove(self)"
        [kind.hero]
        before.hurt = "amount *= attacker.power")toml");
    const ActorId carrier = stage.spawn("carrier");
    const ActorId hero = stage.spawn("hero", 9);
    stage.tell(stage.only("gunner"), "fire");
    stage.step(2);
    stage.kill(carrier);
    ASSERT_EQ(stage.population("gunner"), 0U);
    ASSERT_EQ(stage.population("shot"), 1U);
    stage.step(10);
    EXPECT_EQ(stage.trace(damaged, hero), "8=7");
}

TEST(DanglingReference, AReactionToADeadAttackerGetsNoTarget) {
    Stage stage(R"toml(
        [kind.being]
        on.told.fume = "spawn('cloud')"
        [kind.cloud]
        states.idle = "wait 5\nfor each in near(3, it is 'hero'): damage(each, 4)"
        [kind.hero]
        on.hurt = "spawn('guard', { target = other }); damage(other, 9)"
        [kind.guard]
        on.spawn = "emit('guard', 1 if target else 0)")toml");
    const ActorId ally = stage.spawn("being");
    const ActorId hero = stage.spawn("hero", 2);
    stage.tell(ally, "fume");
    stage.kill(ally);
    stage.forget();
    stage.step(5);
    EXPECT_EQ(stage.health(hero), 96);
    EXPECT_EQ(stage.last(damaged).other, ally);
    EXPECT_EQ(stage.marks(), "5:guard");
    EXPECT_EQ(stage.count(target_changed), 0U);
}

TEST(IdReuse, ANewActorNeverAnswersToAnOldId) {
    Stage stage("");
    std::set<ActorId> seen;
    for (int round = 0; round < 20; ++round) {
        const ActorId actor = stage.spawn(round % 2 == 0 ? "being" : "thing");
        for (const ActorId old : seen) ASSERT_EQ(outcome(stage->position(old)), "gone");
        seen.insert(actor);
        must(stage->remove(actor));
        if (round % 3 == 0) stage.reload();
    }
    EXPECT_EQ(seen.size(), 20U);
    EXPECT_TRUE(stage.types().starts_with("spawned removed spawned removed"));
}

TEST(LostInASave, AnEffectKeepsItsOwnCountdown) {
    Stage stage(R"toml(
        [effect.buff]
        vars    = { left = 10 }
        every   = 2
        on.tick = "left -= 1\nif left == 0: remove(this)")toml");
    const ActorId being = stage.spawn("being");
    stage.apply(being, "buff");
    stage.step(7);
    stage.reload();
    EXPECT_EQ(stage.info(being).effects.at(0).vars, (std::vector<Setting>{{"left", Number(7)}}));
    stage.step(30);
    EXPECT_EQ(stage.trace(effect_ended), "20:buff");
}

TEST(LostInASave, AWaitingScriptKeepsItsActors) {
    Stage stage(R"toml(
        [kind.foreman]
        vars        = { unit = "none" }
        states.idle = "unit = spawn('porter'); goto watch"
        states.watch = "if distance(unit) == 10: goto done\nwait 1"
        states.done = "emit('delivered')"
        [kind.porter]
        extends  = "being"
        on.spawn = "walk(offset(at, 10, 0))")toml");
    stage.spawn("foreman");
    stage.step(4);
    stage.reload();
    stage.step(20);
    EXPECT_EQ(stage.marks(), "10:delivered");
}

TEST(LostInASave, AWaveGoesOnAsScheduled) {
    Stage stage(R"toml(
        [kind.wave]
        on.spawn     = "for i in range(100): tell(self, 'next', after: 2 * (i + 1))"
        on.told.next = "spawn('thing')")toml");
    stage.spawn("wave");
    stage.step(11);
    ASSERT_EQ(stage.population("thing"), 5U);
    stage.reload();
    stage.step(400);
    EXPECT_EQ(stage.population("thing"), 100U);
    EXPECT_EQ(stage.last(spawned).tick, 200);
}

TEST(LostInASave, ARareMonsterStaysAwayForItsWholeDelay) {
    Stage stage("kind.being.respawn = '600min'");
    const ActorId rare = stage.spawn("being");
    stage.kill(rare);
    stage.step(100);
    stage.reload();
    EXPECT_EQ(stage->next_deadline(), 360'000);
    stage.step(400'000);
    EXPECT_EQ(stage.trace(spawned, rare), "0:field 360000:field");
}

TEST(DoubledInASave, AWornBonusNeverBecomesPartOfTheBase) {
    Stage stage("[item.ring]\nslot = 'finger'\nmodify = 'max_health += 50'");
    const ActorId hero = stage.spawn("hero");
    must(stage->give(hero, "ring"));
    must(stage->wear(hero, "ring"));
    must(stage->heal(hero, 40));
    for (int round = 0; round < 10; ++round) stage.reload();
    EXPECT_EQ(stage.number(hero, "max_health"), 150);
    EXPECT_EQ(stage.health(hero), 140);
    must(stage->take_off(hero, "ring"));
    EXPECT_EQ(stage.number(hero, "max_health"), 100);
    EXPECT_EQ(stage.health(hero), 100);
}

TEST(ModifierDrift, TwoStacksAddUpAndLeaveExactlyTheBase) {
    Stage stage("[effect.growth]\nstack = { mode = 'parallel' }\nmodify = 'max_health *= 118%'");
    const ActorId being = stage.spawn("being");
    stage.apply(being, "growth");
    stage.apply(being, "growth");
    EXPECT_EQ(stage.number(being, "max_health"), 136);
    must(stage->cure(being, "growth"));
    EXPECT_EQ(stage.number(being, "max_health"), 100);
}

TEST(OverlappingSources, ATagHoldsUntilItsLastSourceIsGone) {
    Stage stage(R"toml(
        kind.golem  = { extends = "being", tags = ["barren"] }
        effect.hex  = { tags = ["barren"], lasts = 3 }
        effect.bane = { tags = ["barren"], lasts = 6 })toml");
    const ActorId golem = stage.spawn("golem");
    const ActorId being = stage.spawn("being", 2);
    for (const char* effect : {"hex", "bane"}) {
        stage.apply(golem, effect);
        stage.apply(being, effect);
    }
    stage.step(4);
    ASSERT_EQ(stage.count(effect_ended), 2U);
    EXPECT_EQ(stage.population("barren"), 2U);
    stage.step(4);
    EXPECT_EQ(stage.only("barren"), golem);
}

constexpr const char* demons = R"toml(
[kind.demon]
states.idle = "emit('bite'); wait 4 / power"
[difficulty.normal]
[difficulty.fast]
modify.demon = "power *= 2"
)toml";

TEST(SharedState, ALoadDependsOnTheSaveAloneWhateverRanBefore) {
    Stage origin(demons, {.difficulty = "fast"});
    origin.spawn("demon");
    std::vector<std::byte> save = origin->save();
    const Content content = must(compile_over_basics(demons));
    for (const char* before : {"", "normal", "fast", "fast", "normal", "normal"}) {
        if (*before != '\0') Stage(must(World::create(content, {.difficulty = before}))).spawn("demon");
        Stage loaded(must(World::load(content, save)));
        save = loaded->save();
        loaded.step(4);
        EXPECT_EQ(loaded.marks(), "2:bite 4:bite") << before;
    }
}

TEST(SharedState, NoOrderOfDifficultiesChangesTheContent) {
    const Content content = must(compile_over_basics(demons));
    const std::vector<std::byte> pack = content.pack();
    for (const bool fast : {true, false, false, true, true, false}) {
        Stage stage(must(World::create(content, {.difficulty = fast ? "fast" : "normal"})));
        stage.spawn("demon");
        stage.step(4);
        EXPECT_EQ(stage.count(emitted), fast ? 3U : 2U);
        EXPECT_TRUE(content.pack() == pack);
    }
}

TEST(SharedState, ACopyRunsDownItsOwnBonuses) {
    Stage original("effect.bonus.lasts = 10");
    const ActorId being = original.spawn("being");
    original.apply(being, "bonus");
    const std::uint64_t hash = original->hash();
    Stage copy(must(World::load(original->content(), original->save())));
    copy.step(20);
    ASSERT_EQ(copy.trace(effect_ended), "10:bonus");
    EXPECT_EQ(original->hash(), hash);
    EXPECT_EQ(original.info(being).effects.at(0).ticks_left, 10);
}

TEST(TriggerLoop, ReflectedDamageIsNotReflected) {
    for (const char* hook : {"on.hurt", "before.hurt"}) {
        Stage stage(std::string("[kind.being]\n") + hook + " = 'damage(other, amount)'");
        const ActorId a = stage.spawn("being");
        const ActorId b = stage.spawn("being", 2);
        stage.hit(b, 60, a);
        EXPECT_EQ(stage.trace(damaged), "0=60 0=60");
        stage.hit(b, 60, a);
        EXPECT_EQ(stage.count(died), 2U);
        EXPECT_EQ(stage.population("corpse"), 2U);
    }
}

TEST(ZeroDurationLoop, IsRefusedAtLoadOrMeetsABudget) {
    const Result<Content> certain = compile_over_basics("[kind.thing.states]\nidle = 'goto spin'\nspin = 'goto idle'");
    ASSERT_EQ(outcome(certain), "zero_time_loop");
    EXPECT_PRED2(contains, to_string(certain.error()), "idle -> spin -> idle");

    Stage stage("kind.thing.states.idle = 'if n == 0: goto idle'\nkind.being.states.idle = 'n += 1; wait 0'");
    stage.spawn("thing");
    const ActorId being = stage.spawn("being");
    stage.step(3);
    EXPECT_PRED2(contains, stage.faults(), "100 times");
    EXPECT_EQ(stage.number(being, "n"), 4);
}

TEST(SourceGone, AnEffectGoesOnWithItsCapturedValuesUnlessItAsksOtherwise) {
    Stage stage(R"toml(
        kind.imp    = { extends = "being", stats = { power = 6 } }
        effect.rot  = { every = 2, lasts = 6, on.tick = "damage(self, source.power)" }
        effect.grip = { every = 1, on.tick = "if not source: remove(this)" })toml");
    const ActorId imp = stage.spawn("imp");
    const ActorId hero = stage.spawn("hero", 2);
    stage.apply(hero, "rot", imp);
    stage.apply(hero, "grip", imp);
    stage.step(2);
    stage.kill(imp);
    stage.step(10);
    EXPECT_EQ(stage.trace(damaged, hero), "2:rot=6 4:rot=6 6:rot=6");
    EXPECT_EQ(stage.trace(effect_ended, hero), "3:grip 6:rot");
}

TEST(Hibernation, AnEffectEndsByWorldTimeWhileNobodyIsNear) {
    Stage stage("game.sleep.radius = 5\neffect.daze = { lasts = '10s', modify = 'power = 0' }");
    const ActorId npc = stage.spawn("being");
    stage.apply(npc, "daze");
    stage.step(5000);
    ASSERT_FALSE(stage.info(npc).awake);
    stage.spawn("hero", 2);
    EXPECT_TRUE(stage.info(npc).awake);
    EXPECT_EQ(stage.trace(effect_ended), "100:daze");
    EXPECT_EQ(stage.number(npc, "power"), 1);
}

TEST(Nondeterminism, AScriptWalksActorsByDistanceAndThenId) {
    Stage stage("kind.hero.states.idle = \"wait 2\\nfor each in near(anywhere, it is 'thing'): remove(each)\"");
    // Gaps in the table, so that the order of ids is not the order in memory.
    for (const ActorId gap : {stage.spawn("corpse"), stage.spawn("corpse"), stage.spawn("corpse")})
        must(stage->remove(gap));
    const std::vector<ActorId> things{stage.spawn("thing", 50), stage.spawn("thing", 0, -50), stage.spawn("thing", -50),
                                      stage.spawn("thing", 3)};
    stage.spawn("hero");
    stage.forget();
    stage.step(2);
    std::vector<ActorId> order;
    for (const Happening& each : stage.events(removed)) order.push_back(each.actor);
    EXPECT_EQ(order, (std::vector{things[3], things[0], things[1], things[2]}));
}

TEST(Afterlife, SevenPoisonsKillOnceAndTheNextLifeIsWhole) {
    for (const char* kind : {"being", "hero"}) {
        Stage stage(R"toml(
            kind.hero.respawn = 1
            effect.poison = { every = 3, stack.mode = "parallel", on.tick = "damage(self, 500)" })toml");
        const ActorId victim = stage.spawn(kind, 0, 0, {{"health", Number(1)}});
        for (int dose = 0; dose < 7; ++dose) stage.apply(victim, "poison");
        ASSERT_EQ(stage.info(victim).effects.size(), 7U);
        stage.step(100);
        EXPECT_EQ(stage.trace(died), "3");
        EXPECT_EQ(stage.population("corpse"), 1U);
        for (const ActorId hero : stage->actors("hero")) EXPECT_EQ(stage.health(hero), 100);
        EXPECT_EQ(stage.population(kind), std::string(kind) == "hero" ? 1U : 0U);
    }
}

TEST(CrossedWires, EachBearerHasItsOwnEffect) {
    Stage stage("effect.slow = { lasts = 10, modify = 'power *= 50%' }\nkind.hero.stats.power = 8");
    const std::vector<ActorId> all{stage.spawn("being"), stage.spawn("hero", 2), stage.spawn("being", 4)};
    for (const ActorId each : all) {
        stage.apply(each, "slow");
        stage.step();
    }
    must(stage->cure(all[0], "slow"));
    ASSERT_EQ(stage.number(all[1], "power"), 4);
    stage.step(20);
    EXPECT_EQ(stage.trace(effect_ended), "3:slow 11:slow 12:slow");
    EXPECT_EQ(stage.number(all[1], "power"), 8);
    EXPECT_EQ(stage.number(all[2], "power"), 1);
}

TEST(CrossedWires, EachImmunityEndsOnTime) {
    Stage stage(R"toml(
        effect.antidote = { lasts = 5, immune = ["poison"] }
        effect.sedative = { lasts = 9, immune = ["shock"] }
        effect.poison   = {}
        effect.shock    = {})toml");
    const ActorId hero = stage.spawn("hero");
    stage.apply(hero, "antidote");
    stage.apply(hero, "sedative");
    for (const char* expected : {"immune immune", "ok immune", "ok ok"}) {
        EXPECT_EQ(outcome(stage->apply(hero, "poison")) + " " + outcome(stage->apply(hero, "shock")), expected);
        stage.step(5);
    }
}

TEST(CrossedWires, ATimerCancelledInItsOwnTickDoesNotFire) {
    Stage stage(R"toml(
        [kind.thing]
        on.spawn       = "tell(self, 'first', after: 3); tell(self, 'second', after: 3); tell(self, 'third', after: 3)"
        on.told.first  = "emit('first'); unschedule('second')"
        on.told.second = "emit('second')"
        on.told.third  = "emit('third')")toml");
    stage.spawn("thing");
    stage.step(9);
    EXPECT_EQ(stage.marks(), "3:first 3:third");
}

}  // namespace
}  // namespace mobwright::test
