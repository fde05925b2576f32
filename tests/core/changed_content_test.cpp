// Saves under content that has changed, hot reloads, and clones.
#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace mobwright::test {
namespace {

using enum EventType;
using testing::HasSubstr;
using testing::Not;

Content game(std::string_view toml) { return must(compile_over_basics(toml)); }

/// Loads the stage's world under other content. The result is checked, and must itself save and load exactly.
World patched(Stage& old, std::string_view toml, bool drop_unknown = false) {
    World world = must(World::load(game(toml), old->save(), {.invariants = true, .drop_unknown = drop_unknown}));
    for (const Finding& violation : world.violations()) ADD_FAILURE() << violation.message;
    const World again = must(World::load(world.content(), world.save()));
    EXPECT_EQ(again.hash(), world.hash());
    EXPECT_TRUE(again.changes().empty());
    return world;
}

/// A line for each change, but for the one that every such load has.
std::string report(Stage& stage) {
    std::string text;
    for (const Finding& each : stage->changes())
        text += each.code == "changed_content" ? "" : each.code + ": " + each.message + "\n";
    return text;
}

std::string refusal(Stage& old, std::string_view toml) {
    const auto loaded = World::load(game(toml), old->save());
    return loaded ? "" : to_string(loaded.error());
}

constexpr const char* cursed = R"toml(
    [effect.curse]
    lasts   = 50
    every   = 10
    modify  = "power += 5"
    on.tick = "damage(self, 1)"
)toml";

TEST(ChangedContent, AnUndeclaredNameRefusesTheLoadAndSaysHowToDeclareIt) {
    Stage old(cursed);
    old.apply(old.spawn("being"), "curse");
    const std::string text = refusal(old, "[effect.curses]");
    EXPECT_THAT(text, HasSubstr("the save has the effect 'curse', and the game does not"));
    EXPECT_THAT(text, HasSubstr("did you mean 'curses'?"));
    EXPECT_THAT(text, HasSubstr(R"(rename.effect = { "curse" = "NEW" } or drop.effect = ["curse"])"));
}

TEST(ChangedContent, ARefusalOffersTheFewNamesThatTheSaveLacks) {
    Stage old("[effect.curse]\n[effect.boon]\n[kind.grunt]\nvars.gold = 0");
    const ActorId grunt = old.spawn("grunt", 0, 0, {{"gold", 3}});
    old.apply(grunt, "curse");
    old.apply(grunt, "boon");
    const std::string rest = "[effect.boon]\n[kind.grunt]\nvars.coins = 0\n";
    const std::string text = refusal(old, rest + "[effect.hex]");
    EXPECT_THAT(text, HasSubstr("is it now 'hex', which the save does not have?"));
    EXPECT_THAT(text, HasSubstr("'coins'"));
    EXPECT_THAT(text, Not(HasSubstr("'target'")));
    EXPECT_THAT(refusal(old, "effect = { hex = {}, a = {}, b = {}, c = {}, d = {}, boon = {} }\n[kind.grunt]"),
                testing::AllOf(HasSubstr("'curse'"), Not(HasSubstr("'hex'"))));
}

TEST(ChangedContent, AModThatIsSwitchedOffInMidFightLeavesASaveThatLoads) {
    Stage old(cursed);
    const ActorId monster = old.spawn("being");
    old.apply(monster, "curse");
    old.step(15);
    for (const char* declaration : {"", "[saves]\nunknown = 'drop'", "[saves]\ndrop.effect = ['curse']"}) {
        Stage now(patched(old, declaration, *declaration == '\0'));
        EXPECT_EQ(report(now), "dropped: the effect 'curse' was dropped\n");
        now.step(50);
        EXPECT_EQ(now.health(monster), 99);
        EXPECT_EQ(now.number(monster, "power"), 1);
    }
}

TEST(ChangedContent, RenamedEffectsThatCollideMergeByTheirStacking) {
    Stage old("[effect.buff]\nlasts = 30\n[effect.boon]\nlasts = 10");
    const ActorId one = old.spawn("being");
    old.apply(one, "boon");
    old.apply(one, "buff");
    const std::string renamed = "[saves]\nrename.effect = { buff = 'boon' }\n[effect.boon]\n";
    const auto ends_under = [&](const std::string& stack) {
        Stage now(patched(old, renamed + stack));
        EXPECT_THAT(report(now), HasSubstr("renamed: the effect 'buff' is now 'boon'\n"));
        now.step(60);
        return now.trace(effect_ended);
    };
    EXPECT_EQ(ends_under(""), "30:boon");
    EXPECT_EQ(ends_under("stack.mode = 'ignore'"), "10:boon");
    EXPECT_EQ(ends_under("stack.mode = 'parallel'"), "10:boon 30:boon");
    EXPECT_EQ(ends_under("stack.mode = 'queue'"), "10:boon 40:boon");
}

TEST(ChangedContent, EverySortOfNameCanBeRenamed) {
    const auto text = [](const std::string& suffix) {
        std::string toml = R"toml(
            [kind.rat@]
            extends = "being"
            abilities = ["bite@"]
            items = { coin@ = 3 }
            vars  = { gold@ = 0, friend = "'rat@'", motto = "'squeak@'", den@ = "nowhere" }
            on.spawn = """
            gold@ = 7; friend = 'rat@'; motto = 'squeak@'; den@ = spot('cave@', 1, 2)
            use('bite@'); tell(self, 'ring@', { times = 4 }, after: 9); goto prowl@
            """
            on.told."ring@(times = 0)" = "emit('rang', times); emit('ready', 1 if ready('bite@') else 0)"
            states.prowl@ = "wait 5; emit('prowled'); wait never"
            [ability.bite@]
            cooldown = 20
            do = "n += 1"
            [item.coin@]
            [level.cave@]
            [difficulty.hard@]
        )toml";
        for (std::size_t at = 0; (at = toml.find('@')) != std::string::npos;) toml.replace(at, 1, suffix);
        return toml;
    };
    Stage old(text(""), {.difficulty = "hard"});
    const ActorId rat = must(old->spawn("rat", {.level = "cave"}));
    old.step(2);
    Stage now(patched(old, text("2") + R"toml(
        [saves.rename]
        kind = { rat = "rat1", rat1 = "rat2" }
        item = { coin = "coin2" }
        var = { gold = "gold2", den = "den2" }
        word = { squeak = "squeak2" }
        state = { prowl = "prowl2" }
        level = { cave = "cave2" }
        ability = { bite = "bite2" }
        message = { ring = "ring2" }
        difficulty = { hard = "hard2" }
    )toml"));
    const ActorInfo info = now.info(rat);
    EXPECT_EQ(info.kind + " " + info.level + " " + info.state + " " + now.items(rat), "rat2 cave2 prowl2 coin2=3");
    EXPECT_EQ(must(inspect(now->save())).difficulty, "hard2");
    EXPECT_EQ(now.number(rat, "gold2"), 7);
    EXPECT_EQ(now.value(rat, "friend"), Value("rat2"));
    EXPECT_EQ(now.value(rat, "motto"), Value("squeak2"));
    EXPECT_EQ(now.value(rat, "den2"), Value(Place{"cave2", {1, 2}}));
    now.step(10);
    EXPECT_EQ(now.marks(), "5:prowled 9:rang=4 9:ready");
    EXPECT_THAT(report(now), Not(HasSubstr("restarted")));
}

TEST(ChangedContent, ARenameOfANameThatIsStillThereOrToNothingIsAMistake) {
    EXPECT_EQ(outcome(compile_over_basics("[saves]\nrename.kind = { being = 'hero' }")), "duplicate");
    EXPECT_EQ(outcome(compile_over_basics("[saves]\nrename.kind = { a = 'herro' }")), "unknown_name");
    EXPECT_EQ(outcome(compile_over_basics("[saves]\nrename.kind = { a = 'b', b = 'a' }")), "unknown_name");
    EXPECT_EQ(outcome(compile_over_basics("[saves]\ndrop.kind = ['hero']")), "duplicate");
}

TEST(ChangedContent, NewVarsStartAndRemovedOnesMustBeDeclared) {
    Stage old("[kind.being]\nvars = { coins = 0 }");
    const ActorId one = old.spawn("being", 0, 0, {{"coins", Number(5)}});
    const std::string next = "[kind.being]\nvars = { mana = 'max_health / 2', luck = 3 }\n";
    EXPECT_THAT(refusal(old, next), HasSubstr("the var 'coins', and the game does not"));
    EXPECT_THAT(refusal(old, "[kind.being]\nvars = { coins = false }"), HasSubstr("'coins', which holds another type"));
    Stage now(patched(old, next + "[saves]\ndrop.var = ['coins']"));
    EXPECT_EQ(now.number(one, "mana"), 50);
    EXPECT_EQ(now.number(one, "luck"), 3);
    EXPECT_EQ(report(now), "dropped: the var 'coins' was dropped\nstarted: 'mana' was given its start, on 'being'\n");
}

TEST(ChangedContent, StatsAreRecomputedWhileDeadlinesAndCapturedValuesStay) {
    const auto text = [](int power, int every) {
        return "[kind.hero]\nstats.power = " + std::to_string(power) +
               "\n[kind.being]\nstats.max_health = " + std::to_string(120 - 20 * power / 2) +
               "\n[effect.venom]\non.tick = 'damage(self, source.power)'\nevery = " + std::to_string(every);
    };
    Stage old(text(2, 10));
    const ActorId hero = old.spawn("hero", 5);
    const ActorId victim = old.spawn("being");
    old.apply(victim, "venom", hero);
    old.step(3);
    Stage now(patched(old, text(8, 4)));
    EXPECT_EQ(now.number(hero, "power"), 8);
    EXPECT_EQ(now.health(victim), 40);
    EXPECT_THAT(report(now), HasSubstr("bounded: 'health' was brought within its new bounds, on 'being'"));
    now.step(12);
    EXPECT_EQ(now.trace(damaged), "10:venom=2 14:venom=2");
}

TEST(ChangedContent, OnlyAStateWhoseMeaningHasChangedStartsAgain) {
    const auto with = [](const std::string& states) { return "[kind.thing]\non.told.go = 'goto busy'\n" + states; };
    Stage old(with("states.busy = \"emit('a'); wait 10; emit('b'); wait never\""));
    old.tell(old.spawn("thing"), "go");
    old.step(4);
    const auto future = [&](const std::string& toml) {
        Stage now(patched(old, toml));
        now.step(12);
        return now.marks() + "; " + report(now);
    };
    EXPECT_EQ(future(with("states.busy = \"emit('a');   wait 10; emit('b'); wait never # rests\"\nstats.power = 2")),
              "10:b; ");
    EXPECT_EQ(future(with("states.busy = \"emit('a'); wait 2; emit('c'); wait never\"")),
              "5:a 7:c; restarted: the state 'busy' of 'thing' has changed, and was started again\n");
    EXPECT_EQ(future("[kind.thing]\nstates.idle = \"emit('idle')\""),
              "5:idle; restarted: the state 'busy' of 'thing' is gone, so it went idle\n");
}

TEST(ChangedContent, AnActorWhoseStunIsDroppedTakesUpItsStateAgain) {
    const std::string busy = "[kind.being]\nstates.idle = \"emit('tick'); wait 9\"\n";
    Stage old(busy + "[effect.stun]\ncontrols = true");
    old.apply(old.spawn("being"), "stun");
    Stage now(patched(old, busy, true));
    now.step(2);
    EXPECT_EQ(now.marks(), "1:tick");
}

TEST(ChangedContent, TheMasterOfADroppedKindIsTold) {
    const std::string spawner = "[kind.thing]\non.lose = \"emit('lost')\"\n";
    Stage old(spawner + "on.spawn = \"spawn('rat')\"\n[kind.rat]\nextends = 'being'");
    old.spawn("thing");
    Stage now(patched(old, spawner, true));
    EXPECT_EQ(now->census().actors, 1U);
    EXPECT_EQ(now.marks(), "0:lost");
}

TEST(ChangedContent, APlayerWhoseKindIsDroppedBecomesTheGamesOrRefusesTheLoad) {
    Stage old("[item.coin]\n[kind.wizard]\nextends = 'hero'");
    const ActorId wizard = old.spawn("wizard");
    must(old->give(wizard, "coin", 50));
    for (const char* declaration : {"unknown = 'drop'", "drop.kind = ['wizard']"}) {
        const std::string next = std::string("[item.coin]\n[saves]\n") + declaration;
        EXPECT_THAT(refusal(old, next), HasSubstr("a player is a 'wizard', and that kind is gone"));
        EXPECT_THAT(refusal(old, next), HasSubstr("rename.kind"));
        Stage now(patched(old, next + "\n[game]\nplayer = 'hero'"));
        EXPECT_THAT(report(now), HasSubstr("replaced: a player was a 'wizard', and is now a 'hero'"));
        ASSERT_TRUE(now.exists(wizard));
        EXPECT_EQ(now.info(wizard).kind + " " + now.items(wizard), "hero coin=50");
    }
}

TEST(ChangedContent, ThoseWhoGoWithTheirLevelAreNamed) {
    Stage old("[level.cave]\nactors = [{ kind = 'being', at = [5, 5] }]");
    Stage now(patched(old, "", true));
    EXPECT_THAT(report(now), HasSubstr("removed: 'being' was removed, since its level is gone"));
}

TEST(ChangedContent, ItemsMergeAndAKindCanGainOrLoseItsVital) {
    Stage old("[item.a]\nslot = 'hand'\n[item.b]\n[kind.crate]");
    const ActorId one = old.spawn("being");
    const ActorId crate = old.spawn("crate", 3);
    must(old->give(one, "a", 2));
    must(old->give(one, "b", 3));
    must(old->wear(one, "a"));
    Stage now(patched(old,
                      "[item.b]\n[saves]\nrename.item = { a = 'b' }\n[kind.crate]\nvital = 'health'\n"
                      "[kind.being]\nvital = ''\ncorpse = ''"));
    EXPECT_EQ(now.items(one), "b=5");
    EXPECT_EQ(now.info(one).status, Status::inert);
    now.hit(crate, 30);
    EXPECT_EQ(now.health(crate), 70);
}

TEST(ChangedContent, APlayerOutlivesItsLevelAndANewLevelIsFilled) {
    Stage old("[kind.hero]\non.spawn = \"spawn('being')\"\n[level.cave]\nactors = [{ kind = 'being', at = [5, 5] }]");
    const ActorId hero = must(old->spawn("hero", {.level = "cave"}));
    Stage now(
        patched(old, "[level.tower]\nactors = [{ kind = 'thing', at = [1, 1] }]\n[saves]\ndrop.level = ['cave']"));
    EXPECT_EQ(now.info(hero).level, "field");
    EXPECT_EQ(now.info(now.only("thing")).level, "tower");
    EXPECT_EQ(now->census().actors, 3U) << "the hero, its pet and the thing";
}

TEST(ChangedContent, AMapsWallsAndFixturesFollowTheDesigner) {
    const auto map = [](const std::string& row, const std::string& actors) {
        return "[item.coin]\n[kind.chest]\n[kind.lamp]\n[level.field]\nrows = '" + row + "'\nactors = [" + actors +
               ", { kind = 'being', at = [6.5, 0.5] }]";
    };
    Stage old(map(".......", "{ kind = 'thing', name = 'gate', at = [3, 0.5] }, { kind = 'chest', at = [4, 0.5] }"));
    old.kill(old.only("being"));
    must(old->give(old.only("chest"), "coin", 9));
    const ActorId gate = old.only("thing");
    const ActorId hero = old.spawn("hero", 0.5, 0.5);
    Stage now(patched(old, map("#......",
                               "{ kind = 'lamp', at = [2, 0.5] }, "
                               "{ kind = 'thing', name = 'gate', at = [5, 0.5], vars = { n = 2 } }")));
    EXPECT_EQ(now.at(hero), (Point{1.5, 0.5}));
    EXPECT_EQ(now.at(gate), (Point{5, 0.5}));
    EXPECT_EQ(now.number(gate, "n"), 2);
    EXPECT_EQ(now.population("lamp"), 1U);
    EXPECT_EQ(now.population("chest"), 0U);
    EXPECT_EQ(now.total("coin"), 9);
    EXPECT_EQ(now.only("being"), hero) << "the one that was killed stays dead";
}

TEST(ChangedContent, ARenameOrANudgeNeitherDoublesAMapsActorsNorBringsThemBack) {
    const auto map = [](const std::string& kind, const std::string& x) {
        return "[kind." + kind + "]\nextends = 'being'\n[level.field]\nactors = [{ kind = '" + kind + "', at = [" + x +
               ", 0] }, { kind = '" + kind + "', at = [9, 0] }]\n";
    };
    Stage old(map("rat", "3"));
    old.kill(old->actors("rat")[0]);
    for (const char* x : {"3", "3.1"}) {
        Stage now(patched(old, map("vole", x) + "[saves]\nrename.kind = { rat = 'vole' }"));
        EXPECT_EQ(now.only("vole"), old.only("rat"));
    }
    Stage swapped(patched(old, map("vole", "3"), true));
    EXPECT_EQ(swapped.population("vole"), 2U) << "a dropped kind is not the same kind";
}

TEST(ChangedContent, AnEditKeepsAFixturesProgressAndAReplacementKeepsItsLinks) {
    const auto map = [](const std::string& gate) {
        return "[kind.door]\nvars = { shut = false, hue = 0 }\n[kind.grate]\n[kind.lever]\nvars.opens = 'none'\n"
               "[level.field]\nactors = [{ kind = 'lever', at = [0, 0], vars.opens = 'gate' }, { name = 'gate', " +
               gate + " }]";
    };
    Stage old(map("kind = 'door', at = [3, 0], vars = { shut = true, hue = 4, n = 1 }"));
    const ActorId door = old.only("door");
    must(old->set(door, "shut", false));
    Stage moved(patched(old, map("kind = 'door', at = [4, 0], vars = { shut = true, n = 2 }")));
    EXPECT_EQ(moved.value(door, "shut"), Value(false));
    EXPECT_EQ(moved.number(door, "hue"), 0);
    EXPECT_EQ(moved.number(door, "n"), 2);
    Stage replaced(patched(old, map("kind = 'grate', at = [3, 0]")));
    EXPECT_EQ(replaced.value(replaced.only("lever"), "opens"), Value(replaced.only("grate")));
}

TEST(ChangedContent, AStateIsNotRunAgainForARenameOrOnceItHasFinished) {
    const auto with = [](const std::string& var, const std::string& rest) {
        return "[kind.thing]\nvars." + var + " = 0\nstates.idle = '" + var + " += 1" + rest + "'\n";
    };
    const auto count_after = [](const std::string& before, const std::string& after) {
        Stage old(before);
        const ActorId one = old.spawn("thing");
        Stage now(patched(old, after));
        now.step(3);
        return now.number(one, "gold");
    };
    const std::string renamed = "[saves]\nrename.var = { coins = 'gold' }";
    EXPECT_EQ(count_after(with("coins", "; wait 9"), with("gold", ";wait 9") + renamed), 1);
    EXPECT_EQ(count_after(with("coins", "; wait 9"), with("gold", "; wait 8") + renamed), 2);
    EXPECT_EQ(count_after(with("gold", ""), with("gold", "0")), 1);
    EXPECT_EQ(count_after(with("gold", ""), with("gold", "; wait 8")), 2);
}

TEST(ChangedContent, AStateCanBeRenamedForOneKindAlone) {
    const auto with = [](const std::string& state) {
        return "[kind.being]\non.spawn = 'goto fight'\nstates.fight = 'wait 5'\n[kind.thing]\non.spawn = 'goto " +
               state + "'\nstates." + state + " = 'wait 5'\n";
    };
    Stage old(with("fight"));
    const ActorId being = old.spawn("being");
    const ActorId thing = old.spawn("thing");
    Stage now(patched(old, with("battle") + "[saves]\nrename.state = { fight = 'battle' }"));
    EXPECT_EQ(now.info(being).state + " " + now.info(thing).state, "fight battle");
}

TEST(ChangedContent, InnateEffectsFollowTheKindAndANewTickIsReported) {
    const std::string effects = "[effect.aura]\n[effect.ward]\n[kind.being]\n";
    Stage old(effects + "effects = ['aura']");
    const ActorId one = old.spawn("being");
    Stage now(patched(old, effects + "effects = ['ward']\n[game]\ntick = '20ms'"));
    ASSERT_EQ(now.info(one).effects.size(), 1U);
    EXPECT_EQ(now.info(one).effects[0].name, "ward");
    EXPECT_THAT(report(now), HasSubstr("tick: a second had 10 ticks and now has 50"));
}

TEST(ChangedContent, ANewTickRetimesAMapsVarsAndIsNoEditOfIt) {
    const auto game = [](const std::string& tick, const std::string& delay) {
        return "game.tick = '" + tick + "'\nkind.thing.vars.delay = '1s'\n[level.field]\n" +
               "actors = [{ kind = 'thing', at = [0, 0], vars.delay = '" + delay + "' }]";
    };
    Stage old(game("100ms", "3s"));
    Stage faster(patched(old, game("50ms", "3s")));
    EXPECT_EQ(faster.number(faster.only("thing"), "delay"), 60);
    EXPECT_THAT(report(faster), testing::Not(HasSubstr("altered")));
    Stage edited(patched(old, game("50ms", "4s")));
    EXPECT_THAT(report(edited), HasSubstr("altered"));
}

TEST(Maps, AnObjectCanTargetALaterOne) {
    Stage stage(
        "[level.field]\nactors = [{ kind = 'thing', at = [0, 0], vars.target = 'y' }, "
        "{ kind = 'being', name = 'y', at = [3, 0] }]");
    EXPECT_EQ(stage.info(stage.only("thing")).target, stage.only("being"));
}

TEST(Reload, TellsTheHostOfActorsThatItDrops) {
    Stage stage("[kind.totem]");
    const ActorId totem = stage.spawn("totem");
    must(stage->reload(game(""), {.drop_unknown = true}));
    EXPECT_EQ(stage.count(removed, totem), 1U);
}

TEST(Reload, IsExactlyALoadAndKeepsEventsAndTheRecording) {
    World world = must(World::create(game(cursed), {.invariants = true}));
    world.record({.hash_every = 1});
    const ActorId one = must(world.spawn("being"));
    must(world.apply(one, "curse"));
    world.step(15);
    const Content next = game("[kind.aardvark]\n[effect.curse]\nevery = 2\non.tick = 'damage(self, 10)'");
    World loaded = must(World::load(next, world.save()));
    must(world.reload(next));
    EXPECT_EQ(read_events(world).back().name, "curse");
    world.step(10);
    loaded.step(10);
    EXPECT_EQ(must(world.get(one, "health")), Value(Number(69)));
    EXPECT_EQ(world.hash(), loaded.hash());
    EXPECT_TRUE(world.violations().empty());
    const Replay again = must(replay(world.recording()));
    EXPECT_FALSE(again.divergence);
    EXPECT_EQ(again.world.hash(), world.hash());
}

TEST(Reload, ThatIsRefusedLeavesTheWorldUntouched) {
    Stage stage(cursed);
    const ActorId one = stage.spawn("being");
    stage.apply(one, "curse");
    const auto before = stage->save();
    EXPECT_EQ(outcome(stage->reload(game(""))), "unknown_name");
    EXPECT_EQ(stage->save(), before);
    stage.step(10);
    EXPECT_EQ(stage.health(one), 99);
}

TEST(Reload, AnyOrderOfPatchesAndDifficultiesGivesTheSameSpeeds) {
    const std::string fast = "[difficulty.fast]\nmodify.being = 'power *= 2'\n";
    Stage stage(fast, {.difficulty = "fast"});
    const ActorId one = stage.spawn("being");
    for (int round = 0; round < 5; ++round) {
        must(stage->reload(game(fast + "[kind.being]\nstats.power = 5")));
        EXPECT_EQ(stage.number(one, "power"), 10);
        must(stage->reload(game(fast)));
        EXPECT_EQ(stage.number(one, "power"), 2);
    }
}

TEST(Clone, HasTheSameFutureAndSharesNothing) {
    Stage stage(std::string(cursed) + "[kind.being]\nstates.idle = 'step(random(0, 359), 1); wait 2'",
                {.invariants = true});
    for (int count = 0; count < 6; ++count) stage.apply(stage.spawn("being", count), "curse");
    must(stage->remove(stage->actors()[2]));
    stage.step(7);
    const auto before = stage->save();
    World copy = stage->clone();
    EXPECT_EQ(copy.save(), before);
    copy.step(60);
    EXPECT_EQ(stage->save(), before);
    EXPECT_TRUE(must(copy.describe(copy.actors()[0])).effects.empty());
    stage.step(60);
    EXPECT_EQ(copy.hash(), stage->hash());
    EXPECT_TRUE(copy.violations().empty());
}

TEST(Fingerprint, FollowsMeaningAndNotLayout) {
    const auto of = [](const std::string& script) {
        return game("[kind.thing]\non.spawn = \"\"\"\n" + script + "\"\"\"").fingerprint();
    };
    const std::uint64_t plain = of("if n > 0:\n    say('a b')\nn = 1\n");
    EXPECT_EQ(of("if n > 0:  # why\n\n\tsay('a b')  \nn  =  1\n"), plain);
    EXPECT_NE(of("if n > 0:\n    say('a  b')\nn = 1\n"), plain);
    EXPECT_NE(of("if n > 0:\n    say('a b')\n    n = 1\n"), plain);
    EXPECT_EQ(must(read_pack(game(cursed).pack())).fingerprint(), game(cursed).fingerprint());
}

}  // namespace
}  // namespace mobwright::test
