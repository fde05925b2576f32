// Stats, vars, difficulties and effects.
#include <gtest/gtest.h>

#include "support/stage.hpp"

namespace mobwright::test {
namespace {

using enum EventType;

TEST(Stats, ApplyEverySetThenEveryAddThenEveryMultiplier) {
    Stage stage(R"toml(
        effect.double = { modify = "power *= 2" }
        effect.plus   = { modify = "power += 5; power -= 1" }
        effect.fixed  = { modify = "power = 10" }
        item.sword    = { slot = "hand", modify = "power *= 150%" }
        difficulty.hard.modify.player = "power += 100")toml");
    const ActorId hero = stage.spawn("hero");
    must(stage->give(hero, "sword"));
    must(stage->wear(hero, "sword"));
    for (const char* effect : {"double", "plus", "fixed"}) stage.apply(hero, effect);
    EXPECT_EQ(stage.number(hero, "power"), (10 + 4 + 100) * 2 * 1.5);
    EXPECT_EQ(stage.number(stage.spawn("being", 2), "power"), 1);
}

TEST(Vars, AreHeldWithinBoundsThatAnotherBoundedVarHasMoved) {
    Stage stage(R"toml(
        effect.calm.modify = "most_rage = 2"
        [kind.being]
        stats = { most_rage = 10, max_health = "10 * rage" }
        vars  = { rage = { start = 10, max = "most_rage" } })toml");
    const ActorId being = stage.spawn("being");
    EXPECT_EQ(stage.health(being), 100);
    stage.apply(being, "calm");
    EXPECT_EQ(stage.number(being, "rage"), 2);
    EXPECT_EQ(stage.health(being), 20);
}

TEST(Stats, FollowTheStatsAndVarsThatTheyRead) {
    Stage stage(R"toml(
        [kind.hero]
        stats = { force = "power * 2 + n", weak = "health < max_health / 2", pace = "5 if weak else 10" }
        body  = { speed = "pace" }
        [effect.might]
        modify = "power += n")toml");
    const ActorId hero = stage.spawn("hero");
    stage.apply(hero, "might");
    must(stage->set(hero, "n", Number(3)));
    EXPECT_EQ(stage.number(hero, "force"), 11);
    EXPECT_TRUE(stage.value(hero, "weak") == Value(false));
    stage.hit(hero, 60);
    EXPECT_TRUE(stage.value(hero, "weak") == Value(true));
    must(stage->move(hero, 0));
    EXPECT_EQ(stage.at(hero), (Point{0.5, 0}));
}

TEST(Stats, ReadAnEffectsVarsAndItsSourceAsItWas) {
    Stage stage(R"toml(
        kind.mage   = { extends = "being", stats = { power = "4 + n" } }
        effect.boon = { vars = { size = 1 }, modify = "power += size * source.power", every = 1, on.tick = "size += 1" })toml");
    const ActorId mage = stage.spawn("mage");
    const ActorId hero = stage.spawn("hero", 2);
    must(stage->apply(hero, "boon", {.by = mage, .vars = {{"size", Number(2)}}}));
    must(stage->set(mage, "n", Number(100)));
    EXPECT_EQ(stage.number(hero, "power"), 9);
    stage.step();
    EXPECT_EQ(stage.number(hero, "power"), 13);
}

TEST(Stats, NeverTurnNegativeByStackingASlow) {
    Stage stage("effect.slow = { stack.mode = 'parallel', modify = 'power *= 60%' }");
    const ActorId hero = stage.spawn("hero");
    for (const double left : {0.6, 0.2, 0.0, 0.0}) {
        stage.apply(hero, "slow");
        EXPECT_EQ(stage.number(hero, "power"), left);
    }
}

TEST(Vars, KeepWithinTheirBoundsAfterEveryChange) {
    Stage stage(R"toml(
        [kind.hero]
        vars          = { mana = { start = 50, min = "-power", max = "10 * power" } }
        on.told.spend = "mana -= 99; emit('low', mana); mana += 99; emit('high', mana)"
        [effect.dim]
        modify = "power = 0.5")toml");
    const ActorId hero = stage.spawn("hero");
    EXPECT_EQ(stage.number(hero, "mana"), 10);
    stage.tell(hero, "spend");
    EXPECT_EQ(stage.marks(), "0:low=-1 0:high=10");
    stage.apply(hero, "dim");
    must(stage->cure(hero, "dim"));
    EXPECT_EQ(stage.number(hero, "mana"), 5);
    must(stage->set(hero, "mana", Number(1000)));
    EXPECT_EQ(stage.number(hero, "mana"), 10);
    EXPECT_EQ(stage.number(stage.spawn("hero", 2, 0, {{"mana", Number(-8)}}), "mana"), -1);
}

TEST(Vars, HoldEachTypeThroughASave) {
    Stage stage(R"toml(
        [kind.thing.vars]
        flag  = false
        word  = "'being'"
        who   = "none"
        since = "now"
        goal  = "at")toml");
    stage.step(4);
    const ActorId thing = stage.spawn("thing", 1, 2);
    EXPECT_EQ(stage.number(thing, "since"), 4);
    EXPECT_TRUE(stage.value(thing, "goal") == Value(Place{"field", {1, 2}}));
    const std::vector<Setting> settings{{"flag", true},
                                        {"word", std::string("hero")},
                                        {"who", thing},
                                        {"since", Number(9)},
                                        {"goal", Place{"field", {3, 4, 5}}}};
    for (const Setting& each : settings) must(stage->set(thing, each.name, each.value));
    stage.reload();
    for (const Setting& each : settings) EXPECT_TRUE(stage.value(thing, each.name.c_str()) == each.value) << each.name;
}

TEST(Vars, StartAtRandomByTheSeed) {
    const auto draws = [](std::uint64_t seed) {
        Stage stage("kind.thing.vars.n = 'random(1, 1000000)'", {.seed = seed});
        return std::pair{stage.number(stage.spawn("thing"), "n"), stage.number(stage.spawn("thing"), "n")};
    };
    EXPECT_EQ(draws(1), draws(1));
    EXPECT_NE(draws(1), draws(2));
    EXPECT_NE(draws(1).first, draws(1).second);
}

TEST(Difficulty, DiffersBetweenTwoWorldsOnOneContent) {
    const Content content = must(compile_over_basics(R"toml(
        kind.imp   = { extends = "being", tags = ["monster"], states.idle = "n += 1; wait 6 / power" }
        kind.medic = { tags = ["help"] }
        [difficulty]
        normal    = {}
        hard      = { modify.monster = "power *= 2; max_health += 50", omits = ["help"] }
        nightmare = { extends = "hard", modify.imp = "power *= 100", omits = ["mercy"] }
        [level.field]
        actors = [{ kind = "imp", at = [1, 1] }, { kind = "medic", at = [2, 2] },
                  { kind = "thing", at = [3, 3], tags = ["mercy"] }])toml"));
    Stage normal(must(World::create(content)));
    Stage hard(must(World::create(content, {.difficulty = "hard"})));
    Stage nightmare(must(World::create(content, {.difficulty = "nightmare"})));
    for (int tick = 0; tick < 12; ++tick) {
        for (Stage* each : {&normal, &hard, &nightmare}) each->step();
    }
    const auto figures = [](Stage& stage) {
        const ActorId imp = stage.only("imp");
        return std::vector{stage.number(imp, "n"), stage.health(imp), static_cast<double>(stage->census().actors)};
    };
    EXPECT_EQ(figures(normal), (std::vector<double>{3, 100, 3}));
    EXPECT_EQ(figures(hard), (std::vector<double>{5, 150, 2}));
    EXPECT_EQ(figures(nightmare), (std::vector<double>{13, 150, 1}));
}

TEST(Effects, StartTickAndEndOnTime) {
    Stage stage(R"toml(
        [effect.burn]
        lasts    = 6
        every    = "1 + n"
        on.start = "emit('start', other.power)"
        on.tick  = "n += 1; emit('tick')"
        on.end   = "emit('end', stacks(self, 'burn'))")toml");
    const ActorId hero = stage.spawn("hero");
    stage.apply(hero, "burn", hero);
    stage.step(20);
    EXPECT_EQ(stage.marks(), "0:start=1 1:tick 3:tick 6:tick 6:end");
    EXPECT_FALSE(stage->next_deadline());
}

TEST(Effects, StackAsTheirModeSays) {
    struct Row {
        const char* stack;
        const char* outcomes;
        const char* marks;
    };
    // Doses of 1, 3 and 2 arrive at ticks 0, 1 and 2. Each lasts 4 ticks.
    for (const Row& row : {
             Row{"{}", "ok ok ok ", "2:t=3 4:t=2 6:t=2 6:end=2"},
             Row{"{ mode = 'refresh' }", "ok ok ok ", "2:t=3 4:t=2 6:t=2 6:end=2"},
             Row{"{ mode = 'ignore' }", "ok full full ", "2:t=1 4:t=1 4:end=1"},
             Row{"{ mode = 'parallel', limit = 2 }", "ok ok full ", "2:t=1 3:t=3 4:t=1 4:end=1 5:t=3 5:end=3"},
             Row{"{ mode = 'queue', limit = 2 }", "ok ok full ", "2:t=1 4:t=1 4:end=1 6:t=3 8:t=3 8:end=3"},
             Row{"{ mode = 'queue', best = 'dose' }", "ok ok ok ",
                 "3:t=3 5:t=3 5:end=3 7:t=2 9:t=2 9:end=2 10:t=1 12:t=1 12:end=1"},
         }) {
        Stage stage(std::string(R"toml(
            [effect.drug]
            vars    = { dose = 0 }
            lasts   = 4
            every   = 2
            on.tick = "emit('t', dose)"
            on.end  = "emit('end', dose)"
            stack   = )toml") +
                    row.stack);
        const ActorId hero = stage.spawn("hero");
        std::string outcomes;
        for (const int dose : {1, 3, 2}) {
            outcomes += outcome(stage->apply(hero, "drug", {.vars = {{"dose", Number(dose)}}})) + " ";
            stage.step();
        }
        stage.step(20);
        EXPECT_EQ(outcomes, row.outcomes) << row.stack;
        EXPECT_EQ(stage.marks(), row.marks) << row.stack;
    }
}

TEST(Effects, ThatWaitInAQueueCountButDoNotAct) {
    Stage stage(R"toml(
        kind.hero.on.told.count = "emit('stacks', stacks(self, 'meal'))"
        effect.meal = { lasts = 5, stack.mode = "queue", modify = "power += 1", on.start = "emit('start')" })toml");
    const ActorId hero = stage.spawn("hero");
    for (int each = 0; each < 3; ++each) stage.apply(hero, "meal");
    stage.step(2);
    stage.tell(hero, "count");
    EXPECT_EQ(stage.number(hero, "power"), 2);
    EXPECT_TRUE(stage.info(hero).effects.at(2).paused);
    EXPECT_EQ(stage.info(hero).effects.at(2).ticks_left, 5);
    must(stage->cure(hero, "meal"));
    stage.step(20);
    EXPECT_EQ(stage.marks(), "0:start 2:stacks=3");
    EXPECT_EQ(stage.count(effect_ended), 3U);
}

TEST(Effects, AreCuredByNameOrTagTheOldestFirst) {
    Stage stage(R"toml(
        kind.hero.on.told.dispel = "cure(self, 'magic', count: 2)"
        effect.spell = { abstract = true, tags = ["magic"] }
        effect.a     = { extends = "spell" }
        effect.b     = { extends = "spell" }
        effect.c     = { extends = "spell" }
        effect.mud   = {})toml");
    const ActorId hero = stage.spawn("hero");
    for (const char* effect : {"mud", "c", "a", "b"}) stage.apply(hero, effect);
    EXPECT_TRUE(stage.has_tag(hero, "magic"));
    EXPECT_FALSE(stage.has_tag(hero, "mud"));
    stage.tell(hero, "dispel");
    EXPECT_EQ(stage.trace(effect_ended), "0:c 0:a");
    must(stage->cure(hero, "spell"));
    EXPECT_EQ(stage.info(hero).effects.size(), 1U);
    EXPECT_FALSE(stage.has_tag(hero, "magic"));
}

TEST(Effects, AreBlockedButNotCuredByAnImmunity) {
    Stage stage(R"toml(
        effect.venom    = { tags = ["toxic"], stack.mode = "parallel" }
        effect.antidote = { immune = ["toxic"] }
        item.amulet     = { slot = "neck", immune = ["venom"] }
        kind.undead     = { extends = "being", immune = ["toxic"] }
        kind.lich       = { extends = "undead", immune = ["antidote"] })toml");
    const ActorId hero = stage.spawn("hero");
    must(stage->give(hero, "amulet"));
    stage.apply(hero, "venom");
    must(stage->wear(hero, "amulet"));
    EXPECT_EQ(outcome(stage->apply(hero, "venom")), "immune");
    must(stage->take_off(hero, "amulet"));
    stage.apply(hero, "antidote");
    EXPECT_EQ(outcome(stage->apply(hero, "venom")), "immune");
    EXPECT_EQ(stage.info(hero).effects.size(), 2U);
    EXPECT_EQ(outcome(stage->apply(stage.spawn("lich", 2), "venom")), "immune");
    EXPECT_EQ(stage.last(refused).name, "venom");
}

TEST(Effects, DiminishOrFailThroughABeforeHook) {
    Stage stage(R"toml(
        [kind.hero]
        before.effect = """
        if cause is 'control':
            if n == 2: cancel
            amount = amount / 2 ^ n; n += 1
        """
        on.told.long = "apply(self, 'mud', lasts: 3)"
        [effect]
        stun = { tags = ["control"], lasts = 8 }
        mud  = { lasts = 50 })toml");
    const ActorId hero = stage.spawn("hero");
    for (const char* expected : {"ok", "ok", "cancelled"}) {
        EXPECT_EQ(outcome(stage->apply(hero, "stun")), expected);
        stage.step(10);
    }
    stage.tell(hero, "long");
    stage.step(10);
    must(stage->apply(hero, "mud", {.lasts = 2}));
    stage.step(10);
    EXPECT_EQ(stage.trace(effect_ended), "8:stun 14:stun 33:mud 42:mud");
}

TEST(Effects, ChangeOrCancelAPlayersMoves) {
    Stage stage(R"toml(
        effect.confused.before.move = "facing += 180"
        effect.rooted.before.move   = "if cause is 'walk': cancel")toml");
    const ActorId hero = stage.spawn("hero");
    stage.apply(hero, "confused");
    must(stage->move(hero, 0));
    EXPECT_EQ(stage.at(hero), (Point{-1, 0}));
    must(stage->walk(hero, {-1, 9}));
    stage.step(2);
    EXPECT_EQ(stage.at(hero), (Point{-1, -2}));
    must(stage->cure(hero, "confused"));
    stage.apply(hero, "rooted");
    stage.step(5);
    EXPECT_EQ(stage.trace(refused), "3:cancelled");
    must(stage->move(hero, 0));
    EXPECT_EQ(stage.at(hero), (Point{0, -2}));
}

TEST(Effects, CanBeShieldsThatAreUsedUp) {
    Stage stage(R"toml(
        [effect.shield]
        vars        = { left = 25 }
        on.end      = "emit('broken', left)"
        before.hurt = """
        let soaked = min(left, amount)
        left -= soaked; amount -= soaked
        if left == 0: remove(this)
        """)toml");
    const ActorId hero = stage.spawn("hero");
    stage.apply(hero, "shield");
    for (int blow = 0; blow < 3; ++blow) stage.hit(hero, 20);
    EXPECT_EQ(stage.trace(damaged), "0 0=15 0=20");
    EXPECT_EQ(stage.marks(), "0:broken");
}

TEST(Hooks, RunForKindsThenItemsThenEffectsAndParentsFirst) {
    Stage stage(R"toml(
        kind.being.on.hurt = "emit('being')"
        kind.hero.on.hurt  = "emit('hero')"
        kind.rebel   = { extends = "hero", replaces = ["on.hurt"], on.hurt = "emit('rebel')" }
        item.gear    = { abstract = true, slot = "body", on.hurt = "emit('gear')" }
        item.mail    = { extends = "gear", on.hurt = "emit('mail')" }
        item.spare   = { extends = "gear" }
        effect.charm = { on.hurt = "emit('charm')" }
        effect.ward  = { extends = "charm", on.hurt = "emit('ward')" })toml");
    const ActorId hero = stage.spawn("hero");
    stage.apply(hero, "ward");
    must(stage->give(hero, "spare"));
    must(stage->give(hero, "mail"));
    must(stage->wear(hero, "mail"));
    stage.hit(hero, 1);
    stage.hit(stage.spawn("rebel", 2), 1);
    EXPECT_EQ(stage.marks(), "0:being 0:hero 0:gear 0:mail 0:charm 0:ward 0:rebel");
}

}  // namespace
}  // namespace mobwright::test
