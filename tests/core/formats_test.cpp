// The files of tests/formats were written by earlier releases, from one moment of one game. They are never edited, and
// neither is what this test expects of them.
#include <gmock/gmock.h>

#include <filesystem>

#include "base/bytes.hpp"
#include "mobwright/load.hpp"
#include "support/stage.hpp"
#include "testkit/diff.hpp"

namespace mobwright::test {
namespace {

using Bytes = std::vector<std::byte>;
using enum EventType;

Bytes sample(const std::string& noun) {
    return must(read_file(std::filesystem::path(MOBWRIGHT_SOURCE_DIR) / "tests/formats/1" / ("sample." + noun)));
}

void expect_the_hero(Stage& stage, ActorId hero) {
    EXPECT_EQ(stage.info(hero).level, "keep");
    EXPECT_EQ(stage.health(hero), 80.750861);
    EXPECT_EQ(stage.number(hero, "mana"), 32.5);
    EXPECT_EQ(stage.items(hero), "bread=5 coin=13 thorns=1(worn)");
    std::string pending;
    for (const EffectInfo& effect : stage.info(hero).effects)
        pending += effect.name + ":" + std::to_string(effect.ticks_left.value_or(0)) + " ";
    EXPECT_EQ(pending, "focus:0 poison:45 poison:51 poison:57 ");
    const TimerInfo timer = stage.info(hero).timers.at(0);
    EXPECT_EQ(timer.message + ":" + std::to_string(timer.ticks_left), "praise:22");
    EXPECT_EQ(timer.arguments, (std::vector<Setting>{{"worth", Number(2.5)}}));
    EXPECT_EQ(stage.info(stage.only("hound")).master, hero);
}

void expect_his_timer(Stage& stage, ActorId hero) {
    stage.step(22);
    EXPECT_THAT(stage.marks(hero), testing::HasSubstr(std::to_string(stage->tick()) + ":reward=2.5"));
    EXPECT_TRUE(stage->violations().empty());
    stage.faults();  // That game has some on purpose.
}

TEST(Formats, ThePackOpensWithItsFingerprint) {
    const Content content = must(read_pack(sample("pack")));
    EXPECT_EQ(content.info().name, "Golden");
    EXPECT_EQ(content.info().levels.size(), 4U);
    EXPECT_EQ(content.fingerprint(), 0x9af2877ea14d83c7U);
}

TEST(Formats, TheSaveOpensWholeAndGoesOn) {
    const Bytes save = sample("save");
    Stage stage(must(World::load(must(read_pack(sample("pack"))), save, {.invariants = true})));
    EXPECT_TRUE(stage->changes().empty());
    EXPECT_EQ(stage->tick(), 63);
    EXPECT_EQ(stage->census().actors, 254U);
    EXPECT_TRUE(must(diff(save, stage->save())).empty());
    expect_the_hero(stage, stage.only("hero"));
    EXPECT_EQ(stage.info(stage.only("hero")).key, 4242U);
    expect_his_timer(stage, stage.only("hero"));
}

TEST(Formats, TheCharacterOpensWholeAndGoesOn) {
    Stage stage(must(World::create(must(read_pack(sample("pack"))), {.difficulty = "hard", .invariants = true})));
    const ActorId hero = must(stage->import_character(sample("character")));
    EXPECT_TRUE(stage->changes().empty());
    expect_the_hero(stage, hero);
    expect_his_timer(stage, hero);
}

TEST(Formats, TheRecordingPlaysToItsEndAndGoesOn) {
    Replay again = must(replay(sample("recording"), {.events = EventTypes::all(), .invariants = true}));
    EXPECT_FALSE(again.divergence);
    EXPECT_EQ(again.world.tick(), 63);
    EXPECT_EQ(again.world.actors("hero").size(), 1U);
    if (again.same_rules) {
        EXPECT_TRUE(must(diff(sample("save"), again.world.save())).empty());
    }
    Stage stage(std::move(again.world));
    expect_his_timer(stage, stage.only("hero"));
}

TEST(Formats, AFileFromANewerReleaseIsRefusedByItsVersion) {
    const auto newer = [](const std::string& noun) {
        Bytes file = sample(noun);
        constexpr std::size_t magic = 12;
        file.at(magic + 1 + noun.size()) = std::byte{99};
        base::Writer out;
        out.raw(std::span(file).first(file.size() - 8));
        out.fixed(base::hash_of(out.bytes()));
        return std::move(out).take();
    };
    const Content content = must(read_pack(sample("pack")));
    EXPECT_EQ(outcome(read_pack(newer("pack"))), "newer_format");
    EXPECT_EQ(outcome(World::load(content, newer("save"))), "newer_format");
    EXPECT_EQ(outcome(must(World::create(content)).import_character(newer("character"))), "newer_format");
    EXPECT_EQ(outcome(replay(newer("recording"))), "newer_format");
}

}  // namespace
}  // namespace mobwright::test
