// A view of a part of a large level reads portraits. One of the whole level reads the records, so it is the reference.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <string>
#include <tuple>

#include "core/allocations.hpp"
#include "support/stage.hpp"

namespace mobwright::test {
namespace {

constexpr const char* folk = R"toml(
    [kind.statue]
    body.radius = "n"
    [kind.citizen]
    extends       = "being"
    body.solid    = false
    respawn       = 6
    abilities     = ["pray"]
    on.told.dance = "goto dance"
    states.dance  = "show('left'); wait 7; show('right'); wait 9; goto idle"
    [ability.pray]
    cast = 5
    do   = "heal(self, 1)"
    [effect.glow]
    lasts = 12
    stack = { mode = "parallel" }
    [effect.rot]
    every   = 4
    on.tick = "damage(self, 9)"
    [level.cave]
)toml";

constexpr int side = 200;

class Town {
public:
    Town() {
        for (int count = 0; count < 2400; ++count) add();
    }

    /// Some of these calls are refused, as any host's are.
    void meddle() {
        const ActorId actor = all_[below(all_.size())];
        switch (below(13)) {
            case 0: world.launch(actor, {1.5, -1}, 6); break;
            case 1: world.place(actor, {below(4) == 0 ? "cave" : "field", anywhere()}); break;
            case 2: world.set(actor, "n", Number(below(9))); break;
            case 3: world.remove(actor); break;
            case 4: add(); break;
            case 5: world.apply(actor, "glow"); [[fallthrough]];
            case 6: world.apply(actor, "glow"); break;
            case 7: world.apply(actor, "rot"); break;
            case 8: world.tell(actor, "dance"); break;
            case 9: world.use(actor, "pray"); break;
            case 10: world.set_key(actor, below(1000)); break;
            case 11: world.set_sleep(actor, below(2) == 0 ? Sleep::asleep : Sleep::awake); break;
            default: world.damage(actor, 60); break;
        }
    }

    World world = must(World::create(must(compile_over_basics(folk))));

private:
    std::size_t below(std::size_t count) { return dice_() % count; }
    Point anywhere() { return {Number(below(side)), Number(below(side))}; }
    void add() { all_.push_back(must(world.spawn(below(3) == 0 ? "statue" : "citizen", {.at = anywhere()}))); }

    // NOLINTNEXTLINE(cert-msc32-c,cert-msc51-cpp): a test repeats itself.
    std::minstd_rand dice_{7};
    std::vector<ActorId> all_;
};

auto all_of(const View& view, const ActorView& actor) {
    std::vector<std::pair<std::uint32_t, Tick>> effects;
    for (const EffectView& effect : view.effects_of(actor)) effects.emplace_back(effect.name.index, effect.ticks_left);
    return std::tuple(actor.id.value, actor.key, actor.at.x, actor.at.y, actor.at.z, actor.previous.x, actor.previous.y,
                      actor.facing, actor.progress, actor.vital, actor.kind.index, actor.state.index, actor.frame.index,
                      actor.cast.index, actor.life, static_cast<int>(actor.status), actor.awake, effects);
}

/// It counts what it has seen, by name.
void compare(const World& world, const Region& region, View& part, std::map<std::string, int>& seen) {
    View whole;
    must(world.view({}, whole));
    must(world.view(region, part));
    std::size_t next = 0;
    for (const ActorView& actor : whole.actors) {
        const double half = must(world.body(actor.id)).size.x.to_double() / 2;
        const double outside =
            std::max({region.low.x.to_double() - actor.at.x, actor.at.x - region.high.x.to_double(),
                      region.low.y.to_double() - actor.at.y, actor.at.y - region.high.y.to_double()});
        if (outside > half) continue;
        ASSERT_LT(next, part.actors.size());
        ASSERT_EQ(all_of(part, part.actors[next++]), all_of(whole, actor)) << "at tick " << world.tick();
        for (const auto& [what, is] :
             std::initializer_list<std::pair<const char*, bool>>{{"reaching in", outside > 0},
                                                                 {"moving", actor.previous.x != actor.at.x},
                                                                 {"waiting", actor.progress > 0 && actor.progress < 1},
                                                                 {"casting", bool(actor.cast)},
                                                                 {"two effects", actor.effect_count > 1},
                                                                 {"a later life", actor.life > 1},
                                                                 {"asleep", !actor.awake},
                                                                 {"a key", actor.key != 0}})
            seen[what] += is ? 1 : 0;
    }
    ASSERT_EQ(next, part.actors.size());
}

TEST(Portraits, ShowWhatTheRecordsDoWhateverHappensBetweenFrames) {
    Town town;
    View part;
    std::map<std::string, int> seen;
    for (int frame = 0; frame < 90 && !HasFailure(); ++frame) {
        for (int count = 0; count < 60; ++count) town.meddle();
        if (frame % 4 != 0) town.world.step();
        // One camera pans, and another is used too seldom for its portraits to be kept.
        compare(town.world, {.low = {frame, 20}, .high = {frame + 90, 130}}, part, seen);
        if (frame % 7 < 2) compare(town.world, {.low = {60, 100}, .high = {side, side}}, part, seen);
    }
    EXPECT_EQ(seen.size(), 8U);
    for (const auto& [what, count] : seen) EXPECT_GT(count, 20) << what;
}

TEST(Portraits, NeedNoMoreMemoryForACameraThatGoesToAndFro) {
    Town town;
    View part;
    std::size_t before = 0;
    for (int frame = 0; frame < 400; ++frame) {
        if (frame == 200) before = allocations();
        const int left = std::abs(frame % 40 - 20) * 7;
        town.world.step();
        town.world.view({.low = {left, 0}, .high = {left + 40, side}}, part);
    }
    EXPECT_EQ(allocations(), before);
    EXPECT_GT(part.actors.size(), 300U);
}

}  // namespace
}  // namespace mobwright::test
