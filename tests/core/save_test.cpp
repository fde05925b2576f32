// Saves and packs.
#include <gtest/gtest.h>

#include <algorithm>

#include "base/envelope.hpp"
#include "base/events.hpp"
#include "content/held.hpp"
#include "core/allocations.hpp"
#include "record/codec.hpp"
#include "support/stage.hpp"
#include "world/save_file.hpp"

namespace mobwright::test {
namespace {

using enum EventType;
using Bytes = std::vector<std::byte>;

/// Two levels in which everything happens, for ever.
constexpr const char* brawl = R"toml(
[game]
sleep = { radius = 6 }
vars  = { team = "'wild'" }
[rule]
"foe(who)" = "who is 'alive' and who.team != team"
[kind.fighter]
extends   = "being"
stats     = { max_health = 30 }
body      = { speed = 4 }
senses    = { range = 6, notice = "foe(it)" }
abilities = ["strike", "shoot", "drain"]
on.see    = "target = other; noise(4); goto fight"
on.hear   = "walk(heard)"
on.hurt   = "provoke(other, amount)\nif not target and foe(other): target = other; goto fight"
states.idle  = "walk(spot(at.level, random(1, 14), random(1, 6))); wait random(5, 20)"
states.fight = """
if not target: goto idle
if not use(pick(['strike', 'shoot', 'drain']), target): walk(target)
wait 3
"""
[kind.hero]
extends = "fighter"
vars    = { team = "'us'", xp = { start = 0, keep = true } }
respawn = "2s"
on.spawn = "give(self, 'mail'); give(self, 'bread', 2); spawn('dog', bound: true); tell(self, 'eat', after: 1s)"
on.kill  = "xp += 1; say('Got one'); loot(near(2, it is 'corpse').first)"
on.told.eat = "wear('mail'); use('bread'); use('bread'); take_off('mail'); wear('mail')"
[kind.dog]
extends = "fighter"
vars    = { team = "'us'" }
down    = { lasts = "1s" }
[kind.snake]
extends  = "fighter"
loot     = "hoard"
on.dealt = "if cause is 'melee': apply(other, 'poison'); launch(other, bearing(other), speed: 5, range: 1)"
[kind.corpse]
states.idle = "wait 5s; remove(self)"
[kind.dart]
on.spawn = "launch(self, facing, speed: 8, range: 6, toward: target)"
on.land  = "damage(other, 3); interrupt(other); remove(self)"
[kind.nest]
on.spawn = "spawn('snake'); spawn('snake')"
on.lose  = "tell(self, 'hatch', { size = random(10, 30) }, after: 3s)"
on.told."hatch(size = 1)" = "spawn('snake', { health = size }); emit('hatched', size)"
[kind.portal]
vars     = { to = "nowhere" }
body     = { radius = 1 }
on.touch = "if other is 'player': place(other, to)"
[ability]
strike = { range = 0.5, cooldown = 8, charges = 2, do = "damage(other, random(2, 6) * power, 'melee')" }
shoot  = { range = 5, cast = 4, cooldown = 20, do = "spawn('dart', { target = other })" }
drain  = { range = 2, channel = { lasts = 6, every = 2 }, cooldown = 30, do = "damage(other, 1)" }
[effect]
poison = { lasts = "3s", every = 7, stack = { mode = "parallel", limit = 3 }, on.tick = "damage(self, source.power)" }
fed    = { lasts = "2s", every = 5, stack.mode = "queue", sleeps = true, modify = "power *= 150%", on.tick = "heal(self, 2)" }
[item]
mail  = { slot = "body", modify = "max_health += 5" }
bread = { do = "apply(self, 'fed')" }
[pool.hoard]
each_of = [{ item = "bread", count = "random(1, 3)", chance = "50%" }]
[difficulty]
normal = {}
hard   = { modify.snake = "power *= 2" }
[level.field]
rows = """
................
......#.........
......#..~~.....
......#.........
................
..........##....
................
"""
actors = [{ kind = "nest", at = [12.5, 1.5] }, { kind = "nest", at = [8.5, 5.5] },
          { kind = "portal", at = [5, 5], vars = { to = "spot('cave', 2, 2)" } }]
[level.cave]
actors = [{ kind = "nest", at = [6, 3] }, { kind = "portal", at = [9, 5], vars = { to = "spot('field', 2.5, 2.5)" } }]
)toml";

World busy_world(const Content& content, std::uint64_t seed, Tick ticks) {
    World world = must(World::create(content, {.seed = seed, .difficulty = "hard"}));
    for (int each = 0; each < 3; ++each) must(world.spawn("hero", {.at = Point{2.5, 2.5}}));
    world.step(ticks);
    return world;
}

/// The file with its checksum made right again.
Bytes resealed(const Bytes& file) {
    base::Writer writer;
    writer.raw(std::span(file).first(file.size() - 8));
    return base::end_file(std::move(writer));
}

TEST(Saves, AtEveryTickChangeNothingInABusyWorld) {
    const Content content = must(compile_over_basics(brawl));
    std::vector<int> seen(event_type_count);
    for (const std::uint64_t seed : {1U, 2U, 3U}) {
        World plain = busy_world(content, seed, 0);
        World saved = busy_world(content, seed, 0);
        (void)plain.events();
        for (int tick = 0; tick < 1000; ++tick) {
            saved = must(World::load(content, saved.save()));
            ASSERT_EQ(saved.next_deadline(), plain.next_deadline());
            plain.step();
            saved.step();
            const std::vector<Happening> events = read_events(plain);
            ASSERT_TRUE(read_events(saved) == events) << "seed " << seed << ", tick " << tick;
            ASSERT_EQ(saved.hash(), plain.hash()) << "seed " << seed << ", tick " << tick;
            for (const Happening& each : events) ++seen[static_cast<unsigned>(each.type)];
        }
        EXPECT_TRUE(saved.save() == plain.save());
        EXPECT_EQ(saved.census().deaths, plain.census().deaths);
        EXPECT_EQ(busy_world(content, seed, 1000).hash(), plain.hash());
        EXPECT_NE(busy_world(content, seed + 10, 1000).hash(), plain.hash());
    }
    for (unsigned type = 0; type <= static_cast<unsigned>(fault); ++type)
        EXPECT_EQ(seen[type] > 0, static_cast<EventType>(type) != fault) << to_string(static_cast<EventType>(type));
}

TEST(Saves, LoadWithoutARuleOrAnEvent) {
    const World world = busy_world(must(compile_over_basics(brawl)), 1, 100);
    World loaded = must(World::load(world.content(), world.save(), {.events = {died}}));
    EXPECT_TRUE(loaded.events().empty());
    EXPECT_EQ(loaded.hash(), world.hash());
    loaded.step(200);
    EXPECT_EQ(loaded.events().size(), loaded.census().deaths - world.census().deaths);
    EXPECT_GT(loaded.census().deaths, world.census().deaths);
}

TEST(Saves, CanBeInspectedWithoutTheirGame) {
    const World world = busy_world(must(compile_over_basics(brawl)), 7, 55);
    const SaveInfo info = must(inspect(world.save()));
    EXPECT_EQ(info.game + " " + info.difficulty, "Test hard");
    EXPECT_EQ((std::vector<std::uint64_t>{info.format, info.seed, info.hash}),
              (std::vector<std::uint64_t>{1, 7, world.hash()}));
    EXPECT_EQ(info.tick, 55);
    ASSERT_EQ(info.actors.size(), world.census().actors);
    std::size_t details = 0;
    for (const ActorInfo& a : info.actors) {
        const ActorInfo b = must(world.describe(a.id));
        EXPECT_TRUE(a.kind == b.kind && a.tags == b.tags && a.level == b.level && a.position == b.position &&
                    a.state == b.state && a.target == b.target && a.vars == b.vars && a.status == b.status)
            << a.kind;
        EXPECT_TRUE(a.effects.size() == b.effects.size() && a.items.size() == b.items.size()) << a.kind;
        details += a.effects.size() * a.items.size();
    }
    EXPECT_GT(details, 0U);
}

TEST(Files, ThatAreCutOrAlteredAreRefused) {
    const Content content = must(compile_over_basics(brawl));
    for (const bool is_pack : {false, true}) {
        const Bytes whole = is_pack ? content.pack() : busy_world(content, 1, 50).save();
        const auto open = [&](const Bytes& file) {
            return is_pack ? outcome(read_pack(file)) : outcome(World::load(content, file));
        };
        ASSERT_EQ(open(whole), "ok");
        for (std::size_t at = 0; at < whole.size(); ++at) {
            ASSERT_EQ(open({whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(at)}), "damaged") << at;
            Bytes altered = whole;
            altered[at] ^= std::byte{0x10};
            ASSERT_EQ(open(altered), at < 12 ? "wrong_format" : "damaged") << at;
        }
    }
}

TEST(Files, OfAnotherSortOrALaterReleaseAreRefusedByName) {
    const Content content = must(compile_over_basics(brawl));
    const Bytes save = busy_world(content, 1, 50).save();
    EXPECT_EQ(outcome(World::load(content, content.pack())), "wrong_format");
    EXPECT_EQ(outcome(inspect(content.pack())), "wrong_format");
    EXPECT_EQ(outcome(read_pack(save)), "wrong_format");
    EXPECT_EQ(outcome(inspect(Bytes(100, std::byte{'a'}))), "wrong_format");
    EXPECT_EQ(outcome(World::load(content, base::end_file(base::begin_file({"save", 99})))), "newer_format");
    EXPECT_EQ(outcome(read_pack(base::end_file(base::begin_file({"pack", 99})))), "newer_format");

    const Result<World> foreign = World::load(must(compile_over_basics("")), save);
    ASSERT_FALSE(foreign);
    EXPECT_PRED2(contains, to_string(foreign.error()), "'snake'");
    EXPECT_PRED2(contains, to_string(foreign.error()), "'cave'");
}

TEST(Files, WithASoundChecksumButWrongContentsAreRefusedOrPlayable) {
    const Content content = must(compile_over_basics(brawl));
    const Bytes whole = busy_world(content, 1, 50).save();
    int refusals = 0;
    for (std::size_t at = 0; at + 8 < whole.size(); ++at) {
        for (const std::byte flip : {std::byte{0x01}, std::byte{0x84}}) {
            Bytes altered = whole;
            altered[at] ^= flip;
            altered = resealed(altered);
            (void)inspect(altered);
            Result<World> world = World::load(content, altered);
            refusals += world ? 0 : 1;
            if (!world) continue;
            world->step(10);
            ASSERT_EQ(outcome(World::load(content, world->save())), "ok") << at;
        }
    }
    EXPECT_GT(refusals, 100);
}

TEST(Files, WithAnIdTwiceOrOneThatWasNeverGivenAreRefused) {
    const Content content = must(compile_over_basics(brawl));
    const Bytes whole = busy_world(content, 1, 50).save();
    // Both levels hold actors of the first, which has given ten ids.
    const auto read = [&](const std::vector<std::vector<std::uint32_t>>& serials) {
        base::Writer body;
        record::NamesUsed names(content::game_of(content).names);
        record::Encoder encoder(body, names, 0);
        encoder.put(record::World{.difficulty = DifficultyId::at(0), .issuers = 2});
        body.varint(2);
        for (std::uint32_t level = 0; level < 2; ++level) {
            encoder.put(record::Level{.name = LevelId::at(level), .issuer = level + 1, .serial = 10});
            body.varint(serials[level].size());
            for (const std::uint32_t serial : serials[level]) {
                encoder.put(
                    record::Actor{.core = {.ref = Ref::to(base::make_id(1, serial), 1), .kind = KindId::at(0)}});
            }
        }
        world::SaveFile file = must(world::SaveFile::open(whole));
        file.body = body.bytes();
        const auto ignore = [](const auto&...) { return std::string_view(); };
        const Result<> done = file.read({ignore, ignore, ignore});
        return done ? "ok" : to_string(done.error());
    };
    EXPECT_EQ(read({{4, 5, 6, 9, 10}, {1, 2, 3, 7}}), "ok");
    for (const std::uint32_t again : {4U, 5U, 6U, 10U})
        EXPECT_THAT(read({{4, 5, 6, 9, 10}, {1, again}}), testing::HasSubstr("there twice")) << again;
    EXPECT_THAT(read({{9, 10, 11}, {1}}), testing::HasSubstr("never given"));
}

TEST(Saves, KeepAnActorWithHundredsOfEffects) {
    Stage stage(R"toml(effect.itch = { lasts = 5, stack.mode = "parallel", on.end = "damage(self, 0.25)" })toml");
    const ActorId hero = stage.spawn("hero");
    for (int each = 0; each < 200; ++each) stage.apply(hero, "itch");
    stage.reload();
    stage.step(5);
    EXPECT_EQ(stage.health(hero), 50);
}

TEST(Packs, HoldTheWholeGame) {
    const Content content = must(compile_over_basics(brawl));
    const Content unpacked = must(read_pack(content.pack()));
    EXPECT_TRUE(unpacked.pack() == content.pack());
    EXPECT_EQ(unpacked.info().kinds, content.info().kinds);
    World resumed = must(World::load(unpacked, busy_world(content, 4, 100).save()));
    resumed.step(200);
    EXPECT_EQ(resumed.hash(), busy_world(content, 4, 300).hash());
    EXPECT_EQ(resumed.hash(), busy_world(unpacked, 4, 300).hash());
}

TEST(Ticks, AllocateNothingOnceTheyAreSteady) {
    World world = must(World::create(must(compile_over_basics(R"toml(
        effect.burn = { lasts = 4, every = 2, stack.mode = "parallel", modify = "power += 1", on.tick = "damage(self, 1)" }
        [kind.hero]
        on.hurt     = "heal(self, amount)"
        on.told."ring(times = 1)" = "n += times"
        states.idle = """
        for each in near(4, it is 'being' and it != self): apply(each, 'burn')
        walk(offset(home, 0, 4)); tell(self, 'ring', { times = 2 }, after: 3); wait 8
        walk(home); wait 8
        """
        [level.field]
        rows = "..........\n..........\n.#..#..#..\n..........\n..........\n")toml"))));
    const std::size_t at_first = allocations();
    for (const double x : {1.5, 4.5, 7.5}) must(world.spawn("hero", {.at = Point{x, 0.5}}));
    const auto play = [&] {
        std::size_t events = 0;
        for (int tick = 0; tick < 5000; ++tick) {
            world.step();
            events += world.events().size();
        }
        return events;
    };
    play();
    const std::size_t warm = allocations();
    ASSERT_GT(warm, at_first);
    const std::size_t events = play();
    EXPECT_EQ(allocations() - warm, 0U);
    EXPECT_GT(events, 5000U);
    EXPECT_EQ(world.census().faults, 0U);
}

}  // namespace
}  // namespace mobwright::test
