// What the host sees: errors, events, time and descriptions.
#include <gtest/gtest.h>

#include <limits>
#include <tuple>

#include "base/events.hpp"
#include "content/level_tally.hpp"
#include "support/stage.hpp"

namespace mobwright::test {
namespace {

using enum EventType;

constexpr const char* village = R"toml(
[kind.hero]
abilities = ["wave"]
vars      = { proud = false, friend = "none", word = "''", goal = "nowhere" }
on.told."ring(times = 1)" = "emit('ring', times)"
[kind.shape]
abstract = true
[ability.wave]
do = "say('Hello')"
[effect.poison]
tags = ["toxic"]
[item.sword]
slot = "hand"
[difficulty.nightmare]
[level.cave]
rows   = "#.~."
actors = [{ kind = "thing", at = [1.5, 0.5], tags = ["spawn point"] }]
)toml";

template <class T>
std::string complaint(const Result<T>& result) {
    return result ? "ok" : result.error().code() + ": " + result.error().findings.front().hint;
}

TEST(Calls, OnAnActorThatIsGoneAnswerSoAndChangeNothing) {
    Stage stage(village);
    const ActorId other = stage.spawn("hero", 1);
    const ActorId dead = stage.spawn("hero");
    stage.kill(dead);
    const std::uint64_t hash = stage->hash();
    for (const ActorId id : {dead, ActorId{}, ActorId{12345}, ActorId{~std::uint64_t{0}}}) {
        for (const Result<>& result : {stage->walk(id, {}),
                                       stage->follow(id, other),
                                       stage->move(id, 0),
                                       stage->stop(id),
                                       stage->use(id, "wave"),
                                       stage->say(id, "hi"),
                                       stage->interact(id, other),
                                       stage->loot(id, other),
                                       stage->loot(other, id),
                                       stage->wear(id, "sword"),
                                       stage->take_off(id, "sword"),
                                       stage->drop(id, "sword"),
                                       stage->remove(id),
                                       stage->revive(id),
                                       stage->place(id, {"cave", {}}),
                                       stage->launch(id, {1, 1}),
                                       stage->damage(id, 1),
                                       stage->heal(id, 1),
                                       stage->apply(id, "poison"),
                                       stage->cure(id, "toxic"),
                                       stage->give(id, "sword"),
                                       stage->tell(id, "ring"),
                                       stage->set(id, "n", Number(1)),
                                       stage->set_sleep(id, Sleep::asleep)})
            EXPECT_EQ(outcome(result), "gone") << to_string(id);
        EXPECT_EQ(outcome(stage->get(id, "n")) + outcome(stage->position(id)) + outcome(stage->describe(id)),
                  "gonegonegone");
    }
    EXPECT_EQ(stage->hash(), hash);
}

TEST(Calls, WithAnUnknownNameSuggestTheNearest) {
    Stage stage(village);
    const ActorId hero = stage.spawn("hero");
    const std::uint64_t hash = stage->hash();
    const std::vector<std::pair<std::string, std::string>> rows{
        {complaint(stage->spawn("herro")), "hero"},
        {complaint(stage->spawn("hero", {.level = "cav"})), "cave"},
        {complaint(stage->spawn("hero", {.vars = {{"helth", Number(1)}}})), "health"},
        {complaint(stage->use(hero, "wav")), "wave"},
        {complaint(stage->apply(hero, "posion")), "poison"},
        {complaint(stage->cure(hero, "toxik")), "toxic"},
        {complaint(stage->give(hero, "swrod")), "sword"},
        {complaint(stage->tell(hero, "rign")), "ring"},
        {complaint(stage->tell(hero, "ring", {.arguments = {{"tims", Number(1)}}})), "ring(times)"},
        {complaint(stage->place(hero, {"feild", {}})), "field"},
        {complaint(stage->get(hero, "powr")), "power"},
        {complaint(World::create(stage->content(), {.difficulty = "nitemare"})), "nightmare"},
        {complaint(World::create(stage->content(), {.level = "caves"})), "cave"},
    };
    for (const auto& [answer, meant] : rows) EXPECT_EQ(answer, "unknown_name: did you mean '" + meant + "'?");
    for (const NameRef name : {NameRef(), NameRef(Name{999'999}), NameRef("sword"), NameRef("shape")}) {
        EXPECT_NE(outcome(stage->spawn(name)), "ok");
        EXPECT_EQ(outcome(stage->apply(hero, name)), "unknown_name");
        EXPECT_EQ(outcome(stage->get(hero, name)), "unknown_name");
    }
    EXPECT_EQ(stage->hash(), hash);
}

TEST(Calls, WithWrongValuesAreRefused) {
    Stage stage(village);
    const ActorId hero = stage.spawn("hero");
    const std::uint64_t hash = stage->hash();
    for (const char* var : {"proud", "friend", "word", "goal", "target"})
        EXPECT_EQ(outcome(stage->set(hero, var, Number(1))), "wrong_type") << var;
    EXPECT_EQ(outcome(stage->spawn("hero", {.vars = {{"n", true}}})), "wrong_type");
    EXPECT_EQ(outcome(stage->set(hero, "power", Number(1))), "not_assignable");
    EXPECT_EQ(outcome(stage->give(hero, "sword", 0)), "out_of_range");
    EXPECT_EQ(outcome(stage->drop(hero, "sword", -1)), "out_of_range");
    EXPECT_EQ(outcome(stage->launch(hero, {}, 0)), "out_of_range");
    EXPECT_EQ(outcome(stage->apply(hero, "poison", {.lasts = 0})), "out_of_range");
    EXPECT_EQ(outcome(stage->say(hero, "\xff")), "encoding");
    EXPECT_EQ(outcome(stage->say(hero, std::string(5000, 'a'))), "limit");
    EXPECT_EQ(stage->hash(), hash);
}

TEST(Calls, WithExtremeValuesLeaveAWorldThatSaves) {
    const Number huge = Number::from_millionths(Number::limit);
    const Number tiny = Number::from_millionths(-Number::limit);
    const Tick longest = std::numeric_limits<Tick>::max();
    for (const char* level : {"field", "cave"}) {
        Stage stage(village);
        const ActorId hero = must(stage->spawn("hero", {.level = level, .facing = huge}));
        const ActorId thing = must(stage->spawn("thing", {.level = level, .at = Point{huge, tiny, huge}}));
        (void)stage->spawn("hero", {.level = level, .at = Point{tiny, huge}});
        (void)stage->walk(hero, {huge, tiny});
        (void)stage->follow(thing, hero);
        stage.step(2);
        must(stage->launch(thing, {tiny, huge}, longest));
        must(stage->launch(hero, {huge, huge}));
        must(stage->tell(hero, "ring", {.after = longest}));
        must(stage->apply(hero, "poison", {.lasts = longest}));
        must(stage->give(hero, "sword", longest));
        must(stage->heal(hero, huge));
        stage.step(3);
        EXPECT_EQ(stage.health(hero), 100);
        EXPECT_EQ(stage.marks(), "");
    }
}

TEST(Calls, TakeANameInPlaceOfItsText) {
    Stage stage(village);
    const Name poison = stage->content().name("poison");
    EXPECT_EQ(stage->content().text(poison), "poison");
    EXPECT_FALSE(stage->content().name("no such word"));
    must(stage->apply(stage.spawn("hero"), poison));
    EXPECT_EQ(stage.trace(effect_applied), "0:poison");
}

TEST(Calls, RefuseTheNameOfAnUnknownWord) {
    Stage stage(village);
    const ActorId hero = stage.spawn("hero");
    const Name unknown = stage->content().name("fier");
    EXPECT_FALSE(unknown);
    EXPECT_NE(unknown, Name{}) << "which is what a view gives for an actor that is not casting";
    EXPECT_EQ(stage->content().name(""), Name{});
    EXPECT_EQ(stage->content().text(unknown), "");
    const std::uint64_t before = stage->hash();
    for (const Name name : {unknown, Name{1'000'000}}) {
        View view;
        EXPECT_TRUE(stage->actors(name).empty());
        for (const std::string& code :
             {outcome(stage->spawn("hero", {.level = name})), outcome(stage->damage(hero, 1, {.cause = name})),
              outcome(stage->get(hero, name)), outcome(stage->set(hero, name, Number(1))),
              outcome(stage->view({.level = name}, view)), outcome(stage->why(hero, Question::stat, name)),
              outcome(World::create(stage->content(), {.difficulty = name}))})
            EXPECT_EQ(code, "unknown_name");
    }
    EXPECT_EQ(stage->hash(), before);
}

TEST(Calls, RefuseANaNAndDoNotRecordIt) {
    const Content game = must(compile_over_basics(village));
    World world = must(World::create(game, {.host_space = true}));
    const ActorId hero = must(world.spawn("hero"));
    const std::vector<std::byte> character = must(world.export_character(hero));
    must(world.record());
    const std::vector<std::byte> recorded = world.recording();
    const std::uint64_t before = world.hash();
    const Number nan = std::numeric_limits<double>::quiet_NaN();
    for (const std::string& code :
         {outcome(world.move(hero, nan)), outcome(world.damage(hero, nan)), outcome(world.heal(hero, nan)),
          outcome(world.set(hero, "health", nan)), outcome(world.spawn("hero", {.facing = nan})),
          outcome(world.spawn("hero", {.vars = {{"n", nan}}})),
          outcome(world.apply(hero, "poison", {.vars = {{"n", nan}}})),
          outcome(world.tell(hero, "ring", {.arguments = {{"times", nan}}}))})
        EXPECT_EQ(code, "not_finite");
    for (const Point at : {Point{nan, 0, 0}, Point{0, nan, 0}, Point{0, 0, nan}}) {
        View view;
        for (const std::string& code :
             {outcome(world.walk(hero, at)), outcome(world.moved(hero, at)), outcome(world.launch(hero, at)),
              outcome(world.place(hero, {"field", at})), outcome(world.set(hero, "goal", Place{"field", at})),
              outcome(world.spawn("hero", {.at = at})), outcome(world.import_character(character, {.at = at})),
              outcome(world.view({.low = at}, view)), outcome(world.view({.high = at}, view))})
            EXPECT_EQ(code, "not_finite");
    }
    EXPECT_EQ(world.hash(), before);
    EXPECT_EQ(world.recording(), recorded);
}

TEST(Calls, HealInSomebodysName) {
    Stage stage(village);
    const ActorId hurt = stage.spawn("hero");
    const ActorId healer = stage.spawn("hero", 2);
    stage.hit(hurt, 10);
    must(stage->heal(hurt, 3, healer));
    EXPECT_EQ(stage.last(healed).other, healer);
    EXPECT_EQ(stage.health(hurt), 93);
}

TEST(Calls, SpawnInSomebodysNameAsItsScriptWould) {
    Stage stage(R"toml(
        kind.thing.on.told.shoot = "damage(other, 1)"
        kind.being.before.hurt   = "amount = attacker.power"
        kind.hero.stats.power    = 7
        level.cave               = {})toml");
    const ActorId builder = must(stage->spawn("hero", {.level = "cave", .at = Point{3, 4}}));
    const ActorId victim = must(stage->spawn("being", {.level = "cave"}));
    const ActorId tower = must(stage->spawn("thing", {.master = builder}));
    EXPECT_EQ(stage.info(tower).master, builder);
    EXPECT_EQ(stage.info(tower).level, "cave");
    EXPECT_EQ(stage.at(tower), (Point{3, 4}));
    stage.tell(tower, "shoot", victim);
    EXPECT_EQ(stage.last(damaged).other, builder);
    EXPECT_EQ(stage.health(victim), 93);
    EXPECT_EQ(outcome(stage->spawn("thing", {.level = "field", .master = builder})), "out_of_range");
    must(stage->remove(builder));
    EXPECT_EQ(outcome(stage->spawn("thing", {.master = builder})), "gone");
}

TEST(Values, HaveWordsForPeople) {
    std::string all;
    for (const Value& value : std::vector<Value>{Number(3.5), true, ActorId{}, std::string("it's"), Place{},
                                                 Place{"cave", {2, 3}}, Place{"cave", {2, 3, 1}}})
        all += to_string(value) + ";";
    EXPECT_EQ(all, "3.5;true;none;'it''s';nowhere;cave (2, 3);cave (2, 3, 1);");
}

TEST(Questions, DescribeTheGameAndItsActors) {
    Stage stage(village);
    const GameInfo& info = stage->content().info();
    EXPECT_EQ(info.name, "Test");
    EXPECT_EQ(info.tick_seconds, 0.1);
    EXPECT_EQ(info.kinds, (std::vector<std::string>{"being", "corpse", "hero", "pile", "thing"}));
    const LevelInfo& cave = info.levels.at(0);
    const content::LevelTally tally = content::tally_of(stage->content(), cave);
    EXPECT_EQ(std::tuple(cave.width, cave.height, tally.blocked, tally.spawns), std::tuple(4U, 1U, 2U, 1U));

    const ActorId first = stage.spawn("hero");
    const ActorId second = must(stage->spawn("hero", {.level = "cave", .facing = -90}));
    EXPECT_EQ(stage->actors("player"), (std::vector{second, first}));
    EXPECT_EQ(stage->actors().size(), 3U);
    EXPECT_TRUE(stage->actors("no such tag").empty());
    EXPECT_EQ(stage.number(second, "facing"), 270);
    EXPECT_EQ(stage.info(second).vars, (std::vector<Setting>{{"health", Number(100)}}));
    EXPECT_EQ(stage.info(stage.only("thing")).status, Status::inert);
}

TEST(Events, AreOnlyOfTheTypesAskedForWhichChangesNothingElse) {
    Stage all(village);
    Stage few(village, {.events = {died, said}});
    for (Stage* stage : {&all, &few}) {
        const ActorId hero = stage->spawn("hero");
        must((*stage)->use(hero, "wave"));
        stage->kill(hero);
    }
    EXPECT_EQ(all.types(), "spawned spawned used said damaged died spawned");
    EXPECT_EQ(few.types(), "said died");
    EXPECT_EQ(few->hash(), all->hash());
}

TEST(Events, AreReadOnceAndOutliveOnlyTheStepThatMadeThem) {
    World world = must(World::create(must(compile_over_basics("kind.hero.states.idle = \"wait 1; say('Hello')\"")),
                                     {.events = {said}}));
    const ActorId hero = must(world.spawn("hero"));
    must(world.say(hero, std::string(100, 'a')));
    world.step();
    const std::span<const Event> events = world.events();
    for (int each = 0; each < 200; ++each) must(world.say(hero, "More"));
    ASSERT_EQ(events.size(), 2U);
    EXPECT_EQ(events[0].text, std::string(100, 'a'));
    EXPECT_EQ(events[1].text, "Hello");
    EXPECT_EQ(world.content().text(events[1].kind), "hero");
    EXPECT_EQ(events[1].life, 1U);
    world.step();
    world.step();
    EXPECT_TRUE(world.events().empty());
}

TEST(Events, HaveNamesThatLeadBack) {
    for (unsigned index = 0; index < event_type_count; ++index) {
        const auto type = static_cast<EventType>(index);
        EXPECT_EQ(event_type_named(to_string(type)), type);
    }
    EXPECT_EQ(to_string(effect_applied), "effect_applied");
    EXPECT_FALSE(event_type_named("exploded"));
}

TEST(Time, GoesStraightToEachDeadlineHoweverFar) {
    Stage stage(village);
    EXPECT_FALSE(stage->next_deadline());
    const ActorId near = stage.spawn("hero");
    const ActorId far = must(stage->spawn("hero", {.level = "cave"}));
    const std::vector<Tick> deadlines{1, 2, 63, 64, 256, 257, 4096, 65'536, 65'537, 10'000'000, 5'000'000'000};
    for (std::size_t at = deadlines.size(); at-- > 0;)
        must(stage->tell(at % 2 == 0 ? near : far, "ring", {.after = deadlines[at]}));
    for (const Tick deadline : deadlines) {
        ASSERT_EQ(stage->next_deadline(), deadline);
        stage.step(deadline - stage->tick());
        EXPECT_EQ(stage.last(emitted).tick, deadline);
    }
    EXPECT_EQ(stage.count(emitted), deadlines.size());
    EXPECT_FALSE(stage->next_deadline());
}

TEST(Time, ForgetsADeadlineThatWasCancelled) {
    Stage stage(village);
    const ActorId hero = stage.spawn("hero");
    must(stage->apply(hero, "poison", {.lasts = 5}));
    must(stage->tell(hero, "ring", {.after = 9}));
    ASSERT_EQ(stage->next_deadline(), 5);
    must(stage->cure(hero, "poison"));
    EXPECT_EQ(stage->next_deadline(), 9);
}

TEST(Time, NeverGoesBackOrOverflows) {
    Stage stage(village);
    const ActorId hero = stage.spawn("hero");
    must(stage->tell(hero, "ring", {.after = 1'000'000'000}));
    stage->step(0);
    stage->step(-5);
    EXPECT_EQ(stage->tick(), 0);
    stage->step(std::numeric_limits<Tick>::max());
    EXPECT_EQ(stage.marks(), "1000000000:ring=1");
    const Tick end = stage->tick();
    must(stage->tell(hero, "ring", {.after = 5}));
    stage->step(std::numeric_limits<Tick>::max());
    stage.reload();
    EXPECT_EQ(stage->tick(), end);
}

TEST(Numbers, CrossTheApiExactlyOrSaturate) {
    EXPECT_EQ(to_string(Number(-2.5)), "-2.5");
    EXPECT_EQ(to_string(Number(-0.0000014)), "-0.000001");
    EXPECT_EQ(Number(-std::numeric_limits<double>::infinity()).millionths(), -Number::limit);
    EXPECT_EQ(Number(1e300).millionths(), Number::limit);
    EXPECT_EQ(Number(std::numeric_limits<std::int64_t>::min()).millionths(), -Number::limit);
    EXPECT_EQ(Number(~std::uint64_t{0}).millionths(), Number::limit);
}

}  // namespace
}  // namespace mobwright::test
