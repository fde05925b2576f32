// What the fuzzers have found in the core, each as small as it can be made.
#include <gtest/gtest.h>

#include "base/envelope.hpp"
#include "content/emitter.hpp"
#include "support/stage.hpp"
#include "world/state.hpp"

namespace mobwright::test {
namespace {

/// A recording of this world with one entry: a hash, so many ticks on.
std::vector<std::byte> recording_that_waits(const World& world, Tick ticks, std::uint32_t rules) {
    base::Writer entries;
    entries.varint(static_cast<std::uint64_t>(world::Entry::hash));
    entries.varint(static_cast<std::uint64_t>(ticks));
    entries.fixed(0);
    base::Writer out = base::begin_file(world::recording_format);
    out.varint(rules);
    out.block(world.content().pack());
    out.block(world.save());
    out.varint(0);
    out.block(entries.bytes());
    return base::end_file(std::move(out));
}

World world_that_counts(const std::string& every) {
    World world =
        must(World::create(must(compile_over_basics("kind.thing.states.idle = 'n += 1; wait " + every + "'"))));
    must(world.spawn("thing"));
    return world;
}

TEST(Findings, AShortRecordingCannotAskForALongReplay) {
    for (const char* every : {"1", "300"}) {
        for (const std::uint32_t rules : {world::rules_version, world::rules_version + 1}) {
            const World world = world_that_counts(every);
            EXPECT_EQ(must(replay(recording_that_waits(world, 5000, rules))).world.tick(), 5000);
            const Result<Replay> endless = replay(recording_that_waits(world, Tick{1} << 44, rules));
            ASSERT_EQ(outcome(endless), "damaged");
            EXPECT_TRUE(contains(to_string(endless.error()), "10,000 ticks"));
        }
    }
}

TEST(Findings, AnHonestRecordingMayBeLongAndHaveNoInputs) {
    for (const auto& [every, ticks] : {std::pair{"1", Tick{25'000}}, {"700", 8'000'000}, {"never", Tick{1} << 44}}) {
        World world = world_that_counts(every);
        world.record({.hash_every = Tick{1} << 45});
        world.step(ticks);
        const Replay again = must(replay(world.recording()));
        EXPECT_FALSE(again.divergence);
        EXPECT_EQ(again.world.tick(), ticks);
        EXPECT_EQ(again.world.hash(), world.hash());
    }
}

TEST(Findings, AFileThatCallsItselfNonsenseIsNotQuoted) {
    const auto refusal = [](std::string_view noun) {
        return to_string(read_pack(base::end_file(base::begin_file({noun, 1}))).error());
    };
    EXPECT_TRUE(contains(refusal("save"), "this is a save, not a pack"));
    for (const std::string& noun : {std::string("pac\xFF"), std::string("\x1B[2J"), std::string(9999, 'a')})
        EXPECT_TRUE(contains(refusal(noun), "it does not say what it is"));
}

// A scenario's question read past the constants of a script that ended in one.
TEST(Findings, WhatAScriptGivesCanBeReadAsFourWords) {
    const Content compiled = must(compile_over_basics(R"toml(
[kind.thing]
vars        = { size = "7 if chance(50%) else 8" }
states.idle = "n = 3; wait 82"
)toml"));
    unsigned constants = 0;
    for (const content::Script& script : content::game_of(compiled).scripts) {
        for (const content::Instruction& each : script.code) {
            if ((each.op != content::Op::finish && each.op != content::Op::wait) || each.b < script.registers) continue;
            const unsigned first = each.b - unsigned{script.registers};
            EXPECT_LE(first + content::place_width, script.constants.size()) << script.label;
            constants += first > 0 ? 1U : 0U;
        }
    }
    EXPECT_GT(constants, 0U);
}

}  // namespace
}  // namespace mobwright::test
