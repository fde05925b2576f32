// The runner's own checks: each is shown to pass a sound story and to fail an unsound one.
#include <gtest/gtest.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <fstream>

#include "mobwright/testing.hpp"
#include "support/stage.hpp"
#include "testkit/scenario/junit.hpp"
#include "testkit/scenario/plays.hpp"

namespace mobwright::test {
namespace {

constexpr std::string_view game = R"toml(
[game]
format = 1
stats  = { pace = 4 }
vars   = { health = 10, n = 0 }
[kind.person]
vital = "health"
body  = { radius = 0.4, speed = 10 }
[kind.bandit]
extends = "person"
down    = { lasts = "1s" }
[kind.ghost]
extends     = "bandit"
before.hurt = "cancel"
[kind.clock]
states.idle = "n += 1; wait pace"
[kind.roamer]
extends     = "person"
states.idle = "wait 1; step(90, 1); wait 1"
[difficulty.normal]
[difficulty.fast]
modify.clock = "pace = 2"
[pool.dice]
one_of = { person = 1, clock = 1000 }
)toml";

/// The story's first line is line 2.
std::string scenario(std::string_view story, std::string_view more = {}) {
    const std::string cast = contains(more, "cast") ? "" : "cast = ['hero = person', 'bandit', 'ghost', 'clock']\n";
    return "story = \"\"\"\n" + std::string(story) + "\n\"\"\"\ntitle = 'A test'\n" + cast + std::string(more) + "\n";
}

ScenarioResult play(std::string_view story, std::string_view more = {}, const TestOptions& options = {}) {
    return test_scenario({}, scenario(story, more) + std::string(game), options);
}

/// Such as "idle_stimulus@2 vacuous@3".
std::string verdict(const ScenarioResult& result) {
    std::string text;
    for (const Finding& each : result.failures)
        text += (text.empty() ? "" : " ") + each.code + "@" + std::to_string(each.line);
    return text;
}

struct Case {
    const char* name;
    const char* verdict;
    const char* story;
    const char* more = "";
};

void expect_verdicts(std::initializer_list<Case> cases) {
    for (const Case& each : cases) {
        const ScenarioResult result = play(each.story, each.more);
        EXPECT_EQ(verdict(result), each.verdict) << each.name << "\n" << to_string(result);
    }
}

TEST(Scenario, FailsWhenTheBanditNeverFell) {
    expect_verdicts({
        {"he falls and rises", "",
         "when hero: damage(bandit, 99)\nthen bandit is 'down'\nthen within 2s: events('rose', bandit).count == 1"},
        {"nobody is knocked down", "vacuous@3", "wait 2s\nthen bandit is 'alive'"},
        {"the blow is refused", "idle_stimulus@2 vacuous@3",
         "when hero: damage(ghost, 99)\nthen within 2s: ghost is 'alive'"},
        {"the blow reaches another", "idle_stimulus@2 vacuous@3",
         "when hero: damage(bandit, 99)\nthen within 2s: ghost is 'alive'"},
        {"only standing is expected", "idle_stimulus@2 vacuous@3",
         "when hero: damage(bandit, 99)\nthen within 2s: bandit is 'alive'"},
    });
}

TEST(Scenario, EveryStimulusAndEveryExpectationMustMatter) {
    expect_verdicts({
        {"a stimulus that nothing needs", "idle_stimulus@3",
         "when hero: damage(bandit, 1)\nwhen hero: n = 5\nthen bandit.health == 9"},
        {"as a given it is exempt", "", "when hero: damage(bandit, 1)\ngiven hero: n = 5\nthen bandit.health == 9"},
        {"an expectation that always holds", "vacuous@4",
         "when hero: damage(bandit, 1)\nthen bandit.health == 9\nthen hero.health == 10"},
        {"as a check it is exempt", "",
         "when hero: damage(bandit, 1)\nthen bandit.health == 9\ncheck hero.health == 10"},
        {"a check must still hold", "failed@4",
         "when hero: damage(bandit, 1)\nthen bandit.health == 9\ncheck hero.health == 9"},
        {"it would have come anyway", "idle_stimulus@2 vacuous@3", "when clock: n = 3\nthen within 2s: clock.n >= 3"},
        {"a later stimulus rescues no control", "",
         "when hero: n = 1\nthen within 2s: hero.n > 0\nwhen hero: n = 2\nthen hero.n == 2"},
        {"a control that cannot run proves nothing", "idle_stimulus@2 vacuous@5",
         "when hero: spawn('roamer')\nlet pet = near(9, it is 'roamer').first\ngiven pet: n = 1\nthen pet.n == 1"},
        {"no expectation at all", "vacuous@1", "when hero: n = 1\ncheck hero.n == 1"},
    });
}

TEST(Scenario, AGuardMustMeetItsSituation) {
    expect_verdicts({
        {"while, met", "",
         "when hero: damage(bandit, 99)\nthen while bandit is 'down': not bandit.moving\ncheck bandit is 'alive'"},
        {"while, never met", "never_met@4",
         "when hero: n = 1\nthen hero.n == 1\ncheck while bandit is 'down': not bandit.moving"},
        {"while, broken", "failed@3", "when hero: damage(bandit, 99)\nthen while bandit is 'down': clock.n < 2"},
        {"never, met", "",
         "never while bandit is 'down': bandit.moving\nwhen hero: damage(bandit, 99)\nthen bandit is 'down'"},
        {"never, never met", "never_met@2",
         "never while ghost is 'down': ghost.moving\nwhen hero: n = 1\nthen hero.n == 1"},
        {"never, broken later", "failed@2",
         "never while bandit is 'down': clock.n > 1\nwhen hero: damage(bandit, 99)\nthen bandit is 'down'\nwait 1s"},
        {"for, broken at its last tick", "failed@3", "when hero: n = 1\nthen for 4: hero.n == clock.n"},
        {"for, ending just before", "", "when hero: n = 1\nthen for 3: hero.n == clock.n"},
        {"within, a tick short", "failed@3", "when hero: n = 2\nthen within 3: hero.n == clock.n"},
        {"within, just in time", "", "when hero: n = 2\nthen within 4: hero.n == clock.n"},
    });
}

TEST(Scenario, HasLoopsBlocksRowsMapsAndStillActors) {
    constexpr const char* paced =
        "wait 1\nwhen clock: goto idle\nthen events('state_entered', clock).last.tick == 1\n"
        "reload(via: 'fast'); reload()\ncheck events('state_entered', clock).last.ticks == beat";
    constexpr const char* roams = "when hero: n = 1\nwait 5\nthen hero.n == 1 and roamer.at.y == 0";
    expect_verdicts({
        {"loops and blocks", "",
         "for k in [1, 2]:\n    when hero:\n        if k > 0:\n            n += k\n    then hero.n == 2 * k - 1"},
        {"rows", "", paced, "each = [{ beat = 4 }, { difficulty = 'fast', beat = 2 }]"},
        {"a wrong second row", "failed@6", paced, "each = [{ beat = 4 }, { difficulty = 'fast', beat = 4 }]"},
        {"a map", "",
         "when hero: step(0, 1)\nthen hero.at.x == 1.5 and bob.at.y == 1.5 and not sees(bill) and bill.at.x == 3.5",
         "cast = ['hero = person', 'bill = person', 'bob = person']\nmap = \"h.#b\\nb...\""},
        {"one who is still", "", roams, "cast = ['hero = person', 'roamer']\nstill = ['roamer']"},
        {"one who is not", "failed@4", roams, "cast = ['hero = person', 'roamer']"},
        {"a question draws nothing", "", "when hero: n = 1\nthen for 5: hero.n == 1 and random() < 1"},
    });
}

TEST(Scenario, TimeCanBeTheStimulus) {
    expect_verdicts({
        {"time brings it about", "", "when wait 9\nthen clock.n == 3"},
        {"it held from the start", "idle_stimulus@2 vacuous@3", "when wait 9\nthen clock.n < 9"},
        {"the expectation's own time is enough", "idle_stimulus@2 vacuous@3",
         "when wait 9\nthen within 20: clock.n > 3"},
        {"its control is early from there on", "", "wait 4\nwhen wait 4; wait 4\nthen clock.n == 4"},
        {"it excuses no other stimulus", "idle_stimulus@2",
         "when hero: damage(bandit, 99)\nwhen wait 2s\nthen bandit is 'alive'"},
    });
    for (const char* story : {"then within 1s: clock.n == 2", "check within 1s: clock.n == 2"})
        EXPECT_TRUE(contains(to_string(play(story)), "'when wait 5s'")) << story;
}

TEST(Scenario, ALevelsNamedActorsAreNamesInTheStory) {
    constexpr const char* yard = R"toml(cast = ['hero = person']
level = 'yard')toml";
    const auto in_yard = [&](std::string_view story) {
        const auto folder = std::filesystem::path(testing::TempDir()) / ("mobwright yard " + std::to_string(getpid()));
        std::filesystem::create_directories(folder);
        std::ofstream(folder / "game.toml") << game << R"toml([level.yard]
map = "yard.tmx"
actors = [{ kind = "person", name = "bob", at = [3, 1] }, { kind = "clock", name = "n", at = [4, 1] },
          { kind = "person", name = "hero", at = [5, 1] },
          { kind = "clock", name = "twin", at = [6, 1] }, { kind = "clock", name = "twin", at = [7, 1] }])toml";
        std::ofstream(folder / "yard.tmx") << R"(<map version="1.10" orientation="orthogonal" width="9" height="9"
 tilewidth="16" tileheight="16"><objectgroup id="1" name="all">
<object id="7" name="alf" type="bandit" x="16" y="32"><point/></object></objectgroup></map>)";
        const std::string text = to_string(test_scenario(folder, scenario(story, yard)));
        std::filesystem::remove_all(folder);
        return text;
    };
    EXPECT_EQ(in_yard("when bob: damage(alf, 1)\nthen alf.health == 9\ncheck bob.at.x == 3 and alf.at.y == 2"), "");
    EXPECT_EQ(in_yard("when hero: n = 1\nthen hero.n == 1\ncheck hero.at.x != 5"), "");
    EXPECT_TRUE(contains(in_yard("when twin: n = 9\nthen twin.n == 9"), "several of the level's actors"));
    EXPECT_TRUE(contains(in_yard("when clock: n = 9\nthen hero.n == 9"), "near(anywhere, it is 'clock').first"));
}

TEST(Scenario, EventsCanBeAskedForByNameAlone) {
    EXPECT_EQ(verdict(play("when hero: emit('wave'); emit('boss')\nthen events('emitted', 'wave').count == 1\n"
                           "let word = 'boss'\nthen events('emitted', word).count == 1")),
              "");
    EXPECT_TRUE(contains(to_string(play("let all = near(9)\nwhen hero: n = 1\nthen hero.n == 1")), "take its .first"));
}

TEST(Scenario, AMistakeInTheCastOrTheMapIsReportedOnce) {
    constexpr const char* story = "when hero: n = 1\nthen hero.n == 1";
    const ScenarioResult by_kind = play(story, "cast = ['hero = person', 'one = clock', 'two = clock']\nmap = 'h.cc'");
    EXPECT_EQ(verdict(by_kind), "unknown_name@7");
    EXPECT_TRUE(contains(to_string(by_kind), "not of its kind: write o for 'one'"));
    EXPECT_EQ(verdict(play(story, "cast = ['hero = person', 'tall clock']\nmap = 'h.t'")), "bad_name@6");
}

TEST(Scenario, AFailuresEventsLeaveOutPolling) {
    constexpr const char* tower = R"toml(cast = ['hero = person', 'tower']
[kind.tower]
abilities   = ["shoot"]
states.idle = "use('shoot'); wait 1"
[ability.shoot]
cooldown = 5
do       = "emit('shot')")toml";
    const std::string text = to_string(play("when hero: n = 1\nthen within 9: tower.n == 1", tower));
    EXPECT_TRUE(contains(text, "tower emitted 'shot'")) << text;
    EXPECT_FALSE(contains(text, "(cooldown)") || contains(text, "tick 9: tower state_entered")) << text;
    EXPECT_TRUE(contains(to_string(play("when hero: n = 1\nthen within 9: events('refused', tower).count > 99", tower)),
                         "(cooldown)"));
}

TEST(Scenario, ReportsFaultsAndActorsThatAreGone) {
    expect_verdicts({
        {"a fault", "fault@2", "when hero: n = 1 / n\nthen hero.n == 0"},
        {"a fault that is expected", "", "when hero: n = 1 / n\nthen events('fault').count == 1"},
        {"a question with no value", "fault@3", "when hero: n = 1\nthen 1 / bandit.n == 0"},
        {"an actor that is gone", "cannot_run@3", "given hero: remove(self)\nwhen hero: n = 1\nthen hero.n == 1"},
        {"a wait without end", "limit@3", "when hero: n = 1\nwait never\nthen hero.n == 1"},
    });
}

TEST(Scenario, MistakesHaveTheirPlaceAndAHint) {
    const std::string sound = "when hero: n = 1\nthen hero.n == 1";
    for (const auto& [story, more, expected] : std::initializer_list<std::array<std::string, 3>>{
             {"when hero: damage(bandt, 1)\nthen hero.n == 1", "",
              "scenario.toml:2:19: error: there is no stat, var or local 'bandt'"},
             {"when hero: n = 1\nthen hero.helth == 1", "", "did you mean 'health'?"},
             {"when hero: n = 1\nthen health == 1", "", "say whose, as in hero.health"},
             {"when hero: n = 1\nthen events('dyed').count == 1", "", "did you mean 'died'?"},
             {"when hero: n = events('died').count\nthen hero.n == 1", "", "can ask for events"},
             {"wen hero: n = 1\nthen hero.n == 1", "", "did you mean 'when'?"},
             {"when hero\nthen hero.n == 1", "", "scenario.toml:2:1: error: this line is incomplete"},
             {"when 3: n = 1\nthen hero.n == 1", "", "expected an actor, but this is a number"},
             {"when hero: n = 1\nthen within hero: hero.n == 1", "", "write a duration"},
             {sound + "\nnever hero.n == 2", "", "must name the situation"},
             {sound + "\nthen damage(hero, 1)", "", "cannot be used in a scenario"},
             {sound + "\nreload(via: 'fats')", "", "did you mean 'fast'?"},
             {sound, "cast = ['hero = persn']", "did you mean 'person'?"},
             {sound, "cast = ['hero = person']\nmap = 'h.x'", "nobody of the cast stands on this"},
             {sound, "cast = ['hero = person']\nmap = '...'", "'hero' is not on the map"},
             {sound, "stil = ['hero']", "did you mean 'still'?"},
             {sound, "seeds = 0", "write a whole number from 1"},
             {sound, "each = 3", "should be a list of tables"},
             {sound, "map = ", "scenario.toml:7:"},
         }) {
        const ScenarioResult result = play(story, more);
        EXPECT_TRUE(contains(to_string(result), expected)) << story << "\n" << to_string(result);
        EXPECT_EQ(result.plays, 0U);
    }
}

TEST(Scenario, AFailureShowsItsLineValuesEventsAndARecording) {
    const ScenarioResult result =
        play("when hero: damage(bandit, 3)\nthen within 1s: bandit.health == hero.health - 4");
    const std::string text = to_string(result);
    for (const char* part : {"scenario.toml:3:1: error: this did not come to hold within 10 ticks (seed 1)",
                             "    then within 1s: bandit.health", "bandit.health = 7", "hero.health - 4 = 6",
                             "tick 0: bandit damaged 3, other: hero"}) {
        EXPECT_TRUE(contains(text, part)) << part << "\n" << text;
    }
    EXPECT_FALSE(contains(text, "clock")) << text;
    const Replay again = must(replay(result.recording));
    EXPECT_EQ(again.world.tick(), 10);
    EXPECT_EQ(must(again.world.get(again.world.actors("bandit").at(0), "health")), Value(7));
    EXPECT_TRUE(
        contains(to_string(play("when hero: damage(ghost, 9)\nthen ghost is 'alive'")), "ghost refused (cancelled)"));
}

TEST(Scenario, MustPassOnEverySeed) {
    constexpr const char* story = "when hero: n = random(1, 4)\nthen hero.n > 0\ncheck hero.n < 4";
    std::uint64_t lucky = 0;
    while (lucky < 50 && !play(story, "", {.seed = lucky}).passed()) ++lucky;
    EXPECT_EQ(play(story, "", {.seed = lucky}).plays, 4U);
    EXPECT_EQ(verdict(play(story, "seeds = 40", {.seed = lucky})), "failed@4");
    EXPECT_EQ(verdict(play(story, "", {.seed = lucky, .seeds = 40})), "failed@4");
}

TEST(Scenario, ThePlaysThroughSavesAndFromTheRecordingCanFail) {
    load::Draft draft;
    const auto table =
        draft.parse("scenario.toml", scenario("when hero: n = 1\nwait 9\nthen hero.n == 1") + std::string(game));
    const testkit::Production production = testkit::read_scenario(draft, *table).productions.at(0);
    testkit::Performance plain = testkit::play_plainly(production, 1);
    ASSERT_FALSE(testkit::play_through_saves(production, 1, plain));
    ASSERT_FALSE(testkit::play_recording(plain));

    ++plain.hashes.at(5);
    const auto differs = testkit::play_through_saves(production, 1, plain);
    ASSERT_TRUE(differs);
    EXPECT_EQ(differs->message, "with a save and load at every tick, the world differs at tick 6");
    plain.recording.pop_back();
    EXPECT_TRUE(testkit::play_recording(plain));
}

TEST(Scenario, AGameIsTestedWithPatchesAFilterAndJUnit) {
    const auto folder = std::filesystem::path(testing::TempDir()) / ("mobwright scenarios " + std::to_string(getpid()));
    std::filesystem::create_directories(folder / "scenarios" / "deep");
    std::ofstream(folder / "game.toml") << game;
    EXPECT_EQ(outcome(test_game(folder)), "no_scenario");

    constexpr const char* story =
        "when hero: spawn(pick('dice'))\nthen near(9, it.kind == 'person').count == 2 and clock.pace < 2";
    std::ofstream(folder / "scenarios/deep/patched.toml")
        << scenario(story, "[pool.dice]\none_of = { person = 1 }\n[kind.clock]\nstats = { pace = 1 }");
    std::ofstream(folder / "scenarios/plain.toml") << scenario(story);
    const std::vector<ScenarioResult> results = must(test_game(folder));
    ASSERT_EQ(results.size(), 2U);
    EXPECT_EQ(results[0].name + ":" + verdict(results[0]), "deep/patched:");
    EXPECT_EQ(results[1].name + ":" + verdict(results[1]), "plain:failed@3");
    EXPECT_EQ(must(test_game(folder, {.filter = "patch"})).size(), 1U);
    EXPECT_EQ(outcome(test_game(folder, {.filter = "nothing"})), "no_scenario");

    const std::string xml = testkit::to_junit(results, "a<b");
    for (const char* part : {R"(<testsuite name="a&lt;b" tests="2" failures="1")", R"(name="plain: A test")",
                             R"(<failure type="failed")", "clock.pace &lt; 2"}) {
        EXPECT_TRUE(contains(xml, part)) << part << "\n" << xml;
    }
    std::filesystem::remove_all(folder);
}

}  // namespace
}  // namespace mobwright::test
