// The script language: values, statements, states, timers, order and faults.
#include <gtest/gtest.h>

#include "support/stage.hpp"

namespace mobwright::test {
namespace {

using enum EventType;

/// Runs each condition as a hero at (1, 2), with a being at (4, 6) as `other`, a thing at (1, 3), and `n` at 1.
void expect_true(std::initializer_list<const char*> conditions) {
    for (const char* condition : conditions) {
        Stage stage(std::string("kind.hero.on.told.go = \"emit('holds', 1 if (") + condition + R"toml() else 0)"
            kind.hero.vars = { nobody = "none", word = "'bread'" }
            item.bread     = { tags = ["food"] }
            pool.sure      = { one_of = { bread = 1 } }
            [rule]
            "twice(x)"   = "x * 2"
            "either(a, b)" = "a if n == 1 else b"
            "sign(x)"    = "if x < 0: return -1\nif x > 0: return 1\n0"
            "sum(list)"  = "let all = 0\nfor each in list: all += each\nall"
            bump         = "n += 1; true")toml");
        const ActorId hero = stage.spawn("hero", 1, 2, {{"n", Number(1)}});
        stage.spawn("thing", 1, 3);
        stage.tell(hero, "go", stage.spawn("being", 4, 6));
        EXPECT_EQ(stage.marks(), "0:holds=1") << condition;
    }
}

TEST(Numbers, FollowThePrecedenceAndTheRounding) {
    expect_true({"2 + 3 * 4 == 14",
                 "n + 3 * 4 ^ 2 == 49",
                 "10 - n - 2 == 7",
                 "12 / (2 * n) / 3 == 2",
                 "2 ^ 3 ^ (2 * n) == 512",
                 "-(2 * n) ^ 2 == -4",
                 "2 ^ -n == 0.5",
                 "(4 * n) ^ 0.5 == 2",
                 "(-2 * n) ^ 3 == -8",
                 "25% * n == 0.25",
                 "1.5s == 15 and 250ms == 2.5 and 2min == 1200",
                 "2 * n / 3 == 0.666667",
                 "-2 * n / 3 == -0.666667",
                 "0.000001 * n / 2 == 0.000001",
                 "-0.000001 * n * 0.5 == -0.000001",
                 "never + n == never",
                 "-never - n == -never",
                 "9000000 * n * 9000000 == anywhere",
                 "(10 * n) ^ 400 == never",
                 "never / (0.5 * n) == never",
                 "3000000 * n * 3000000 == 9000000000000"});
}

TEST(Numbers, HaveTheirFunctions) {
    expect_true({"min(n, 2) == 1 and max(n, 2) == 2", "clamp(n, 2, 3) == 2 and clamp(9 * n, 2, 3) == 3", "abs(-n) == 1",
                 "mod(-n, 3) == 2 and mod(n, -3) == -2 and mod(5.5, 2 * n) == 1.5",
                 "floor(-1.5 * n) == -2 and ceil(-1.5 * n) == -1", "round(2.5 * n) == 3 and round(-2.5 * n) == -3",
                 "sqrt(2 * n) == 1.414214", "log(10 * n) == 2.302585", "sin(30 * n) == 0.5 and cos(-540 * n) == -1",
                 "chance(n) and not chance(n - 1)", "random(3, 3 * n) == 3", "pick([7]) == 7", "pick('sure') == word"});
}

TEST(Values, CompareAndCombine) {
    expect_true({"n < 2 and n <= 1 and n > 0 and n >= 1 and n != 2", "true or false and false", "not n == 2",
                 "(1 if n == 0 else 2 if n == 1 else 3) == 2", "(true or bump()) and not (false and bump()) and n == 1",
                 "bump() and n == 2", "now + 5 - now == 5 and now + 1 > now", "word and not ''",
                 "word is 'food' and word is 'bread' and word is not 'hero'", "'it''s' != 'its'",
                 "[3, 4, 5].first == 3 and [3, 4, 5].last == 5 and [n].count == 1",
                 "range(4).last == 3 and range(0).count == 0 and range(-n).count == 0", "twice(twice(n)) == 4",
                 "either(self, other) == self and either(5, 6) == 5", "sign(-4) + 10 * sign(n) + sign(0) == 9",
                 "sum(range(5)) == 10",
                 "[3, 4, 5][0] == 3 and [3, 4, 5][n + 1.5] == 5 and [self, other][n].at.x == 4"});
}

TEST(Values, DescribeActorsAndPlaces) {
    expect_true({"self is 'player' and self is 'hero' and self is 'being' and self is 'alive'",
                 "other is not 'player' and other.kind == 'being' and other.state == 'idle' and other.life == 1",
                 "radius == 0.4 and facing == 0 and not moving and not casting and not asleep and not master",
                 "at.x == 1 and home.y == 2 and at.z == 0 and other.at.level == 'field'",
                 "distance(other) == 5 and distance(other, spot('field', 4, 7)) == 1",
                 "gap(offset(at, 3, 0)) == 2.6 and bearing(offset(at, 0, -1)) == 270",
                 "sees(other) and sees(other, arc: 110) and not sees(other, arc: 100)",
                 "near(5).count == 3 and near(4.9).count == 2 and near(5).first == self",
                 "near(9, it is 'thing' or it is 'player').last.kind == 'thing'",
                 "near(9, it != self, by: -distance(it)).first == other", "not near(9, it.n == 5).first",
                 "near(9, near(1.1 * it.power, it is 'thing').count > 0).count == 3"});
}

TEST(Values, OfSomeoneGoneReadAsNothing) {
    expect_true({"not nobody and nobody is 'dead' and nobody is not 'being'",
                 "nobody.health == 0 and nobody.power == 0 and nobody.kind == '' and not nobody.target.master",
                 "distance(nobody) == anywhere and gap(nobody) == anywhere and distance(nowhere) == anywhere",
                 "not sees(nobody) and not reaches(nobody) and not walk(nobody) and not fits(nobody)",
                 "carried(nobody, 'bread') + items(nobody).count + threat(nobody) == 0"});
}

TEST(Random, CoversItsRangeEvenly) {
    Stage stage(R"toml(
        [kind.thing]
        on.spawn = """
        for i in range(3000):
            emit('whole', random(-1, 1))   # both ends
            emit('part', random(0.5,
                                1))
            emit('unit', random())
        """)toml");
    stage.spawn("thing");
    std::vector<int> wholes(3);
    double parts = 0;
    for (const Happening& each : stage.events(emitted)) {
        if (each.name == "whole") ++wholes.at(static_cast<std::size_t>(each.amount + 1));
        if (each.name == "part") parts += each.amount;
        EXPECT_TRUE(each.name != "unit" || (each.amount >= 0 && each.amount < 1));
    }
    for (const int count : wholes) EXPECT_NEAR(count, 1000, 100);
    EXPECT_NEAR(parts / 3000, 0.75, 0.01);
}

TEST(Rules, OfTheGameWinOverBuiltIns) {
    Stage stage("rule.'gap(x)' = 'x + 1'\nkind.thing = { stats.noise = 4, on.spawn = \"emit('is', gap(noise))\" }");
    stage.spawn("thing");
    EXPECT_EQ(stage.marks(), "0:is=5");
}

TEST(States, RepeatIfTheyEndInAWaitAndOtherwiseRest) {
    Stage stage(R"toml(
        [kind.thing]
        on.told.rest = "goto rest"
        states.idle  = "emit('a'); wait 2; emit('b'); wait 2.5"
        states.rest  = "emit('c'); wait 0.01; emit('d')")toml");
    const ActorId thing = stage.spawn("thing");
    stage.step(6);
    stage.tell(thing, "rest");
    stage.step(6);
    stage.tell(thing, "rest");
    EXPECT_EQ(stage.marks(), "0:a 2:b 5:a 6:c 7:d 12:c");
    EXPECT_EQ(stage.trace(state_entered), "0:idle=2 2:idle=3 5:idle=2 6:rest=1 7:rest=-1 12:rest=1");
    EXPECT_EQ(stage.info(thing).state, "rest");
}

TEST(States, AreEnteredByTheLastGotoWhichEndsItsScript) {
    Stage stage(R"toml(
        rule.flee = "if n == 0: goto hide\nemit('rule')"
        [kind.being]
        on.hurt     = "flee(); emit('hook')"
        states.hide = "emit('hide')"
        [kind.hero]
        on.hurt      = "if health < 50: goto fight"
        states.hide  = "emit('duck')"
        states.fight = "emit('fight')")toml");
    const ActorId hero = stage.spawn("hero");
    must(stage->walk(hero, {9, 0}));
    stage.hit(hero, 1);
    stage.step(3);
    stage.hit(hero, 60);
    EXPECT_EQ(stage.marks(), "0:duck 3:fight");
    EXPECT_EQ(stage.at(hero), Point{});
}

TEST(States, ShowAFrameUntilTheNextOrANewState) {
    Stage stage("kind.thing.states = { idle = \"show('A'); wait 2; show('B'); wait 2; goto rest\", rest = 'n = 1' }");
    const ActorId thing = stage.spawn("thing");
    for (const char* frame : {"A", "A", "B", "B", ""}) {
        stage.reload();
        EXPECT_EQ(stage.info(thing).frame, frame);
        stage.step();
    }
}

TEST(States, CountTicksOfAnyLength) {
    Stage stage("game.tick = '1/35s'\nkind.thing.states.idle = \"wait 2s; emit('rang', 1min)\"");
    stage.spawn("thing");
    const ActorId hero = stage.spawn("hero");
    must(stage->walk(hero, {99, 0}));
    stage.step(70);
    EXPECT_EQ(stage.marks(), "70:rang=2100");
    EXPECT_NEAR(stage.at(hero).x.to_double(), 20, 0.001);
}

TEST(Timers, AndDiceAreTheSameWithConstantsAsWithout) {
    const auto play = [](const std::string& who, const std::string& zero) {
        Stage stage(
            "[kind.thing]\non.spawn = \"tell(self, 'ring')\"\non.told.\"ring(count = 0)\" = \"emit('rang', count); "
            "tell(" +
            who + ", 'ring', { count = count + 1 }, after: random(-1 + " + zero + ", 6))\"");
        stage.spawn("thing");
        stage.step(100);
        return stage.marks();
    };
    const std::string folded = play("self", "0");
    EXPECT_PRED2(contains, folded, "rang=30");
    EXPECT_EQ(folded, play("[self].first", "n"));
}

TEST(Timers, CarryTheirOwnArgumentsAndSender) {
    Stage stage(R"toml(
        [kind.thing]
        on.told.set = "tell(other, 'ring', { size = 5, word = 'hero' }, after: 3); tell(other, 'ring', after: 2)"
        on.told."ring(size = 1, word = 'being')" = "emit(word, size + other.n)")toml");
    const ActorId sender = stage.spawn("thing", 0, 0, {{"n", Number(10)}});
    const ActorId receiver = stage.spawn("thing");
    stage.tell(sender, "set", receiver);
    must(stage->tell(receiver, "ring", {.after = 4, .arguments = {{"size", Number(7)}}}));
    EXPECT_EQ(stage.info(receiver).timers.at(2).arguments, (std::vector<Setting>{{"size", Number(7)}}));
    stage.step(2);
    must(stage->remove(sender));
    stage.step(9);
    EXPECT_EQ(stage.marks(receiver), "2:being=11 3:hero=5 4:being=7");
}

TEST(Order, IsMoversThenActorsByIdThenDeadlinesAsTheyWereSet) {
    Stage stage(R"toml(
        effect.fuse = { lasts = 3, on.end = "emit('effect')" }
        [kind.thing]
        on.land       = "emit('land')"
        on.told.timer = "emit('timer', n); tell(other, 'echo')"
        on.told.echo  = "emit('echo', n)"
        on.told.start = "goto timed"
        states.timed  = "wait 3; emit('state')")toml");
    const ActorId first = stage.spawn("thing", 0, 0, {{"n", Number(1)}});
    const ActorId second = stage.spawn("thing", 0, 0, {{"n", Number(2)}});
    const ActorId third = stage.spawn("thing");
    stage.tell(second, "start");
    must(stage->tell(second, "timer", {.after = 3}));
    stage.apply(second, "fuse");
    stage.apply(first, "fuse");
    must(stage->tell(first, "timer", {.from = second, .after = 3}));
    stage.tell(first, "start");
    must(stage->launch(third, {1, 0}, 3));
    stage.step(3);
    EXPECT_EQ(stage.marks(), "3:land 3:effect 3:timer=1 3:echo=2 3:state 3:state 3:timer=2 3:effect");
}

TEST(Order, OfCommandsIsFirstInFirstOutAfterTheScript) {
    Stage stage(R"toml(
        [kind.being.on.told]
        a = "tell(self, 'b'); damage(self, 1); tell(self, 'c'); emit('a', health)"
        b = "tell(self, 'd'); emit('b', health)"
        c = "emit('c', health)"
        d = "emit('d')")toml");
    stage.tell(stage.spawn("being"), "a");
    EXPECT_EQ(stage.marks(), "0:a=100 0:b=100 0:c=99 0:d");
}

TEST(Faults, StopTheScriptAtItsLineAndKeepWhatItDid) {
    for (const char* mistake :
         {"n = 1 / (n - 1)", "n = mod(1, n - 1)", "n = sqrt(-n)", "n = log(n - 1)", "n = (-n) ^ 0.5",
          "n = (n - 1) ^ -1", "spawn(other.kind)", "apply(self, kind)", "use(kind)", "give(self, kind)",
          "tell(self, kind)", "for i in range(never): n = 1", "n = [5][n]", "n = [5][-n]"}) {
        Stage stage(std::string("[kind.thing]\non.told.go = \"\"\"\nn = 1\n") + mistake + "\nn = 2\"\"\"");
        const ActorId thing = stage.spawn("thing");
        stage.tell(thing, "go");
        EXPECT_PRED2(contains, stage.faults(), "game.toml:4") << mistake;
        EXPECT_EQ(stage.count(fault, thing), 1U) << mistake;
        EXPECT_EQ(stage.number(thing, "n"), 1) << mistake;
        EXPECT_EQ(stage->census().faults, 1U);
    }
}

TEST(Faults, InAStateAreTriedAgainASecondLater) {
    Stage stage("kind.thing.states.idle = \"wait 1; emit('ratio', 6 / n)\"");
    const ActorId thing = stage.spawn("thing");
    stage.step(15);
    must(stage->set(thing, "n", Number(2)));
    stage.step(15);
    EXPECT_PRED2(contains, stage.faults(), "zero");
    EXPECT_EQ(stage.count(fault), 2U);
    EXPECT_EQ(stage.marks(), "21:ratio=3");
}

TEST(Faults, InAFormulaLeaveAWorldThatSavesAndGoesOn) {
    for (const char* formula :
         {"kind.hero.stats.power = '1 / n'", "effect.hex.modify = 'power *= 1 / n'", "effect.hex.lasts = '1 / n'",
          "effect.hex.every = '1 / n'", "kind.hero.respawn = '1 / n'", "kind.hero.down.lasts = '1 / n'",
          "kind.hero.vars.mana = '1 / n'", "effect.hex.on.start = 'goto lost'\nkind.thing.states.lost = 'wait 1'"}) {
        Stage stage(std::string("effect.hex.tags = ['hexed']\n") + formula);
        const ActorId hero = stage.spawn("hero", 0, 0, {{"n", Number(0)}});
        stage.apply(hero, "hex");
        stage.step(2);
        stage.kill(hero);
        stage.step(20);
        EXPECT_PRED2(contains, stage.faults(), "game.toml:2") << formula;
    }
}

TEST(Budgets, EndEveryRunawayAndTheWorldGoesOn) {
    struct Row {
        const char* script;
        const char* message;
    };
    for (const Row& row : {
             Row{"tell(self, 'go')", "100"},
             Row{"tell(self, 'go'); tell(self, 'go')", "250,000"},
             Row{"goto spin", "100 times"},
             Row{"use('again')", "12"},
             Row{"for i in range(3000):\\n  for j in range(3000): n += 1", "5,000,000"},
             Row{"for i in range(1001): tell(self, 'go', after: 1min)", "1,000"},
             Row{"for i in range(1001): apply(self, 'layer')", "1,000"},
             Row{"for i in range(600): spawn('thing')", "limits.actors"},
             Row{"spawn('breeder')", "100"},
             Row{"spawn('twins')", "limits.actors"},
             Row{"apply(self, 'phoenix'); cure(self, 'phoenix')", "100"},
             Row{"spawn('traveller', at: spot('cave', 0, 0))", "100"},
             Row{"spawn('undying')", "100"},
         }) {
        Stage stage(std::string("kind.hero.on.told.go = \"") + row.script + R"toml("
            game.limits.actors    = 500
            kind.hero.abilities   = ["again"]
            kind.hero.states.spin = "if n == 0: goto spin"
            kind.breeder   = { on.spawn = "spawn('breeder')" }
            kind.twins     = { on.spawn = "spawn('twins'); spawn('twins')" }
            kind.traveller = { on.arrive = "place(self, spot('cave' if at.level == 'field' else 'field', 0, 0))" }
            kind.undying   = { on.spawn = "revive(self)" }
            kind.clock     = { states.idle = "n += 1; wait 1" }
            ability.again  = { do = "use('again')" }
            effect.layer   = { stack.mode = "parallel" }
            effect.phoenix = { on.end = "apply(self, 'phoenix'); cure(self, 'phoenix')" }
            level.cave     = {})toml");
        const ActorId clock = stage.spawn("clock");
        must(stage->tell(stage.spawn("hero"), "go", {.after = 1}));
        stage.step(3);
        EXPECT_PRED2(contains, stage.faults(), row.message) << row.script;
        EXPECT_LE(stage.count(fault), 500U) << row.script;
        EXPECT_EQ(stage.number(clock, "n"), 4) << row.script;
    }
}

TEST(Budgets, LoseNoItem) {
    Stage stage(R"toml(
        item.coin = {}
        kind.hero = { items = { coin = 1 }, on.told.pass = "give(other, 'coin', from: self); tell(other, 'pass')" })toml");
    stage.tell(stage.spawn("hero"), "pass", stage.spawn("hero", 2));
    EXPECT_NE(stage.faults(), "");
    EXPECT_EQ(stage.total("coin"), 2);
}

}  // namespace
}  // namespace mobwright::test
