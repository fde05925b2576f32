// The soak: that it reaches what it counts, counts nothing else, and shrinks what it finds.
#include "testkit/soak/soak.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <map>

#include "mobwright/load.hpp"
#include "support/stage.hpp"

namespace mobwright::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;
using Events = std::span<const Event>;

Content marsh() { return must(load_game(MOBWRIGHT_SOURCE_DIR "/games/marsh")); }

std::map<std::string, std::uint64_t> counts(const SoakResult& result) {
    std::map<std::string, std::uint64_t> all;
    for (const auto& [name, count] : result.situations) all[name] = count;
    return all;
}

void expect_no_violation(const SoakResult& result) {
    for (const SoakViolation& violation : result.violations) {
        ADD_FAILURE() << "seed " << violation.seed << ": " << to_string(violation.finding)
                      << testing::PrintToString(violation.actions);
    }
}

TEST(Soak, TheMarshMeetsEverySituationAndBreaksNothing) {
    const SoakResult result = must(soak(marsh(), {.runs = 40}));
    expect_no_violation(result);
    EXPECT_GE(result.situations.size(), 8);
    for (const auto& [name, count] : result.situations) EXPECT_GT(count, 0) << name;
}

TEST(Soak, ARunDependsOnItsSeedAlone) {
    const Content game = marsh();
    const SoakResult first = must(soak(game, {.runs = 1, .seed = 7}));
    const SoakResult second = must(soak(game, {.runs = 1, .seed = 8}));
    const SoakResult both = must(soak(game, {.runs = 2, .seed = 7}));
    EXPECT_NE(counts(first), counts(second));
    EXPECT_EQ(both.ticks, first.ticks + second.ticks);
    for (const auto& [name, count] : counts(both)) EXPECT_EQ(count, counts(first)[name] + counts(second)[name]) << name;
}

TEST(Soak, CountsWhatHappenedAndNotWhatWasTried) {
    // It is tried all the same, but nobody can be poisoned, finish casting or change levels.
    const SoakResult result = must(soak(must(compile_over_basics(R"toml(
[kind.being]
immune        = ["poison"]
abilities     = ["spell"]
on.told.hello = "n += 1"
[effect.poison]
every   = "0.2s"
on.tick = "damage(self, 50)"
[ability.spell]
needs = "n < -5"
cast  = "1s"
)toml")),
                                        {.runs = 10}));
    expect_no_violation(result);
    std::vector<std::string> reached;
    for (const auto& [name, count] : result.situations) {
        if (count > 0) reached.push_back(name);
    }
    EXPECT_THAT(reached, ElementsAre("two_lethal_hits_in_a_tick", "hit_on_sleeper", "removal_in_mid_flight",
                                     "load_in_mid_flight", "load_with_target", "load_while_asleep", "revival"));
}

TEST(Soak, RousesAnEffectThatDoesNothingByDefaultAndBlamesNobody) {
    const SoakResult result = must(soak(must(compile_over_basics(R"toml(
[effect.poison]
vars    = { bite = 0 }
every   = "0.2s"
on.tick = "if bite > 0: damage(self, 9 * bite, by: none)"
)toml")),
                                        {.runs = 10}));
    EXPECT_GT(counts(result)["death_by_effect"], 0);
    EXPECT_GT(counts(result)["effect_tick_after_source_gone"], 0);
}

TEST(Soak, PlaysAGameThatHasNextToNothing) {
    const SoakResult result = must(soak(must(compile("[game]\nformat = 1\n[level.void]")), {.runs = 3}));
    expect_no_violation(result);
    EXPECT_GT(result.ticks, 0);
    EXPECT_EQ(outcome(soak(marsh(), {.runs = 0})), "out_of_range");
}

TEST(Soak, ARunOpensOnlyAFewOfManyLevels) {
    std::string levels;
    for (int level = 0; level < 40; ++level) {
        levels += "[level.l" + std::to_string(level) + "]\nactors = [{ kind = 'thing', at = [1, 1] }]\n";
    }
    std::size_t most = 0;
    const auto note_levels = [&](const World& world, Events /*events*/) {
        std::map<std::string, int> used;
        for (const ActorId actor : world.actors()) ++used[must(world.describe(actor)).level];
        most = std::max(most, used.size());
        return std::string();
    };
    expect_no_violation(must(soak(must(compile_over_basics(levels)), {.runs = 2, .check = note_levels})));
    EXPECT_EQ(most, 3);
}

/// Takes a death by poison for a violation.
std::string poison_kills(const World& world, Events events) {
    const auto fatal = [&](const Event& hit, const Event& next) {
        return hit.type == EventType::damaged && world.content().text(hit.name) == "poison" &&
               next.type == EventType::died && next.actor == hit.actor;
    };
    return std::ranges::adjacent_find(events, fatal) != events.end() ? "poison killed" : "";
}

TEST(Soak, ShrinksAViolationToAShortRecordingThatShowsIt) {
    const Content game = must(compile_over_basics(R"toml(
[effect.poison]
every   = "0.5s"
on.tick = "damage(self, 50)"
)toml"));
    const SoakResult result = must(soak(game, {.runs = 6, .seed = 1, .check = poison_kills}));
    ASSERT_GE(result.violations.size(), 2);
    EXPECT_GT(result.actions, 20 * result.violations.size());
    EXPECT_THAT(result.violations[1].recording, IsEmpty());

    const SoakViolation& violation = result.violations.front();
    EXPECT_EQ(violation.finding.code, "check_failed");
    EXPECT_LE(violation.actions.size(), 4) << testing::PrintToString(violation.actions);
    EXPECT_THAT(violation.actions.front(), StartsWith("spawn"));
    EXPECT_THAT(violation.actions, Contains(testing::AllOf(StartsWith("apply"), HasSubstr("'poison'"))));

    Replay played = must(replay(violation.recording, {.events = EventTypes::all(), .invariants = true}));
    EXPECT_FALSE(played.divergence);
    EXPECT_LE(played.world.tick(), 10);
    EXPECT_EQ(violation.finding.message, "at tick " + std::to_string(played.world.tick()) + ", poison killed");
    EXPECT_EQ(poison_kills(played.world, played.world.events()), "poison killed");
}

TEST(Soak, ShrinksWaitsToWhatIsNeeded) {
    const auto late = [](const World& world, Events /*events*/) { return world.tick() >= 90 ? "late" : ""; };
    const SoakResult result = must(soak(marsh(), {.runs = 1, .check = late}));
    ASSERT_EQ(result.violations.size(), 1);
    EXPECT_THAT(result.violations.front().actions, ElementsAre("wait 90 ticks"));
}

TEST(Soak, NoticesAWorldThatPartsFromItsTwin) {
    // As a load would that forgot a field: only one of the two worlds is changed.
    const auto forget = [](const World& world, Events /*events*/) {
        for (const ActorId actor : world.actors("being")) const_cast<World&>(world).set(actor, "n", Number(7));
        return std::string();
    };
    const SoakResult result = must(soak(must(compile_over_basics("")), {.runs = 1, .check = forget}));
    ASSERT_EQ(result.violations.size(), 1);
    EXPECT_EQ(result.violations.front().finding.code, "load_changed_future");
    EXPECT_THAT(result.violations.front().finding.message, HasSubstr("vars.n = '7'"));
    EXPECT_THAT(result.violations.front().actions, ElementsAre(StartsWith("spawn")));
}

}  // namespace
}  // namespace mobwright::test
