// Hollow Marsh is the first thing that a newcomer runs, so it must show what it holds.
#include "cli/command.hpp"

namespace mobwright::test {
namespace {

using Marsh = Command;

TEST_F(Marsh, HasNoFindings) { EXPECT_EQ(ask({"check", marsh})["findings"], Json::array()); }

TEST_F(Marsh, ItsBotsLiveAFullLife) {
    EXPECT_EQ(ask({"run", marsh, "--bots", "3", "--ticks", "3000", "--events", "log"})["faults"], 0);
    const std::vector<Json> log = read_log("log");
    const std::vector<Json> expected{
        {{"type", "died"}, {"kind", "snake"}},
        {{"type", "used"}, {"kind", "bot"}, {"what", "bread"}},
        {{"type", "used"}, {"kind", "bot"}, {"what", "summon scroll"}},
        {{"type", "used"}, {"kind", "bot"}, {"what", "antidote"}},
        {{"type", "cast_started"}, {"kind", "bot"}, {"what", "fireball"}},
        {{"type", "effect_applied"}, {"kind", "bot"}, {"effect", "poison"}},
        {{"type", "item_gained"}, {"kind", "bot"}, {"item", "coin"}},
        {{"type", "wore"}, {"kind", "bot"}},
        {{"type", "said"}, {"kind", "ferryman"}},
        {{"type", "emitted"}, {"kind", "lever"}, {"name", "pulled"}},
        {{"type", "arrived"}, {"kind", "bot"}, {"level", "lair"}},
        {{"type", "arrived"}, {"kind", "companion"}},
        {{"type", "spawned"}, {"kind", "bot"}, {"life", 2}},
    };
    for (const Json& pattern : expected) EXPECT_FALSE(matching(log, pattern).empty()) << pattern;
}

TEST_F(Marsh, HasNoFaultWithOtherSeedsDifficultiesAndLevels) {
    for (const std::string level : {"village", "marsh", "lair"}) {
        const Json run = ask({"run", marsh, "--bots", "4", "--ticks", "2000", "--seed", "9", "--level", level});
        EXPECT_EQ(run["faults"], 0) << level;
        EXPECT_GT(run["deaths"], 0) << level;
    }
    EXPECT_EQ(ask({"run", marsh, "--bots", "12", "--ticks", "3000", "--difficulty", "nightmare"})["faults"], 0);
}

}  // namespace
}  // namespace mobwright::test
