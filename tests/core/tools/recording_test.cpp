
#include <gtest/gtest.h>

#include <array>

#include "base/envelope.hpp"
#include "support/stage.hpp"
#include "testkit/diff.hpp"
#include "world/state.hpp"

namespace mobwright::test {
namespace {

constexpr std::string_view game = R"toml(
[item.cap]
slot   = "head"
modify = "power += 1"
[ability.poke]
do = "damage(other, random(1, 5))"
[effect.rot]
every   = 2
on.tick = "damage(self, 1)"
[kind.hero]
abilities   = ["poke"]
respawn     = "never"
senses      = { range = 9 }
on.chat.hi  = "n += 10"
on.interact = "n += 100"
on.told."add(more = 0)" = "n += more"
states.idle = "n += random(0, 3); wait 1"
[level.cave]
)toml";

/// Every call that can change a world, with time between them.
void make_every_call(World& world) {
    const ActorId a = must(world.spawn("hero", {.level = "field", .facing = 90, .vars = {{"n", 4}}}));
    const ActorId b = must(world.spawn("hero", {.level = "field", .at = Point{3, 0}}));
    const auto then = [&](const Result<>& result) {
        must(result);
        world.step(2);
    };
    then(world.walk(a, {0, 3}));
    then(world.stop(a));
    then(world.move(a, 180));
    then(world.follow(a, b));
    then(world.use(a, "poke", b));
    then(world.say(a, "hi there"));
    then(world.interact(a, b));
    then(world.give(a, "cap", 2));
    then(world.wear(a, "cap"));
    then(world.take_off(a, "cap"));
    then(world.drop(a, "cap"));
    then(world.loot(b, world.actors("pile").at(0)));
    then(world.apply(b, "rot", {.by = a, .lasts = 50}));
    then(world.cure(b, "rot"));
    then(world.heal(b, 1));
    then(world.tell(b, "add", {.from = a, .after = 1, .arguments = {{"more", 7}}}));
    then(world.set(a, "target", b));
    then(world.set_sleep(a, Sleep::asleep));
    then(world.launch(b, {1, 1}, 3));
    then(world.place(b, {"cave", {2, 2}}));
    then(world.damage(b, 1000, {.by = a}));
    EXPECT_EQ(outcome(world.heal(b, 1)), "gone");
    then(world.revive(b));
    then(world.remove(a));
}

World recorded_world(Tick hash_every = 0) {
    World world = must(World::create(must(compile_over_basics(game)), {.seed = 3}));
    world.record({.hash_every = hash_every});
    return world;
}

TEST(Recording, ReplaysEveryKindOfCallWithoutItsGame) {
    World world = recorded_world();
    make_every_call(world);
    Replay again = must(replay(world.recording(), {.events = {EventType::died}, .invariants = true}));
    EXPECT_FALSE(again.divergence);
    EXPECT_TRUE(again.same_rules);
    EXPECT_EQ(again.world.tick(), 46);
    EXPECT_EQ(again.world.save(), world.save());
    EXPECT_EQ(again.world.events().size(), 1U);
    EXPECT_TRUE(again.world.violations().empty());
}

TEST(Recording, DoesNotChangeTheWorldAndIsEmptyUntilAskedFor) {
    World recorded = recorded_world(1);
    World plain = must(World::create(recorded.content(), {.seed = 3}));
    make_every_call(recorded);
    make_every_call(plain);
    EXPECT_EQ(recorded.hash(), plain.hash());
    EXPECT_TRUE(plain.recording().empty());
}

TEST(Recording, StopsAtATickWithThatTicksCalls) {
    World world = recorded_world();
    const ActorId hero = must(world.spawn("hero"));
    world.step(5);
    must(world.damage(hero, 9));
    const std::uint64_t then = world.hash();
    world.step(5);
    must(world.damage(hero, 9));
    EXPECT_EQ(must(replay(world.recording(), {.until = 5})).world.hash(), then);
    EXPECT_EQ(must(replay(world.recording(), {.until = 7})).world.tick(), 7);
}

TEST(Recording, GoesOnThroughALoadOfAnEarlierSave) {
    World world = recorded_world();
    const ActorId hero = must(world.spawn("hero"));
    world.step(5);
    const std::vector<std::byte> save = world.save();
    const std::size_t one_segment = world.recording().size();
    world.step(20);
    World loaded = must(World::load(world.content(), save));
    loaded.record({.after = &world});
    must(loaded.damage(hero, 9));
    loaded.step(3);

    EXPECT_TRUE(world.recording().empty());
    const Replay again = must(replay(loaded.recording()));
    EXPECT_EQ(again.world.tick(), 8);
    EXPECT_EQ(again.world.hash(), loaded.hash());
    EXPECT_LT(loaded.recording().size(), one_segment + world.content().pack().size()) << "the pack is there once";
}

/// Something changes the world at tick 12 that is not recorded.
std::vector<std::byte> recording_with_a_gap(Tick hash_every) {
    World world = recorded_world(hash_every);
    const ActorId hero = must(world.spawn("hero"));
    world.step(12);
    const world::Found found = world::state_of(world).find(hero);
    ++found.level->actors.hot(found.slot).core.draws;
    world.step(20);
    return world.recording();
}

TEST(Recording, NamesTheFirstTickThatItCanShowToDiffer) {
    for (const auto [every, agreed, differs] : {std::array<Tick, 3>{1, 12, 13}, {5, 10, 15}, {1000, 0, 32}}) {
        const Replay again = must(replay(recording_with_a_gap(every)));
        ASSERT_TRUE(again.divergence);
        EXPECT_EQ(again.divergence->agreed_at, agreed);
        EXPECT_EQ(again.divergence->tick, differs);
        EXPECT_EQ(again.world.tick(), differs);
    }
}

/// The same contents with one byte changed, under a checksum that holds.
std::vector<std::byte> forged(const std::vector<std::byte>& file, std::size_t at, std::byte value) {
    std::vector<std::byte> contents(file.begin(), file.end() - 8);
    contents[at] = value;
    base::Writer out;
    out.raw(contents);
    return base::end_file(std::move(out));
}

TEST(Recording, FromOtherRulesPlaysToItsEndAndSaysSo) {
    const std::size_t rules_version_at = base::begin_file(world::recording_format).bytes().size();
    const Replay again = must(replay(forged(recording_with_a_gap(1), rules_version_at, std::byte{99})));
    EXPECT_FALSE(again.same_rules);
    EXPECT_FALSE(again.divergence);
    EXPECT_EQ(again.world.tick(), 32);
}

TEST(Recording, CutAlteredOrForeignIsRefused) {
    World world = recorded_world();
    make_every_call(world);
    const std::vector<std::byte> whole = world.recording();
    for (std::size_t at = 0; at < whole.size(); at += 7) {
        std::vector<std::byte> altered = whole;
        altered[at] ^= std::byte{4};
        ASSERT_FALSE(replay(altered)) << at;
        ASSERT_FALSE(replay(std::span(whole).first(at))) << at;
    }
    EXPECT_TRUE(contains(to_string(replay(world.save()).error()), "this is a save, not a recording"));
}

TEST(Recording, ForgedInputsAreRefusedOrPlayedWithoutHarm) {
    World world = recorded_world();
    make_every_call(world);
    const std::vector<std::byte> whole = world.recording();
    constexpr std::size_t inputs = 300;
    unsigned refused = 0;
    unsigned diverged = 0;
    for (std::size_t at = whole.size() - 8 - inputs; at < whole.size() - 8; ++at) {
        const auto again = replay(forged(whole, at, whole[at] ^ std::byte{3}), {.until = 100, .invariants = true});
        refused += again ? 0U : 1U;
        diverged += again && again->divergence ? 1U : 0U;
        ASSERT_TRUE(!again || again->world.violations().empty()) << at << again->world.violations().front().message;
    }
    EXPECT_GT(refused, 20U);
    EXPECT_GT(diverged, 20U);
}

TEST(Diff, NamesTheActorAndTheField) {
    Stage stage(game);
    const ActorId stays = stage.spawn("being");
    const ActorId leaves = stage.spawn("thing", 9, 9);
    const std::vector<std::byte> before = stage->save();
    EXPECT_TRUE(must(diff(before, before)).empty());
    stage.hit(stays, 2.5);
    must(stage->set(stays, "n", 7));
    must(stage->remove(leaves));
    stage.step();

    std::string lines;
    for (const Difference& each : must(diff(before, stage->save()))) {
        const char* who = each.actor == stays ? "stays" : each.actor == leaves ? "leaves" : "world";
        lines += std::string(who) + "|" + each.kind + "|" + each.field + "|" + each.first + "|" + each.second + "\n";
    }
    EXPECT_EQ(lines,
              "world||tick|0|1\n"
              "stays|being|core.vital|100|97.5\n"
              "stays|being|detail.vars.n||7\n"
              "leaves|thing||present|\n");
    EXPECT_EQ(outcome(diff(before, std::span(before).first(40))), "damaged");
}

}  // namespace
}  // namespace mobwright::test
