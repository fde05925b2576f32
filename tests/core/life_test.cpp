// Dying, going down, coming back, and who made whom.
#include <gtest/gtest.h>

#include "support/stage.hpp"

namespace mobwright::test {
namespace {

using enum EventType;

constexpr const char* snake_pit = R"toml(
[game]
stats = { venom = 0 }
[item.scroll]
do = "spawn('snake', { target = other }, bound: true)"
[kind.snake]
extends     = "being"
stats       = { venom = 3 }
abilities   = ["bite"]
states.idle = "if target: walk(target); use('bite', target)\nwait 2"
[ability.bite]
range = 1
do    = "apply(other, 'poison'); tell(other, 'itch', after: 5min)"
[effect.poison]
lasts   = "60s"
every   = "3s"
stack   = { mode = "parallel", limit = 7 }
on.tick = "damage(self, 2 + source.venom, 'poison')"
[kind.being]
on.told.itch = "emit('itch')"
on.told.aim  = "target = other; emit('aimed', 1 if target else 0)"
[kind.creature]
extends = "being"
[kind.hero]
respawn = "1s"
[kind.pet]
extends = "being"
tags    = ["pet"]
respawn = "never"
[kind.npc]
extends    = "being"
senses     = { range = 5 }
on.chat.hi = "say('Hello')"
)toml";

class PoisonedDeath : public testing::TestWithParam<const char*> {};

TEST_P(PoisonedDeath, HappensOnceAndLeavesNothingPending) {
    Stage stage(snake_pit);
    const ActorId summoner = stage.spawn("hero");
    const ActorId victim = stage.spawn(GetParam(), 4);
    must(stage->give(summoner, "scroll"));
    must(stage->use(summoner, "scroll", victim));
    const ActorId snake = stage.only("snake");
    stage.step(25);
    ASSERT_EQ(stage.info(victim).effects.size(), 7U);
    ASSERT_GE(stage.info(victim).timers.size(), 7U);
    ASSERT_EQ(stage.info(snake).target, victim);

    stage.step(6000);
    ASSERT_EQ(stage.count(died), 1U);
    const Happening death = stage.last(died);
    EXPECT_EQ(death.actor, victim);
    EXPECT_EQ(death.other, summoner);
    EXPECT_EQ(stage.info(stage.only("corpse")).corpse_of, victim);
    EXPECT_EQ(stage.count(damaged), 20U);
    EXPECT_EQ(stage.last(damaged).tick, death.tick);
    EXPECT_EQ(stage.last(damaged).name, "poison");
    EXPECT_EQ(stage.count(effect_ended), 7U);
    EXPECT_EQ(stage.marks(), "");
    EXPECT_EQ(stage.info(snake).target, ActorId{});
    for (const ActorInfo& actor : must(inspect(stage->save())).actors) {
        EXPECT_TRUE(actor.effects.empty() && actor.timers.empty()) << actor.kind;
    }
    must(stage->remove(snake));
    EXPECT_FALSE(stage->next_deadline());
}

TEST_P(PoisonedDeath, LeavesNothingToTarget) {
    Stage stage(snake_pit);
    const ActorId victim = stage.spawn(GetParam());
    const ActorId snake = stage.spawn("snake", 1);
    stage.tell(snake, "aim", victim);
    ASSERT_EQ(stage.marks(), "0:aimed=1");
    stage.kill(victim);
    stage.forget();

    stage.tell(snake, "aim", victim);
    EXPECT_EQ(stage.marks(), "0:aimed");
    (void)stage->set(snake, "target", victim);
    EXPECT_EQ(stage.info(snake).target, ActorId{});
    EXPECT_EQ(outcome(stage->use(snake, "bite", victim)), "gone");
    EXPECT_EQ(outcome(stage->follow(snake, victim)), "gone");
    EXPECT_EQ(outcome(stage->interact(snake, victim)), "gone");
    EXPECT_EQ(outcome(stage->damage(victim, 1)), "gone");
    EXPECT_EQ(outcome(stage->heal(victim, 1)), "gone");
    EXPECT_EQ(outcome(stage->apply(victim, "poison")), "gone");
    EXPECT_EQ(outcome(stage->tell(victim, "itch", {.after = 1})), "gone");
    const ActorId second = stage.spawn("snake", 3, 0, {{"target", victim}});
    EXPECT_EQ(stage.info(second).target, ActorId{});
    EXPECT_EQ(stage.count(target_changed, second), 0U);
}

INSTANTIATE_TEST_SUITE_P(Anyone, PoisonedDeath, testing::Values("creature", "hero", "pet", "npc"),
                         [](const auto& each) { return std::string(each.param); });

TEST(Death, IsOneStepInTheDocumentedOrder) {
    Stage stage(R"toml(
        [kind.rat]
        extends = "being"
        items   = { tail = 1 }
        loot    = "hoard"
        effects = ["fleas"]
        on.die  = "emit('die', stacks(self, 'fleas') + 10 * carried(self, 'tail')); tell(corpse, 'rot', after: 5)"
        [kind.corpse]
        on.spawn    = "emit(was)"
        on.told.rot = "remove(self)"
        [effect.fleas]
        [item.tail]
        [item.coin]
        [pool.hoard]
        each_of = [{ item = "coin", count = 3 }])toml");
    const ActorId rat = stage.spawn("rat", 2, 3);
    EXPECT_EQ(stage.total("coin"), 0);
    stage.forget();
    stage.kill(rat);
    EXPECT_EQ(stage.types(), "damaged died spawned emitted effect_ended item_lost item_gained item_gained emitted");
    EXPECT_EQ(stage.marks(), "0:die=11 0:rat");
    const ActorId corpse = stage.only("corpse");
    EXPECT_EQ(stage.last(spawned).other, rat);
    EXPECT_EQ(stage.at(corpse), (Point{2, 3}));
    EXPECT_EQ(stage.items(corpse), "tail=1 coin=3");
    EXPECT_FALSE(stage.exists(rat));
    stage.step(10);
    EXPECT_EQ(stage.trace(removed), "5");
    EXPECT_EQ(stage->census().deaths, 1U);
}

TEST(Death, CannotBeUndoneByItsOwnHook) {
    Stage stage(R"toml(
        [kind.being]
        on.die       = "health = 50; heal(self, 50); apply(self, 'glow'); tell(self, 'up', after: 1); goto idle"
        on.told.up   = "emit('up')"
        [effect.glow])toml");
    const ActorId being = stage.spawn("being");
    stage.kill(being);
    stage.step(5);
    EXPECT_EQ(stage.count(died), 1U);
    EXPECT_FALSE(stage.exists(being));
    EXPECT_EQ(stage.count(effect_applied) + stage.count(healed) + stage.count(emitted), 0U);
}

TEST(Death, FollowsAnyLossOfTheVitalVar) {
    Stage stage(R"toml(
        [kind.being]
        abilities = ["sacrifice"]
        [ability.sacrifice]
        cost = { health = 100 }
        do   = "emit('done')"
        [effect.wither]
        modify = "max_health = 0")toml");
    must(stage->set(stage.spawn("being"), "health", Number(0)));
    must(stage->use(stage.spawn("being"), "sacrifice"));
    stage.apply(stage.spawn("being"), "wither");
    stage.spawn("being", 0, 0, {{"health", Number(0)}});
    EXPECT_EQ(stage.count(died), 4U);
    EXPECT_EQ(stage.population("corpse"), 4U);
    EXPECT_EQ(stage.marks(), "0:done");
}

TEST(Death, IsNotWhatRemovalIs) {
    Stage stage("[kind.being]\non.die = \"emit('die')\"\nitems = { coin = 2 }\n[item.coin]");
    must(stage->remove(stage.spawn("being")));
    EXPECT_EQ(stage.count(removed), 1U);
    EXPECT_EQ(stage.count(died) + stage.count(emitted) + stage->census().actors, 0U);
}

TEST(Respawn, StartsAFreshLifeAtHomeWithWhatIsKept) {
    Stage stage(R"toml(
        [kind.hero]
        respawn  = "2s"
        vars     = { xp = { start = 0, keep = true } }
        items    = { coin = 2 }
        effects  = ["grace"]
        on.spawn = "emit('life', life)"
        [effect.grace]
        [item.coin])toml");
    const ActorId hero = stage.spawn("hero", 1, 1, {{"xp", Number(9)}, {"n", Number(9)}});
    must(stage->place(hero, {"field", {8, 8}}));
    stage.kill(hero);
    EXPECT_EQ(stage.info(hero).status, Status::dead);
    stage.step(30);
    EXPECT_EQ(stage.marks(), "0:life=1 20:life=2");
    EXPECT_EQ(stage.at(hero), (Point{1, 1}));
    EXPECT_EQ(stage.health(hero), 100);
    EXPECT_EQ(stage.number(hero, "xp"), 9);
    EXPECT_EQ(stage.number(hero, "n"), 0);
    EXPECT_EQ(stage.info(hero).effects.size(), 1U);
    EXPECT_EQ(stage.items(hero), "");
    EXPECT_EQ(stage.items(stage.only("corpse")), "coin=2");
}

TEST(Respawn, CanKeepItemsAndReturnInAnotherLevel) {
    Stage stage(R"toml(
        [kind.hero]
        respawn     = { after = 3, at = "spot('temple', 'altar')" }
        keeps_items = true
        items       = { mail = 1 }
        [item.mail]
        slot   = "body"
        modify = "max_health += 20"
        [level.temple]
        actors = [{ name = "altar", at = [4, 5] }])toml");
    const ActorId hero = stage.spawn("hero");
    must(stage->wear(hero, "mail"));
    stage.kill(hero);
    stage.step(3);
    EXPECT_EQ(stage.info(hero).level, "temple");
    EXPECT_EQ(stage.at(hero), (Point{4, 5}));
    EXPECT_EQ(stage.items(hero), "mail=1(worn)");
    EXPECT_EQ(stage.health(hero), 120);
    EXPECT_EQ(stage.total("mail"), 1);
}

TEST(Respawn, NeverWaitsForRevival) {
    Stage stage("kind.hero.respawn = 'never'");
    const ActorId hero = stage.spawn("hero");
    stage.kill(hero);
    stage.step(1'000'000);
    ASSERT_EQ(stage.info(hero).status, Status::dead);
    must(stage->revive(hero));
    EXPECT_EQ(stage.info(hero).status, Status::alive);
    EXPECT_EQ(stage.info(hero).life, 2U);
}

TEST(Respawn, IsNotReachedByWhatWasMeantForTheLastLife) {
    Stage stage(R"toml(
        [kind.hero]
        respawn      = 1
        on.told.note = "emit('note')"
        on.told.gift = "emit('gift', life)"
        on.kill      = "emit('kill', life)"
        [kind.thing]
        vars         = { who = "none" }
        on.told.send = "damage(who, 5); tell(who, 'note'); reward(who, 'gift'); give(who, 'coin')"
        [effect.doom]
        lasts  = 5
        on.end = "damage(self, 999)"
        [item.coin])toml");
    const ActorId hero = stage.spawn("hero");
    const ActorId sender = stage.spawn("thing", 0, 0, {{"who", hero}});
    stage.apply(stage.spawn("being", 3), "doom", hero);
    stage.kill(hero);
    stage.step(5);
    stage.tell(sender, "send");
    EXPECT_EQ(stage.marks(), "5:kill=2 5:gift=2");
    EXPECT_EQ(stage.health(hero), 100);
    EXPECT_EQ(stage.items(hero), "coin=1");
}

constexpr const char* companion = R"toml(
[kind.ally]
extends      = "being"
down         = { lasts = "2s", rise = "1s" }
abilities    = ["wave"]
on.down      = "emit('down', other.power)"
on.rise      = "emit('rise')"
on.told.trip = "knock_down(self, 4)"
states.idle  = "n += 1; wait 1"
[ability.wave]
do = "emit('wave')"
)toml";

TEST(Down, TakesThePlaceOfDeathAndPasses) {
    Stage stage(companion);
    const ActorId ally = stage.spawn("ally");
    stage.kill(ally, stage.spawn("hero", 2));
    EXPECT_EQ(stage.info(ally).status, Status::down);
    EXPECT_EQ(outcome(stage->damage(ally, 1)), "down");
    EXPECT_EQ(outcome(stage->walk(ally, {5, 5})), "down");
    EXPECT_EQ(outcome(stage->move(ally, 90)), "down");
    EXPECT_EQ(outcome(stage->use(ally, "wave")), "down");
    stage.step(29);
    EXPECT_EQ(stage.number(ally, "n"), 1);
    stage.step(2);
    EXPECT_EQ(stage.marks(), "0:down=1 30:rise");
    EXPECT_EQ(stage.number(ally, "n"), 3);
    EXPECT_EQ(stage.health(ally), 100);
    EXPECT_EQ(stage.info(ally).life, 1U);
    EXPECT_EQ(stage.count(died) + stage.population("corpse"), 0U);
}

TEST(Down, EndsEarlyByRevivalAndOnlyOnce) {
    Stage stage(companion);
    const ActorId ally = stage.spawn("ally");
    stage.kill(ally);
    stage.step(3);
    must(stage->revive(ally));
    stage.step(60);
    EXPECT_EQ(stage.trace(fell) + " " + stage.trace(rose), "0 3");
}

TEST(Down, ByAKnockLeavesHealthAsItWas) {
    Stage stage(companion);
    const ActorId ally = stage.spawn("ally");
    stage.hit(ally, 30);
    stage.tell(ally, "trip");
    stage.step(10);
    EXPECT_EQ(stage.trace(fell) + " " + stage.trace(rose), "0 4");
    EXPECT_EQ(stage.health(ally), 70);
}

constexpr const char* healers = R"toml(
[kind.healer]
extends       = "being"
vars          = { body = "none" }
on.told.raise = "body = other; tell(self, 'cast', after: 1)"
on.told.cast  = "revive(body)"
[kind.hero]
respawn = "10s"
[item.coin]
)toml";

TEST(Raising, ConsumesTheCorpseSoThatOneOfTwoHealersWins) {
    Stage stage(healers);
    const ActorId victim = stage.spawn("being");
    const ActorId first = stage.spawn("healer", 2);
    const ActorId second = stage.spawn("healer", 4);
    must(stage->give(victim, "coin", 3));
    stage.kill(victim);
    stage.tell(second, "raise", stage.only("corpse"));
    stage.tell(first, "raise", stage.only("corpse"));
    stage.step();
    EXPECT_EQ(stage.count(spawned, victim), 2U);
    EXPECT_EQ(stage.info(victim).life, 2U);
    EXPECT_EQ(stage.info(victim).master, first);
    EXPECT_EQ(stage.health(victim), 100);
    EXPECT_EQ(stage.population("corpse"), 0U);
    EXPECT_EQ(stage.total("coin"), 3);
}

TEST(Raising, GivesOneWhoWaitsTheirItemsAndNoSecondBody) {
    Stage stage(healers);
    const ActorId hero = stage.spawn("hero");
    must(stage->give(hero, "coin", 3));
    stage.kill(hero);
    must(stage->revive(stage.only("corpse")));
    stage.step(200);
    EXPECT_EQ(stage.trace(spawned, hero), "0:field 0:field");
    EXPECT_EQ(stage.items(hero), "coin=3");

    stage.kill(hero);
    stage.step(200);
    EXPECT_EQ(outcome(stage->revive(stage.only("corpse"))), "gone");
    EXPECT_EQ(stage.population("hero"), 1U);
}

TEST(Spawner, IsToldOnceHoweverItsCreatureGoes) {
    Stage stage(R"toml(
        [kind.spawner]
        on.spawn       = "spawn('rat')"
        on.lose        = "tell(self, 'refill', after: 1s)"
        on.told.refill = "spawn('rat')"
        on.kill        = "emit('credited')"
        [kind.rat]
        extends = "being"
        [level.field]
        actors = [{ kind = "spawner", at = [2, 2] }]
        [level.cave])toml");
    stage.kill(stage.spawn("hero", 5), stage.only("rat"));
    EXPECT_EQ(stage.last(died).other, stage.only("rat"));
    stage.kill(stage.only("rat"));
    stage.step(9);
    EXPECT_EQ(stage.population("rat"), 0U);
    stage.step(50);
    must(stage->remove(stage.only("rat")));
    stage.step(50);
    const ActorId wanderer = stage.only("rat");
    must(stage->place(wanderer, {"cave", {}}));
    stage.step(50);
    ASSERT_EQ(stage.only("rat"), wanderer);
    stage.kill(wanderer);
    stage.step(50);
    EXPECT_EQ(stage.info(stage.only("rat")).level, "field");
    EXPECT_EQ(stage.marks(), "");
}

TEST(Summons, ThatAreBoundEndWithTheirMasterWhereverTheyAre) {
    Stage stage(R"toml(
        [kind.hero]
        on.told.summon = "spawn('imp', bound: true); spawn('imp', at: spot('cave', 1, 1), bound: true); spawn('being')"
        on.told.count  = "emit('minions', minions().count)"
        [kind.imp]
        extends  = "being"
        on.spawn = "spawn('thing', bound: true)"
        [level.cave])toml");
    const ActorId hero = stage.spawn("hero");
    stage.tell(hero, "summon");
    stage.tell(hero, "count");
    ASSERT_EQ(stage.population("imp") + stage.population("thing"), 4U);
    stage.kill(hero);
    EXPECT_EQ(stage.marks(), "0:minions=2");
    EXPECT_EQ(stage.count(removed), 4U);
    EXPECT_EQ(stage.count(died), 1U);
    EXPECT_EQ(stage.info(stage.only("being")).master, hero);
}

TEST(Summons, BeginAfterTheScriptThatMadeThem) {
    Stage stage(R"toml(
        [kind.hero]
        on.told.summon = """
        let imp = spawn('imp', { n = 7, facing = 90, target = other })
        emit('made', imp.n)
        """
        [kind.imp]
        extends  = "being"
        on.spawn = "if other == master and target is 'thing': emit('begun', facing)")toml");
    stage.tell(stage.spawn("hero"), "summon", stage.spawn("thing"));
    EXPECT_EQ(stage.marks(), "0:made=7 0:begun=90");
}

}  // namespace
}  // namespace mobwright::test
