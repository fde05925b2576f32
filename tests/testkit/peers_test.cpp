// Scenarios and soaks with peers.
#include <gmock/gmock.h>

#include <map>

#include "mobwright/load.hpp"
#include "mobwright/testing.hpp"
#include "support/stage.hpp"
#include "testkit/soak/soak.hpp"

namespace mobwright::test {
namespace {

constexpr const char* two_peers = "peers = { host = ['bandit'], guest = ['hero'] }\n";

/// Such as "idle_stimulus vacuous".
std::string verdict_on(const std::string& story, const std::string& keys = two_peers) {
    const ScenarioResult result = test_scenario(
        {}, "title = 'A test'\ncast = ['hero', 'bandit']\nstory = \"\"\"\n" + story + "\n\"\"\"\n" + keys + R"toml(
game = { format = 1, vars = { health = 10 } }
kind.hero   = { vital = "health" }
kind.bandit = { vital = "health", down = { lasts = "1s" } })toml");
    std::string codes;
    for (const Finding& each : result.failures) codes += (codes.empty() ? "" : " ") + each.code;
    return codes;
}

TEST(Peers, AViewIsWhatThatPeerHasSoFar) {
    const std::string hit = "when bandit: damage(self, 3)\n";
    const std::string slow = std::string(two_peers) + "link.delay = '300ms'\n";
    EXPECT_EQ(verdict_on(hit + "then view(bandit, 'guest').health == 7"), "");
    EXPECT_EQ(verdict_on(hit + "then view(bandit, 'guest').health == 7", slow), "failed");
    EXPECT_EQ(verdict_on(hit + "then view(bandit, 'host').health == 7\ncheck for 0.2s: bandit.health == 10\n"
                               "check for 0.3s: view(bandit, 'guest').health == 10\n"
                               "then within 0.1s: events('damaged', view(bandit, 'guest')).count == 1",
                         slow),
              "");
}

TEST(Peers, ACopyThatReceivedNoActionProvesNothing) {
    EXPECT_EQ(verdict_on("disconnect('guest', 1min)\nwhen bandit: damage(self, 99)\n"
                         "then for 2s: distance(view(bandit, 'guest'), bandit) == 0"),
              "idle_stimulus vacuous");
}

TEST(Peers, AMishapCanBeAStimulus) {
    EXPECT_EQ(verdict_on("when stall('host', 5s)\ngiven hero: damage(bandit, 3)\nthen for 1.5s: bandit.health == 10\n"
                         "check within 1s: bandit.health == 7"),
              "");
    EXPECT_EQ(verdict_on("when crash('server')\nwhen hero: damage(bandit, 3)\nthen within 1s: bandit.health == 7"),
              "idle_stimulus");
}

TEST(Peers, MistakesAreNamed) {
    const std::string rest = "\nwhen hero: damage(bandit, 3)\nthen within 1s: bandit.health == 7";
    EXPECT_EQ(verdict_on("hand_over(bandit, 'server')" + rest), "");
    EXPECT_EQ(verdict_on("hand_over(bandit, 'gest')" + rest), "cannot_run");
    EXPECT_EQ(verdict_on("stall('server', 1s)" + rest), "cannot_run");
    EXPECT_EQ(verdict_on("check view(bandit, 'gest') is 'alive'" + rest), "fault");
    for (const char* line : {"hand_over(bandit)", "crash('host', 1s)", "trip(bandit, 'host', 1)", "stall('host', 1s"})
        EXPECT_THAT(verdict_on(line + rest), testing::StartsWith("syntax")) << line;
    EXPECT_EQ(verdict_on("hand_over('guest', bandit)" + rest), "wrong_type wrong_type");
    EXPECT_EQ(verdict_on("crash('host')" + rest, ""), "missing_key");
    EXPECT_EQ(verdict_on(rest, "link.delay = 1\n"), "missing_key");
    EXPECT_EQ(verdict_on(rest, std::string(two_peers) + "link.dealy = 1\n"), "unknown_key");
    EXPECT_EQ(verdict_on(rest, "peers = { a = ['hero'], b = ['hero'] }\n"), "unknown_name");
    EXPECT_EQ(verdict_on(rest, "peers = { server = [] }\n"), "bad_name");
}

TEST(Peers, ASoakAmongSectorsAndEverySortOfCommandHasNoViolation) {
    const SoakResult result =
        must(soak(must(load_game(MOBWRIGHT_SOURCE_DIR "/tests/golden/game")), {.runs = 10, .peers = 3}));
    for (const SoakViolation& violation : result.violations)
        ADD_FAILURE() << violation.seed << to_string(violation.finding);
    EXPECT_GT(std::ranges::find(result.situations, "hand_over", &SoakSituation::name)->count, 100U);
}

TEST(Peers, ASoakReachesEverySituationBetweenThemWithNoViolation) {
    const SoakResult result =
        must(soak(must(load_game(MOBWRIGHT_SOURCE_DIR "/games/marsh")), {.runs = 60, .peers = 4}));
    for (const SoakViolation& violation : result.violations)
        ADD_FAILURE() << violation.seed << to_string(violation.finding);
    std::map<std::string, std::uint64_t> counts;
    for (const SoakSituation& situation : result.situations) counts[situation.name] = situation.count;
    for (const char* name : {"hand_over_under_ticking_effect", "hand_over_in_mid_cast", "hand_over_while_down",
                             "hand_over_with_unread_inbox", "lease_lapsed", "disconnection_with_calls_unacknowledged",
                             "server_crash_with_unread_inbox", "body_lay_while_its_actor_moved"})
        EXPECT_GT(counts.at(name), 0U) << name;
}

}  // namespace
}  // namespace mobwright::test
